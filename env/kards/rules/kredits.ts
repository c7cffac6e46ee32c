import { includes } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import { Moment } from '../state/card.js';
import { hqOf, Side } from '../state/cells.js';
import { Ban } from '../state/extension.js';
import { MAX_KREDITS, MAX_SLOTS } from '../state/limits.js';
import { atLeastZero, type KardsState } from '../state/state.js';
import { NOTHING } from '../state/things.js';
import { raiseExtra } from './triggers.js';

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
  if (!includes(state.banned(Ban.GainSlot), hqOf(player))) raiseTo(state, player, Side.Slots, 1, MAX_SLOTS);
  const slots = state.side(player, Side.Slots);
  setKredits(state, player, slots);
  state.setSide(player, Side.FiredCost, 0);
}

/** Rule 2.3. The event gives the amount offered, since what fits under the cap depends on what is armed. */
export function gainKredits(state: KardsState, player: Player, amount: number): void {
  raiseTo(state, player, Side.Kredits, amount, MAX_KREDITS);
  raiseTo(state, player, Side.ShownKredits, amount, MAX_KREDITS);
  state.report?.gained(player, 'kredits', amount);
}

/** What is armed stays armed, so a player may lose less than the enemy sees. */
export function loseKredits(state: KardsState, player: Player, amount: number): void {
  state.setSide(player, Side.Kredits, atLeastZero(state.side(player, Side.Kredits) - amount));
  state.setSide(player, Side.ShownKredits, atLeastZero(state.side(player, Side.ShownKredits) - amount));
  state.report?.lost(player, 'kredits', amount);
}

export function gainSlots(state: KardsState, player: Player, amount: number, most: number): void {
  const gained = raiseTo(state, player, Side.Slots, amount, most);
  state.report?.gained(player, 'slots', amount);
  if (gained > 0) raiseExtra(state, Moment.SlotGain, hqOf(player), NOTHING, gained);
}

export function loseSlots(state: KardsState, player: Player, amount: number): void {
  const lost = Math.min(amount, state.side(player, Side.Slots));
  if (lost === 0) return;
  state.addToSide(player, Side.Slots, -lost);
  state.report?.lost(player, 'slots', lost);
  raiseExtra(state, Moment.SlotLoss, hqOf(player), NOTHING, lost);
}

/** Returns the gain. */
function raiseTo(state: KardsState, player: Player, cell: Side, amount: number, most: number): number {
  const gain = atLeastZero(Math.min(amount, most - state.side(player, cell)));
  state.addToSide(player, cell, gain);
  return gain;
}
