import { includes } from '../../../core/bits.js';
import { quote, requireInteger, requireOneOf, UsageError } from '../../../core/checks.js';
import type { Player } from '../../../core/header.js';
import { isUnit } from '../../state/card.js';
import { ALL_UNITS, Group, NO_UNIT, type UnitRef } from '../../state/cells.js';
import type { Thing } from '../../state/extension.js';
import { MAX_SLOTS } from '../../state/limits.js';
import type { KardsState } from '../../state/state.js';
import { addUnit, retreat, turnFaceUp } from '../../rules/battlefield.js';
import { damageByEffect } from '../../rules/damage.js';
import { discardAtRandom, draw, makeInHand } from '../../rules/hand.js';
import { grantKeywords, removeKeywords } from '../../rules/keywords.js';
import { gainKredits, gainSlots } from '../../rules/kredits.js';
import { cancel } from '../../rules/plays.js';
import {
  destroyByEffect,
  gainHqDefense,
  modify,
  modifyThisTurn,
  pin,
  repair,
  suppress,
} from '../../rules/stats.js';
import { BattleReader, requireSide } from './battle-reader.js';

const LARGEST_AMOUNT = 1_000_000;
const DURATIONS = ['permanent', 'turn'] as const;

export const requireAmount = (amount: number, least: number = 0): number =>
  requireInteger("An effect's amount", amount, least, LARGEST_AMOUNT);

/** What an effect may do. A call on a unit that is destroyed or has left does nothing. */
export class BattleActions extends BattleReader {
  /** @internal A listener may play another game in mid-effect, which would bind a shared object anew. */
  override bind(state: KardsState, owner: Player, source: Thing, subject: Thing): this {
    const battle = state.report === null ? this : new BattleActions();
    return super.bind.call(battle, state, owner, source, subject) as this;
  }

  /** A whole number from 0 to `bound` - 1, from the game's own stream. */
  random(bound: number): number {
    return this.state.chance(requireAmount(bound, 1));
  }

  damage(target: UnitRef, amount: number): void {
    if (this.isHq(target) || this.reaches(target))
      damageByEffect(this.state, this.sourceThing, target, requireAmount(amount));
  }

  repair(unit: UnitRef, amount: number): void {
    if (this.reaches(unit)) repair(this.state, unit, requireAmount(amount));
  }

  destroy(unit: UnitRef): void {
    if (this.reaches(unit)) destroyByEffect(this.state, unit);
  }

  modify(
    unit: UnitRef,
    attack: number,
    defense: number,
    activationCost: number = 0,
    duration: (typeof DURATIONS)[number] = 'permanent',
  ): void {
    if (!this.reaches(unit)) return;
    (requireOneOf('duration', duration, DURATIONS) === 'turn' ? modifyThisTurn : modify)(
      this.state,
      unit,
      requireAmount(attack, -LARGEST_AMOUNT),
      requireAmount(defense, -LARGEST_AMOUNT),
      requireAmount(activationCost, -LARGEST_AMOUNT),
    );
  }

  grantKeyword(unit: UnitRef, keyword: string): void {
    if (!this.reaches(unit)) return;
    const { keywords, pluginKeywords } = this.state.table.keyword(keyword);
    grantKeywords(this.state, unit, keywords, pluginKeywords);
  }

  removeKeyword(unit: UnitRef, keyword: string): void {
    if (!this.reaches(unit)) return;
    const { keywords, pluginKeywords } = this.state.table.keyword(keyword);
    removeKeywords(this.state, unit, keywords, pluginKeywords);
  }

  pin(unit: UnitRef): void {
    if (this.reaches(unit)) pin(this.state, unit);
  }

  suppress(unit: UnitRef): void {
    if (this.reaches(unit)) suppress(this.state, unit);
  }

  retreat(unit: UnitRef): void {
    if (this.reaches(unit)) retreat(this.state, unit);
  }

  draw(player: Player): void {
    draw(this.state, requireSide(player));
  }

  discard(player: Player): void {
    discardAtRandom(this.state, requireSide(player));
  }

  addCard(player: Player, cardId: string): void {
    requireSide(player);
    const card = this.state.table.card(cardId);
    makeInHand(this.state, player, card, false);
  }

  addUnit(player: Player, cardId: string): void {
    requireSide(player);
    const card = this.state.table.card(cardId);
    if (!isUnit(card)) throw new UsageError(`addUnit needs a unit, and ${quote(cardId)} is not one.`);
    addUnit(this.state, card, player, false, NO_UNIT);
  }

  gainKredits(player: Player, amount: number): void {
    gainKredits(this.state, requireSide(player), requireAmount(amount));
  }

  gainSlots(player: Player, amount: number): void {
    gainSlots(this.state, requireSide(player), requireAmount(amount), MAX_SLOTS);
  }

  gainHqDefense(player: Player, amount: number): void {
    gainHqDefense(this.state, requireSide(player), requireAmount(amount));
  }

  /** Cancels the order or attack being answered. */
  cancel(): void {
    cancel(this.state);
  }

  /** Whether an effect can act on this unit. Rule 10.4: if so, it is turned face up. */
  private reaches(unit: UnitRef): boolean {
    const isAlive = includes(this.state.everything & ALL_UNITS & ~this.state.group(Group.Destroyed), unit);
    if (isAlive) turnFaceUp(this.state, unit);
    return isAlive;
  }
}
