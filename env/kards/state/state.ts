import { includes } from '../../core/bits.js';
import { Header, type Player } from '../../core/header.js';
import { nextBelow, STREAM_SIZE } from '../../core/random.js';
import type { Card, CardType, CompiledCards } from './card.js';
import {
  ALL_UNITS,
  CARD_INDEX_MASK,
  type Change,
  CHANGES,
  DRAW_STREAMS,
  FRONT,
  type Global,
  GLOBALS,
  Group,
  GROUPS,
  KEYWORD_GROUPS,
  type LineId,
  LINES,
  Pile,
  PILES,
  RECORDS,
  type Side,
  SIDES,
  Stat,
  STATE_SIZE,
  STATS,
  TYPE_GROUPS,
  type UnitRef,
  type UnitSet,
} from './cells.js';
import {
  type Ban,
  BAN_GROUPS,
  type Extra,
  EXTRA_SIDES,
  EXTRA_STATS,
  EXTRAS,
  type ExtraSide,
  type ExtraStat,
  FACE_DOWN,
  Grant,
  GRANTS,
  Note,
  NOTES,
  type Permit,
  PERMIT_GROUPS,
  type Thing,
} from './extension.js';
import type { Keyword } from './keywords.js';
import { MAX_WORK_IN_ACTION } from './limits.js';
import type { Line } from './line.js';
import type { Reporter } from './reporter.js';

/** `Math.max(0, value)` without the branch, which values that are often 0 would mispredict. */
export const atLeastZero = (value: number): number => value & ~(value >> 31);

const LAST_RECORD = RECORDS - 1;

/**
 * The one array in which the moves of basic cards are tried out. The build copies the rules for it, since V8 needs
 * no checks to reach the cells of a constant array. Whoever uses it must fill it first.
 */
export const TRIAL_CELLS = new Int32Array(STATE_SIZE);

/**
 * Accessors for the cells of one battle. It holds no rules.
 * The masks and `| 0` in the indexes change no value. They spare V8 a test for overflow in each sum.
 */
export class KardsState {
  /** The build inlines these methods, so no other class may pass for this one. */
  declare protected readonly nominal: never;
  /** Set only while somebody listens, so that events cost nothing otherwise. */
  report: Reporter | null = null;
  /** Whether it has the cells of `extension.ts`. */
  readonly isExtended: boolean;
  /** Whether its cells are `TRIAL_CELLS`. Then it is not extended, and nobody listens. */
  readonly isTrial: boolean;

  /** For the limit on one action: about how many things the rules have looked at since it began. */
  work: number = 0;

  constructor(
    readonly cells: Int32Array,
    readonly table: CompiledCards,
  ) {
    this.isExtended = table.isExtended;
    this.isTrial = cells === TRIAL_CELLS;
  }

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

  spend(work: number): void {
    if (this.isExtended) this.work += work;
  }

  get isOutOfWork(): boolean {
    return this.isExtended && this.work > MAX_WORK_IN_ACTION;
  }

  // Players

  side(player: Player, cell: Side): number {
    return this.cells[SIDES + 2 * cell + (player & 1)];
  }

  setSide(player: Player, cell: Side, value: number): void {
    this.cells[SIDES + 2 * cell + (player & 1)] = value;
  }

  addToSide(player: Player, cell: Side, amount: number): void {
    this.cells[SIDES + 2 * cell + (player & 1)] += amount;
  }

  /** Each deck has a stream of its own, so that what one player does never changes the other's draws. */
  drawStream(player: Player): number {
    return DRAW_STREAMS + STREAM_SIZE * player;
  }

  inPile(player: Player, pile: Pile, index: number): number {
    return this.cells[(PILES + 2 * pile + player + 2 * index) | 0];
  }

  putInPile(player: Player, pile: Pile, index: number, value: number): void {
    this.cells[(PILES + 2 * pile + player + 2 * index) | 0] = value;
  }

  handCard(player: Player, index: number): Card {
    return this.table.cards[this.inPile(player, Pile.Hand, index) & CARD_INDEX_MASK];
  }

  // The extension

  extra(cell: Extra): number {
    return this.cells[EXTRAS + cell];
  }

  setExtra(cell: Extra, value: number): void {
    this.cells[EXTRAS + cell] = value;
  }

  extraSide(player: Player, cell: ExtraSide): number {
    return this.cells[EXTRA_SIDES + 2 * cell + (player & 1)];
  }

  setExtraSide(player: Player, cell: ExtraSide, value: number): void {
    this.cells[EXTRA_SIDES + 2 * cell + (player & 1)] = value;
  }

  extraStat(unit: UnitRef, stat: ExtraStat): number {
    return this.cells[EXTRA_STATS + RECORDS * stat + (unit & LAST_RECORD)];
  }

  setExtraStat(unit: UnitRef, stat: ExtraStat, value: number): void {
    this.cells[EXTRA_STATS + RECORDS * stat + (unit & LAST_RECORD)] = value;
  }

  note(thing: Thing, note: Note): number {
    return this.cells[(NOTES + Note.Count * thing + note) | 0];
  }

  setNote(thing: Thing, note: Note, value: number): void {
    this.cells[(NOTES + Note.Count * thing + note) | 0] = value;
  }

  grant(grant: number, field: Grant): number {
    return this.cells[GRANTS + Grant.Count * grant + field];
  }

  setGrant(grant: number, field: Grant, value: number): void {
    this.cells[GRANTS + Grant.Count * grant + field] = value;
  }

  // The next three work on any state.

  get faceDown(): UnitSet {
    return this.isExtended ? this.group(FACE_DOWN) : 0;
  }

  banned(ban: Ban): UnitSet {
    return this.isExtended ? this.group(BAN_GROUPS + ban) : 0;
  }

  permitted(permit: Permit): UnitSet {
    return this.isExtended ? this.group(PERMIT_GROUPS + permit) : 0;
  }

  // Lines and groups

  line(line: LineId): Line {
    return this.cells[LINES + (line & 3)];
  }

  setLine(line: LineId, units: Line): void {
    this.cells[LINES + (line & 3)] = units;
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
    return ((this.cells[GROUPS + group] >> unit) & 1) !== 0;
  }

  /** A player's units and HQ. */
  forcesOf(player: Player): UnitSet {
    return this.cells[GROUPS + Group.OfPlayer + (player & 1)];
  }

  unitsOf(player: Player): UnitSet {
    return this.forcesOf(player) & ALL_UNITS;
  }

  get everything(): UnitSet {
    return this.forcesOf(0) | this.forcesOf(1);
  }

  ofType(type: CardType): UnitSet {
    return this.cells[GROUPS + TYPE_GROUPS + type];
  }

  withKeyword(keyword: Keyword): UnitSet {
    return this.cells[GROUPS + KEYWORD_GROUPS + keyword];
  }

  holdsFront(player: Player): boolean {
    return (this.group(Group.AtFront) & this.forcesOf(player)) !== 0;
  }

  // Units

  stat(unit: UnitRef, stat: Stat): number {
    return this.cells[STATS + RECORDS * stat + (unit & LAST_RECORD)];
  }

  setStat(unit: UnitRef, stat: Stat, value: number): void {
    this.cells[STATS + RECORDS * stat + (unit & LAST_RECORD)] = value;
  }

  addToStat(unit: UnitRef, stat: Stat, amount: number): void {
    this.cells[STATS + RECORDS * stat + (unit & LAST_RECORD)] += amount;
  }

  change(unit: UnitRef, change: Change): number {
    return this.cells[CHANGES + RECORDS * change + (unit & LAST_RECORD)];
  }

  setChange(unit: UnitRef, change: Change, value: number): void {
    this.cells[CHANGES + RECORDS * change + (unit & LAST_RECORD)] = value;
  }

  addToChange(unit: UnitRef, change: Change, amount: number): void {
    this.cells[CHANGES + RECORDS * change + (unit & LAST_RECORD)] += amount;
  }

  cardOf(unit: UnitRef): Card {
    return this.table.cards[this.stat(unit, Stat.Card)];
  }

  typeOf(unit: UnitRef): CardType {
    return this.cells[STATS + RECORDS * Stat.Type + (unit & LAST_RECORD)];
  }

  ownerOf(unit: UnitRef): Player {
    return ((this.forcesOf(1) >> unit) & 1) as Player;
  }

  lineOf(unit: UnitRef): LineId {
    return (this.ownerOf(unit) * +!this.isIn(Group.AtFront, unit) +
      FRONT * +this.isIn(Group.AtFront, unit)) as LineId;
  }

  attackOf(unit: UnitRef): number {
    return atLeastZero(this.stat(unit, Stat.Attack));
  }

  defenseOf(unit: UnitRef): number {
    return this.stat(unit, Stat.Defense);
  }

  activationCostOf(unit: UnitRef): number {
    return atLeastZero(this.stat(unit, Stat.ActivationCost));
  }

  has(unit: UnitRef, keyword: Keyword): boolean {
    return includes(this.stat(unit, Stat.Keywords), keyword);
  }
}
