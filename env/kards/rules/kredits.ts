import type { Player } from '../../core/header.js';
import { Side } from '../state/cells.js';
import { MAX_KREDITS, MAX_SLOTS } from '../state/limits.js';
import type { KardsState } from '../state/state.js';

export function setKredits(state: KardsState, player: Player, amount: number): void {
  state.setSide(player, Side.Kredits, amount);
  state.setSide(player, Side.ShownKredits, amount);
}

export function pay(state: KardsState, player: Player, amount: number): void {
  state.addToSide(player, Side.Kredits, -amount);
  state.addToSide(player, Side.ShownKredits, -amount);
}

/** Rule 8.2: the enemy does not see this. */
export function payInSecret(state: KardsState, player: Player, amount: number): void {
  state.addToSide(player, Side.Kredits, -amount);
}

/** Rule 2.2. */
export function refillKredits(state: KardsState, player: Player): void {
  const slots = Math.min(MAX_SLOTS, state.side(player, Side.Slots) + 1);
  state.setSide(player, Side.Slots, slots);
  setKredits(state, player, slots);
  state.setSide(player, Side.FiredCost, 0);
}

/** Rule 2.3. The event gives the amount offered, since what fits under the cap depends on what is armed. */
export function gainKredits(state: KardsState, player: Player, amount: number): void {
  raiseTo(state, player, Side.Kredits, amount, MAX_KREDITS);
  raiseTo(state, player, Side.ShownKredits, amount, MAX_KREDITS);
  state.report?.gained(player, 'kredits', amount);
}

export function gainSlots(state: KardsState, player: Player, amount: number): void {
  raiseTo(state, player, Side.Slots, amount, MAX_SLOTS);
  state.report?.gained(player, 'slots', amount);
}

function raiseTo(state: KardsState, player: Player, cell: Side, amount: number, most: number): void {
  state.setSide(player, cell, Math.min(most, state.side(player, cell) + amount));
}
