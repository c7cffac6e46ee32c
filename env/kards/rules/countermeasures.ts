import { lowest } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import { HandBit, Pile } from '../state/cells.js';
import { armedIn, costOf, markInHand, unmarkInHand } from '../state/hand.js';
import type { KardsState } from '../state/state.js';
import { payInSecret } from './kredits.js';

/** Rule 7.2. `triggers.ts` fires them. */

export function arm(state: KardsState, player: Player, index: number): void {
  payInSecret(state, player, costOf(state.inPile(player, Pile.Hand, index)));
  armForFree(state, player, index);
}

export function armForFree(state: KardsState, player: Player, index: number): void {
  markInHand(state, player, index, HandBit.Armed);
  state.report?.card('armed', player, state.handCard(player, index));
}

export function disarm(state: KardsState, player: Player): void {
  while (armedIn(state, player) !== 0)
    unmarkInHand(state, player, lowest(armedIn(state, player)), HandBit.Armed);
}
