import type { Encoding, ObservationField } from '../../env/core/layout.js';
import type { Decisions } from './decisions.js';
import { IntegerList, SparseRows } from './lists.js';
import { Regrouper } from './regroup.js';

const NONE = -1;
/** A zone's cards are summed and scaled by this, which keeps a full zone near the scale of other inputs. */
const POOLING_WEIGHT = 0.5;

export const LEVEL_WEIGHT = 0.5;

/** `Math.min` without a branch. */
const lesser = (one: number, other: number): number => other + ((one - other) & ((one - other) >> 31));

/** Gives each field a column, followed by one for each of its levels. Returns where each starts, then the end. */
function columnsOf(fields: readonly ObservationField[]): number[] {
  let end = 0;
  return [0, ...fields.map(({ levels = 0 }) => (end += 1 + levels))];
}

/** Cuts decisions into the sparse inputs of a `CardNetwork`, by the game's zones and action fields. */
export class CardInputs {
  /** A row for each decision: the values that belong to no card. */
  readonly globals: SparseRows = new SparseRows();
  /** A row for each occupied slot. Every zone has columns of its own. */
  readonly cards: SparseRows = new SparseRows();
  readonly cardSlots: IntegerList = new IntegerList();
  /** A row for each zone of each decision, whose columns are its rows of `cards`. */
  readonly zones: SparseRows = new SparseRows();
  /** A row for each legal action: which it is, and its source and target cards in its kind's columns. */
  readonly actions: SparseRows = new SparseRows();
  readonly actionOwners: IntegerList = new IntegerList();
  readonly actionKinds: IntegerList = new IntegerList();

  readonly zoneCount: number;
  readonly slotCount: number;
  readonly kindCount: number;
  readonly globalColumns: number;
  readonly cardColumns: number;
  readonly actionColumns: number;

  private readonly cardWidth: number;
  /** Brings each slot's values together, where the observation does not have them so. */
  private readonly regrouper: Regrouper | null;
  /** By position in the observation. */
  private readonly slotAt: Int32Array;
  private readonly columnAt: Int32Array;
  private readonly levelsAt: Int32Array;
  private readonly scaleAt: Float32Array;
  /** By slot: its zone, and in the decision being read, its row of `cards` and where that ends. */
  private readonly zoneOf: Int32Array;
  private readonly cardIn: Int32Array;
  private readonly cardEnds: Int32Array;
  /** By action. */
  private readonly kindOf: Int32Array;
  private readonly sourceOf: Int32Array;
  private readonly targetOf: Int32Array;

  constructor(encoding: Encoding) {
    const { observation, zones, actions } = encoding;
    const kinds = [...new Set(actions.map(({ kind }) => kind))];
    const slots = zones.flatMap((zone, index) => zone.slots.map((positions) => ({ zone: index, positions })));
    const cardColumns = zones.map((zone) =>
      columnsOf(zone.slots[0].map((position) => observation[position])),
    );
    this.cardWidth = Math.max(0, ...cardColumns.flat());
    this.slotAt = new Int32Array(observation.length).fill(NONE);
    this.columnAt = new Int32Array(observation.length);
    this.levelsAt = Int32Array.from(observation, ({ levels = 0 }) => levels);
    this.scaleAt = Float32Array.from(observation, ({ scale }) => scale);
    slots.forEach(({ zone, positions }, slot) =>
      positions.forEach((position, at) => {
        this.slotAt[position] = slot;
        this.columnAt[position] = zone * this.cardWidth + cardColumns[zone][at];
      }),
    );
    const globals = [...this.slotAt.keys()].filter((position) => this.slotAt[position] === NONE);
    const globalColumns = columnsOf(globals.map((position) => observation[position]));
    globals.forEach((position, index) => (this.columnAt[position] = globalColumns[index]));

    const inSlots = slots.flatMap(({ positions }) => positions);
    const isInterleaved = inSlots.some((position, at) => position < inSlots[at - 1]);
    this.regrouper = isInterleaved ? new Regrouper(Int32Array.from([...globals, ...inSlots])) : null;

    this.zoneOf = Int32Array.from(slots, ({ zone }) => zone);
    this.cardIn = new Int32Array(slots.length);
    this.cardEnds = new Int32Array(slots.length);
    this.kindOf = Int32Array.from(actions, ({ kind }) => kinds.indexOf(kind));
    this.sourceOf = Int32Array.from(actions, ({ source }) => source ?? NONE);
    this.targetOf = Int32Array.from(actions, ({ target }) => target ?? NONE);

    this.zoneCount = zones.length;
    this.slotCount = slots.length;
    this.kindCount = kinds.length;
    this.globalColumns = globalColumns[globals.length];
    this.cardColumns = zones.length * this.cardWidth;
    this.actionColumns = actions.length + kinds.length * 2 * this.cardWidth;
  }

  encode(decisions: Decisions, rows: Int32Array): void {
    const actionCount = decisions.actionsIn(rows);
    this.globals.reset(rows.length);
    this.cards.reset(rows.length * this.slotCount);
    this.cardSlots.reset(rows.length * this.slotCount);
    this.zones.reset(rows.length * this.zoneCount);
    this.actions.reset(actionCount);
    this.actionOwners.reset(actionCount);
    this.actionKinds.reset(actionCount);
    for (let index = 0; index < rows.length; index++) {
      if (this.regrouper === null) this.addObservation(decisions.observations, rows[index]);
      else this.addObservation(this.regrouper.regroup(decisions.observations, rows[index]), 0);
      this.addZones();
      this.addActions(decisions, rows[index], index);
    }
  }

  private addObservation(observations: SparseRows, row: number): void {
    const { globals, cards, slotAt, columnAt, levelsAt, scaleAt, cardIn, cardEnds } = this;
    globals.reserve(this.globalColumns);
    cards.reserve(2 * slotAt.length);
    for (let slot = 0; slot < cardEnds.length; slot++) cardEnds[slot] = NONE;

    // No branch here depends on where a card ends or on what has levels, which the processor could not predict.
    const { columns: positions, values, starts } = observations;
    const { columns: cardColumns, values: cardValues } = cards;
    let size = cards.size;
    for (let at = 2 * starts.cells[row], end = 2 * starts.cells[row + 1]; at < end; at += 2) {
      const position = positions[at];
      const value = values[at + 1];
      const slot = slotAt[position];
      const column = columnAt[position];
      const level = lesser((value * scaleAt[position] + 0.5) | 0, levelsAt[position]);
      if (slot === NONE) {
        globals.add(column, value);
        if (level > 0) globals.add(column + level, LEVEL_WEIGHT);
      } else {
        cardColumns[2 * size] = column;
        cardValues[2 * size + 1] = value;
        cardColumns[2 * size + 2] = column + level;
        cardValues[2 * size + 3] = LEVEL_WEIGHT;
        // Without a level, the second entry is overwritten.
        size += 2 + ((level - 1) >> 31);
        cardEnds[slot] = size;
      }
    }
    globals.endRow();

    for (let slot = 0; slot < cardEnds.length; slot++) {
      cardIn[slot] = NONE;
      if (cardEnds[slot] === NONE) continue;
      cardIn[slot] = cards.rows;
      cards.size = cardEnds[slot];
      cards.endRow();
      this.cardSlots.push(slot);
    }
  }

  private addZones(): void {
    const { zones, zoneOf, cardIn } = this;
    zones.reserve(cardIn.length);
    for (let zone = 0, slot = 0; zone < this.zoneCount; zone++) {
      for (; slot < cardIn.length && zoneOf[slot] === zone; slot++) {
        if (cardIn[slot] !== NONE) zones.add(cardIn[slot], POOLING_WEIGHT);
      }
      zones.endRow();
    }
  }

  private addActions({ actions: legal, actionStarts }: Decisions, row: number, owner: number): void {
    const { actions, cardWidth, kindOf } = this;
    actions.reserve((actionStarts[row + 1] - actionStarts[row]) * (1 + 2 * cardWidth));
    for (let at = actionStarts[row]; at < actionStarts[row + 1]; at++) {
      const action = legal[at];
      const sourceColumn = kindOf.length + kindOf[action] * 2 * cardWidth;
      actions.add(action, 1);
      this.addCardOfAction(this.sourceOf[action], sourceColumn);
      this.addCardOfAction(this.targetOf[action], sourceColumn + cardWidth);
      actions.endRow();
      this.actionOwners.push(owner);
      this.actionKinds.push(kindOf[action]);
    }
  }

  private addCardOfAction(slot: number, firstColumn: number): void {
    if (slot === NONE || this.cardIn[slot] === NONE) return;
    this.actions.addShifted(this.cards, this.cardIn[slot], firstColumn - this.zoneOf[slot] * this.cardWidth);
  }
}
