import { includes } from '../../../core/bits.js';
import { quote, requireInteger, requireOneOf, UsageError } from '../../../core/checks.js';
import type { Player } from '../../../core/header.js';
import { isUnit } from '../../state/card.js';
import { addToSupport, retreat } from '../../rules/battlefield.js';
import { addToHand, discardAtRandom, draw } from '../../rules/hand.js';
import { grantKeywords, removeKeywords } from '../../rules/keywords.js';
import { gainKredits, gainSlots } from '../../rules/kredits.js';
import { dealDamage, destroy, modify, modifyThisTurn, pin, repair, suppress } from '../../rules/stats.js';
import { ALL_UNITS, Global, Group, Side, Stat, type UnitRef } from '../../state/cells.js';
import type { KardsState } from '../../state/state.js';
import { BattleReader, requireSide } from './battle-reader.js';

const LARGEST_AMOUNT = 1_000_000;
const DURATIONS = ['permanent', 'turn'] as const;

export const requireAmount = (amount: number, least: number = 0): number =>
  requireInteger("An effect's amount", amount, least, LARGEST_AMOUNT);

/** What an effect may do. A call on a unit that has fallen or left does nothing. */
export class BattleActions extends BattleReader {
  /** @internal A listener may play another game in mid-effect, which would bind a shared object anew. */
  override bind(state: KardsState, owner: Player, source: UnitRef, subject: UnitRef): this {
    const battle = state.report === null ? this : new BattleActions();
    return super.bind.call(battle, state, owner, source, subject) as this;
  }

  /** A whole number from 0 to `bound` - 1, from the game's own stream. */
  random(bound: number): number {
    return this.state.chance(requireAmount(bound, 1));
  }

  damage(target: UnitRef, amount: number): void {
    if (this.isHq(target) || this.stands(target)) dealDamage(this.state, target, requireAmount(amount));
  }

  repair(unit: UnitRef, amount: number): void {
    if (this.stands(unit)) repair(this.state, unit, requireAmount(amount));
  }

  destroy(unit: UnitRef): void {
    if (this.stands(unit)) destroy(this.state, unit);
  }

  modify(
    unit: UnitRef,
    attack: number,
    defense: number,
    activationCost: number = 0,
    duration: (typeof DURATIONS)[number] = 'permanent',
  ): void {
    if (!this.stands(unit)) return;
    (requireOneOf('duration', duration, DURATIONS) === 'turn' ? modifyThisTurn : modify)(
      this.state,
      unit,
      requireAmount(attack, -LARGEST_AMOUNT),
      requireAmount(defense, -LARGEST_AMOUNT),
      requireAmount(activationCost, -LARGEST_AMOUNT),
    );
  }

  grantKeyword(unit: UnitRef, keyword: string): void {
    if (this.stands(unit)) grantKeywords(this.state, unit, this.state.table.vocabulary.keywordSet(keyword));
  }

  removeKeyword(unit: UnitRef, keyword: string): void {
    if (this.stands(unit)) removeKeywords(this.state, unit, this.state.table.vocabulary.keywordSet(keyword));
  }

  pin(unit: UnitRef): void {
    if (this.stands(unit)) pin(this.state, unit);
  }

  suppress(unit: UnitRef): void {
    if (this.stands(unit)) suppress(this.state, unit);
  }

  retreat(unit: UnitRef): void {
    if (this.stands(unit)) retreat(this.state, unit);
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
    this.state.addToSide(player, Side.Created, 1);
    addToHand(this.state, player, card);
  }

  addUnit(player: Player, cardId: string): void {
    requireSide(player);
    const card = this.state.table.card(cardId);
    if (!isUnit(card)) throw new UsageError(`addUnit needs a unit, and ${quote(cardId)} is not one.`);
    addToSupport(this.state, card, player);
  }

  gainKredits(player: Player, amount: number): void {
    gainKredits(this.state, requireSide(player), requireAmount(amount));
  }

  gainSlots(player: Player, amount: number): void {
    gainSlots(this.state, requireSide(player), requireAmount(amount));
  }

  gainHqDefense(player: Player, amount: number): void {
    this.state.addToStat(this.hq(player), Stat.Defense, requireAmount(amount));
    this.state.report?.gained(player, 'hqDefense', amount);
  }

  /** Cancels the order or attack being answered. */
  cancel(): void {
    this.state.setGlobal(Global.Cancelled, 1);
    this.state.report?.cancelled();
  }

  private stands(unit: UnitRef): boolean {
    return includes(this.state.everything & ALL_UNITS & ~this.state.group(Group.Fallen), unit);
  }
}
