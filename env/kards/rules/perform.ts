import { arm } from './countermeasures.js';
import { rewindQueue } from '../state/queue.js';
import { choose, isChoicePending, resolveQueue } from './resolve.js';
import { ACTION_PARTS, unitInPlace } from './actions.js';
import { CardType } from '../state/card.js';
import { Global, Stage } from '../state/cells.js';
import type { KardsState } from '../state/state.js';
import { revealFromHand } from './hand.js';
import { markForMulligan } from './mulligan.js';
import { checkHqs, isOver } from './outcome.js';
import { attack, deploy, move, playOrder } from './plays.js';
import { endMulligan, endPhase } from './turns.js';

/** Carries out a legal action and everything that it triggers. */
export function perform(state: KardsState, action: number): void {
  const { kind, from, to } = ACTION_PARTS[action];
  const player = state.active;
  switch (kind) {
    case 'end':
      if (state.global(Global.Stage) === Stage.Battle) endPhase(state);
      else endMulligan(state);
      break;
    case 'attack':
      attack(state, unitInPlace(state, player, from), unitInPlace(state, player, to));
      break;
    case 'deploy':
      deploy(state, revealFromHand(state, player, from), to);
      break;
    case 'move':
      move(state, unitInPlace(state, player, from), to);
      break;
    case 'choose':
      choose(state, unitInPlace(state, player, from));
      break;
    case 'mark':
      return markForMulligan(state, from);
    case 'play':
      // Arming is hidden, so it must not touch anything that the enemy could see change.
      if (state.handCard(player, from).type === CardType.Countermeasure) return arm(state, player, from);
      playOrder(state, revealFromHand(state, player, from));
  }
  finishAction(state);
}

export function finishAction(state: KardsState): void {
  if (!isOver(state)) resolveQueue(state);
  if (isChoicePending(state)) return;
  rewindQueue(state);
  if (!isOver(state)) checkHqs(state);
}
