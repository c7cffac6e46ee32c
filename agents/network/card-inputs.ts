import type { Encoding } from '../../env/core/layout.js';
import type { Decisions } from './decisions.js';
import { IntegerList, SparseRows } from './lists.js';

const NONE = -1;
/** A zone's cards are summed and scaled by this, which keeps a full zone near the scale of other inputs. */
const POOLING_WEIGHT = 0.5;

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
  /** By position in the observation. */
  private readonly slotAt: Int32Array;
  private readonly columnAt: Int32Array;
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
    const slots = zones.flatMap(({ offset, slots: length, width }, zone) =>
      Array.from({ length }, (_, place) => ({ zone, width, offset: offset + place * width })),
    );
    this.cardWidth = Math.max(0, ...zones.map(({ width }) => width));
    this.slotAt = new Int32Array(observation.length).fill(NONE);
    this.columnAt = new Int32Array(observation.length);
    slots.forEach(({ zone, width, offset }, slot) => {
      this.slotAt.fill(slot, offset, offset + width);
      for (let at = 0; at < width; at++) this.columnAt[offset + at] = zone * this.cardWidth + at;
    });
    const globals = [...this.slotAt.keys()].filter((position) => this.slotAt[position] === NONE);
    globals.forEach((position, column) => (this.columnAt[position] = column));

    this.zoneOf = Int32Array.from(slots, ({ zone }) => zone);
    this.cardIn = new Int32Array(slots.length);
    this.cardEnds = new Int32Array(slots.length);
    this.kindOf = Int32Array.from(actions, ({ kind }) => kinds.indexOf(kind));
    this.sourceOf = Int32Array.from(actions, ({ source }) => source ?? NONE);
    this.targetOf = Int32Array.from(actions, ({ target }) => target ?? NONE);

    this.zoneCount = zones.length;
    this.slotCount = slots.length;
    this.kindCount = kinds.length;
    this.globalColumns = globals.length;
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
      this.addObservation(decisions, rows[index]);
      this.addZones();
      this.addActions(decisions, rows[index], index);
    }
  }

  private addObservation({ observations }: Decisions, row: number): void {
    const { globals, cards, slotAt, columnAt, cardIn, cardEnds } = this;
    globals.reserve(this.globalColumns);
    cards.reserve(slotAt.length);
    for (let slot = 0; slot < cardEnds.length; slot++) cardEnds[slot] = NONE;

    // No branch here depends on where a card ends, which the processor could not predict.
    const { columns: positions, values, starts } = observations;
    const { columns: cardColumns, values: cardValues } = cards;
    let size = cards.size;
    for (let at = 2 * starts.cells[row], end = 2 * starts.cells[row + 1]; at < end; at += 2) {
      const position = positions[at];
      const slot = slotAt[position];
      if (slot === NONE) {
        globals.add(columnAt[position], values[at + 1]);
      } else {
        cardColumns[2 * size] = columnAt[position];
        cardValues[2 * size + 1] = values[at + 1];
        cardEnds[slot] = ++size;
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
