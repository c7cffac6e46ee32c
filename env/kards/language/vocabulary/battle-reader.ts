import { includes } from '../../../core/bits.js';
import { quote, UsageError } from '../../../core/checks.js';
import { enemyOf, type Player } from '../../../core/header.js';
import type { CardDefinition } from '../../cards/definition.js';
import { FRONT, Global, Group, hqOf, isHq, Side, Stat, type UnitRef } from '../../state/cells.js';
import type { Thing } from '../../state/extension.js';
import { listUnits } from '../../state/line.js';
import type { KardsState } from '../../state/state.js';
import { asUnit, NOTHING } from '../../state/things.js';
import { frontController } from '../../rules/battlefield.js';
import { damageOn } from '../../rules/stats.js';

/** Players and units are both numbers, and a wrong one would reach another part of the state. */
export function requireSide(player: Player): Player {
  if (player === 0 || player === 1) return player;
  throw new UsageError(
    `A player is 0 or 1, not ${quote(player)}. For a target's player, use battle.ownerOf(target).`,
  );
}

/** What a card may look at: only what both players know. It is valid for the one call that it is handed to. */
export class BattleReader {
  /** The player whose card this is. */
  owner: Player = 0;
  protected state!: KardsState;
  protected sourceThing: Thing = NOTHING;
  private subjectThing: Thing = NOTHING;

  /** @internal One object serves every call, so that abilities allocate nothing. */
  bind(state: KardsState, owner: Player, source: Thing, subject: Thing): this {
    this.state = state;
    this.owner = owner;
    this.sourceThing = source;
    this.subjectThing = subject;
    return this;
  }

  get enemy(): Player {
    return enemyOf(this.owner);
  }

  /** The unit with the ability. Null for an order or countermeasure, and once the unit has left. */
  get source(): UnitRef | null {
    return asUnit(this.sourceThing) || null;
  }

  /** The other party to the trigger, if there is one and it is still there. */
  get subject(): UnitRef | null {
    return asUnit(this.subjectThing) || null;
  }

  get activePlayer(): Player {
    return this.state.active;
  }

  get turn(): number {
    return this.state.global(Global.Turn);
  }

  get frontController(): Player | null {
    return frontController(this.state);
  }

  /** Support line first, left to right. Face-down units are left out. */
  units(player: Player): UnitRef[] {
    const { state } = this;
    requireSide(player);
    const lines = [...listUnits(state.line(player)), ...listUnits(state.line(FRONT))];
    return lines.filter((unit) => includes(state.unitsOf(player) & ~state.faceDown, unit));
  }

  hq(player: Player): UnitRef {
    return hqOf(requireSide(player));
  }

  slots(player: Player): number {
    return this.state.side(requireSide(player), Side.Slots);
  }

  handSize(player: Player): number {
    return this.state.side(requireSide(player), Side.HandSize);
  }

  deckSize(player: Player): number {
    return this.state.side(requireSide(player), Side.DeckSize);
  }

  isHq(unit: UnitRef): boolean {
    return isHq(unit);
  }

  ownerOf(unit: UnitRef): Player {
    return this.state.ownerOf(unit);
  }

  /** A unit's card as printed, or null for an HQ or a face-down unit. */
  card(unit: UnitRef): CardDefinition | null {
    return this.state.cardOf(unit).index === 0 ? null : this.state.cardOf(unit).definition;
  }

  line(unit: UnitRef): 'support' | 'front' {
    return this.state.isIn(Group.AtFront, unit) ? 'front' : 'support';
  }

  cost(unit: UnitRef): number {
    return this.state.cardOf(unit).cost;
  }

  attack(unit: UnitRef): number {
    return this.state.attackOf(unit);
  }

  defense(unit: UnitRef): number {
    return this.state.defenseOf(unit);
  }

  activationCost(unit: UnitRef): number {
    return this.state.activationCostOf(unit);
  }

  damageOn(unit: UnitRef): number {
    return damageOn(this.state, unit);
  }

  isPinned(unit: UnitRef): boolean {
    return this.state.isIn(Group.Pinned, unit);
  }

  /** A level of Heavy Armor means that much or more. */
  has(unit: UnitRef, keyword: string): boolean {
    const { state } = this;
    const { keywords, pluginKeywords } = state.table.keyword(keyword);
    const missing = keywords & ~state.stat(unit, Stat.Keywords);
    return (missing | (pluginKeywords & ~state.stat(unit, Stat.PluginKeywords))) === 0;
  }
}
