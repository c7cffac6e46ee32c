import { includes, only } from '../../core/bits.js';
import { Header, type Player } from '../../core/header.js';
import { nextBelow } from '../../core/random.js';
import type { Card, CardType } from '../cards/card.js';
import type { Keyword } from '../cards/keywords.js';
import type { CardTable } from '../cards/table.js';
import type { Reporter } from '../reporter.js';
import {
  ALL_UNITS,
  type Change,
  CHANGE_CELLS,
  CHANGES,
  FRONT,
  type Global,
  GLOBALS,
  Group,
  GROUPS,
  type LineId,
  LINES,
  Pile,
  PILE_CELLS,
  PILES,
  Side,
  SIDE_CELLS,
  SIDES,
  Stat,
  STAT_CELLS,
  STATS,
  type UnitRef,
  type UnitSet,
} from './cells.js';
import type { Line } from './line.js';

/** A card in hand is its index in the card table, plus these marks. */
export const enum Held {
  Marked = 0x10000,
  Armed = 0x20000,
  /** The enemy saw a copy of this card go into the hand. */
  Known = 0x40000,
}

export const cardIndexOf = (held: number): number => held & 0xffff;
export const marksOf = (held: number): number => held >> 16;
export const hasMark = (held: number, mark: Held): boolean => (held & mark) !== 0;

/** Names for the cells of one battle. It holds no rules. */
export class KardsState {
  /** Set only while somebody listens, so that events cost nothing otherwise. */
  report: Reporter | null = null;

  constructor(
    readonly cells: Int32Array,
    readonly table: CardTable,
  ) {}

  get active(): Player {
    return this.cells[Header.Mover] as Player;
  }

  global(cell: Global): number {
    return this.cells[GLOBALS + cell];
  }

  setGlobal(cell: Global, value: number): void {
    this.cells[GLOBALS + cell] = value;
  }

  addToGlobal(cell: Global, amount: number): void {
    this.cells[GLOBALS + cell] += amount;
  }

  /** Uniform among 0 to `bound` - 1. */
  chance(bound: number): number {
    return nextBelow(this.cells, Header.Chance, bound);
  }

  // Players

  side(player: Player, cell: Side): number {
    return this.cells[SIDES + player * SIDE_CELLS + cell];
  }

  setSide(player: Player, cell: Side, value: number): void {
    this.cells[SIDES + player * SIDE_CELLS + cell] = value;
  }

  addToSide(player: Player, cell: Side, amount: number): void {
    this.cells[SIDES + player * SIDE_CELLS + cell] += amount;
  }

  /** Each deck has a stream of its own, so that what one player does never changes the other's draws. */
  drawStream(player: Player): number {
    return SIDES + player * SIDE_CELLS + Side.DrawStream;
  }

  pileStart(player: Player, pile: Pile): number {
    return PILES + player * PILE_CELLS + pile;
  }

  inPile(player: Player, pile: Pile, index: number): number {
    return this.cells[PILES + player * PILE_CELLS + pile + index];
  }

  putInPile(player: Player, pile: Pile, index: number, value: number): void {
    this.cells[PILES + player * PILE_CELLS + pile + index] = value;
  }

  handCard(player: Player, index: number): Card {
    return this.table.cards[cardIndexOf(this.inPile(player, Pile.Hand, index))];
  }

  // Lines and groups

  line(line: LineId): Line {
    return this.cells[LINES + line];
  }

  setLine(line: LineId, units: Line): void {
    this.cells[LINES + line] = units;
  }

  group(group: Group): UnitSet {
    return this.cells[GROUPS + group];
  }

  setGroup(group: Group, units: UnitSet): void {
    this.cells[GROUPS + group] = units;
  }

  join(group: Group, unit: UnitRef): void {
    this.cells[GROUPS + group] |= 1 << unit;
  }

  removeFrom(group: Group, units: UnitSet): void {
    this.cells[GROUPS + group] &= ~units;
  }

  isIn(group: Group, unit: UnitRef): boolean {
    return includes(this.group(group), unit);
  }

  /** A player's units and HQ. */
  forcesOf(player: Player): UnitSet {
    return this.cells[GROUPS + Group.OfPlayer + player];
  }

  unitsOf(player: Player): UnitSet {
    return this.forcesOf(player) & ALL_UNITS;
  }

  get everything(): UnitSet {
    return this.forcesOf(0) | this.forcesOf(1);
  }

  ofType(type: CardType): UnitSet {
    return this.cells[GROUPS + Group.OfType + type];
  }

  withKeyword(keyword: Keyword): UnitSet {
    return this.cells[GROUPS + Group.WithKeyword + keyword];
  }

  holdsFront(player: Player): boolean {
    return (this.group(Group.AtFront) & this.forcesOf(player)) !== 0;
  }

  // Units

  stat(unit: UnitRef, stat: Stat): number {
    return this.cells[STATS + unit * STAT_CELLS + stat];
  }

  setStat(unit: UnitRef, stat: Stat, value: number): void {
    this.cells[STATS + unit * STAT_CELLS + stat] = value;
  }

  addToStat(unit: UnitRef, stat: Stat, amount: number): void {
    this.cells[STATS + unit * STAT_CELLS + stat] += amount;
  }

  change(unit: UnitRef, change: Change): number {
    return this.cells[CHANGES + unit * CHANGE_CELLS + change];
  }

  setChange(unit: UnitRef, change: Change, value: number): void {
    this.cells[CHANGES + unit * CHANGE_CELLS + change] = value;
  }

  addToChange(unit: UnitRef, change: Change, amount: number): void {
    this.cells[CHANGES + unit * CHANGE_CELLS + change] += amount;
  }

  cardOf(unit: UnitRef): Card {
    return this.table.cards[this.stat(unit, Stat.Card)];
  }

  ownerOf(unit: UnitRef): Player {
    return ((this.forcesOf(1) >> unit) & 1) as Player;
  }

  lineOf(unit: UnitRef): LineId {
    return this.isIn(Group.AtFront, unit) ? FRONT : this.ownerOf(unit);
  }

  attackOf(unit: UnitRef): number {
    return Math.max(0, this.stat(unit, Stat.Attack));
  }

  defenseOf(unit: UnitRef): number {
    return this.stat(unit, Stat.Defense);
  }

  activationCostOf(unit: UnitRef): number {
    return Math.max(0, this.stat(unit, Stat.ActivationCost));
  }

  has(unit: UnitRef, keyword: Keyword): boolean {
    return (this.withKeyword(keyword) & only(unit)) !== 0;
  }
}
