import type { ActionField, Encoding, ObservationField } from '../../env/core/layout.js';
import { type InputBatch, LegalPairs } from './inputs.js';
import { IntegerList, SparseRows } from './lists.js';
import {
  type CompiledPlan,
  type Feature,
  ObservationReader,
  ObservedRows,
  type Piece,
} from './observed-rows.js';

/** A zone's cards are summed and scaled by this, which keeps a full zone near the scale of other inputs. */
const POOLING_WEIGHT = 0.5;
const [POOLING_BITS] = new Int32Array(Float32Array.of(POOLING_WEIGHT).buffer);

/** The sparse inputs of a `CardNetwork`. */
export interface CardInputs {
  /** A row for each decision: the values that belong to no card. */
  readonly globals: SparseRows;
  /** A row for each occupied slot. Every zone has columns of its own. */
  readonly cards: SparseRows;
  readonly cardSlots: IntegerList;
  /** A row for each zone of each decision, whose columns are its rows of `cards`. */
  readonly zones: SparseRows;
  /** A row for each legal action: which it is, and its source and target cards in its kind's columns. */
  readonly actions: SparseRows;
  readonly actionOwners: IntegerList;
  readonly actionKinds: IntegerList;
}

/** Gives each field a column, followed by one for each of its levels. */
export function featuresOf(fields: readonly ObservationField[]): { features: Feature[]; columns: number } {
  let columns = 0;
  const features = fields.map(({ levels = 0 }) => ({ column: (columns += 1 + levels) - 1 - levels, levels }));
  return { features, columns };
}

/** Splits observations into `CardInputs`, by the game's zones and action fields. */
export class CardEncoder {
  readonly zoneCount: number;
  readonly slotCount: number;
  readonly kindCount: number;
  readonly globalColumns: number;
  readonly cardColumns: number;
  readonly actionColumns: number;

  private readonly reader: ObservationReader;
  private readonly plans: Record<'globals' | 'slots' | 'actions', CompiledPlan>;
  /** The slot after each zone's last. */
  private readonly zoneEnds: Int32Array;
  private readonly kindOf: Int32Array;

  /** Those of the last batch. */
  readonly legal: LegalPairs = new LegalPairs();
  private readonly actionKinds = new IntegerList();
  private readonly cardSlots = new IntegerList();
  private readonly cardStarts = new IntegerList();
  private readonly zoneStarts = new IntegerList();
  /** Each card is in one zone, so the zones' entries are always card 0, card 1, card 2 and so on. */
  private readonly zoneEntries = new IntegerList();

  constructor(encoding: Encoding) {
    const { observation, zones, actions } = encoding;
    const kinds = [...new Set(actions.map(({ kind }) => kind))];
    const slots = zones.flatMap((zone, index) => zone.slots.map((positions) => ({ zone: index, positions })));
    const inSlots = new Set(slots.flatMap(({ positions }) => positions));
    const globals = [...observation.keys()].filter((position) => !inSlots.has(position));

    const features: Feature[] = [];
    const layOut = (positions: readonly number[]): number => {
      const own = featuresOf(positions.map((position) => observation[position]));
      positions.forEach((position, at) => (features[position] = own.features[at]));
      return own.columns;
    };
    const cardWidth = Math.max(0, ...slots.map(({ positions }) => layOut(positions)));
    this.globalColumns = layOut(globals);

    const cardsOf = ({ kind, source, target }: ActionField): Piece[] =>
      [source, target].flatMap((part, role) =>
        part === undefined
          ? []
          : { part, shift: actions.length + (2 * kinds.indexOf(kind) + role) * cardWidth },
      );
    const reader = (this.reader = new ObservationReader(encoding, features));
    const slotPlan = reader.planCut(
      slots.map(({ zone, positions }) => ({ positions, shift: zone * cardWidth })),
    );
    this.plans = {
      globals: reader.planCut([{ positions: globals, shift: 0 }]),
      slots: slotPlan,
      actions: reader.planJoin(slotPlan, actions.map(cardsOf)),
    };

    this.zoneEnds = Int32Array.from(
      zones,
      (_, index) => slots.findLastIndex(({ zone }) => zone <= index) + 1,
    );
    this.kindOf = Int32Array.from(actions, ({ kind }) => kinds.indexOf(kind));
    this.zoneCount = zones.length;
    this.slotCount = slots.length;
    this.kindCount = kinds.length;
    this.cardColumns = zones.length * cardWidth;
    this.actionColumns = actions.length + kinds.length * 2 * cardWidth;
  }

  /** The inputs last until the next call. */
  encode(batch: InputBatch, rows: Int32Array): CardInputs {
    const { reader, plans, legal, cardSlots, actionKinds } = this;
    reader.load(batch, rows);
    const slotCut = reader.cut(plans.slots);
    const inHeap = [
      reader.cut(plans.globals),
      slotCut,
      reader.join(plans.actions, slotCut, legal.list(batch, rows)),
    ];
    const [globals, slots, actions] = inHeap.map((one) => reader.view(one));
    this.dropEmptySlots(slots.starts, rows.length);
    this.listKinds();
    const cards = new ObservedRows(this.cardStarts.used, slots.entries, slots.plan);
    const zones = new SparseRows(this.zoneStarts.used, this.poolingEntries(cards.rows));
    return { globals, cards, cardSlots, zones, actions, actionOwners: legal.owners, actionKinds };
  }

  private dropEmptySlots(slotStarts: Int32Array, count: number): void {
    const { zoneEnds } = this;
    const cardSlots = this.cardSlots.resize(slotStarts.length);
    const cardStarts = this.cardStarts.resize(slotStarts.length);
    const zoneStarts = this.zoneStarts.resize(count * zoneEnds.length + 1);
    let cards = 0;
    for (let decision = 0, row = 0, zoneRow = 0; decision < count; decision++) {
      for (let zone = 0, slot = 0; zone < zoneEnds.length; zone++) {
        for (const end = zoneEnds[zone]; slot < end; slot++, row++) {
          // An empty slot is stored and then overwritten, which is cheaper than a branch that mispredicts.
          const next = slotStarts[row + 1];
          cardSlots[cards] = slot;
          cardStarts[cards + 1] = next;
          cards += (slotStarts[row] - next) >>> 31;
        }
        zoneStarts[++zoneRow] = cards;
      }
    }
    this.cardSlots.resize(cards);
    this.cardStarts.resize(cards + 1);
  }

  private listKinds(): void {
    const { kindOf } = this;
    const { cells: actions, length } = this.legal.actions;
    const kinds = this.actionKinds.resize(length);
    for (let at = 0; at < length; at++) kinds[at] = kindOf[actions[at]];
  }

  private poolingEntries(cards: number): Int32Array {
    const known = this.zoneEntries.length / 2;
    const entries = this.zoneEntries.resize(2 * Math.max(known, cards));
    for (let card = known; card < cards; card++) entries.set([card, POOLING_BITS], 2 * card);
    return entries.subarray(0, 2 * cards);
  }
}
