import { type Encoding, field, type ObservationField, type Symmetry } from '../../env/core/layout.js';

/** One order of the slots, as what it does to an observation and to the actions. */
export interface SlotOrder {
  /** From first to last. */
  readonly slots: readonly number[];
  /** For each value of the sorted observation, its position in the plain one. */
  readonly positions: Int32Array;
  /** For each action, the one that stands for it once the slots are sorted. */
  readonly actions: Int32Array;
}

/** A slot's key has a digit for each value that it is sorted by, and each value is a byte. */
export const KEY_BASE = 256;

function permutations(items: readonly number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first) =>
    permutations(items.filter((item) => item !== first)).map((rest) => [first, ...rest]),
  );
}

function slotOrder({ observation, actions }: Encoding, symmetry: Symmetry, slots: number[]): SlotOrder {
  const positions = Int32Array.from(observation.keys());
  slots.forEach((slot, rank) =>
    symmetry.slots[rank].forEach((position, at) => (positions[position] = symmetry.slots[slot][at])),
  );
  const sortedActions = Int32Array.from(actions, ({ kind, source }, action) =>
    source === undefined
      ? action
      : actions.findIndex((other) => other.kind === kind && other.source === slots.indexOf(source)),
  );
  return { slots, positions, actions: sortedActions };
}

/** Sorts the slots of observations, so that those which differ only in the slots' order look almost the same. */
export class SlotSorter {
  /** In dictionary order. */
  readonly orders: readonly SlotOrder[];
  /** Those of a sorted observation. The last tells which order it is, since the rules may break ties by slot. */
  readonly fields: readonly ObservationField[];
  /** The values of each slot by which it is sorted, highest first. Equal slots keep their order. */
  readonly keyPositions: readonly (readonly number[])[];
  private readonly keys: Float64Array;

  constructor(encoding: Encoding, symmetry: Symmetry) {
    const { slots, sortBy, levels } = symmetry;
    this.orders = permutations([...slots.keys()]).map((order) => slotOrder(encoding, symmetry, order));
    const lastOrder = this.orders.length - 1;
    this.fields = [
      ...encoding.observation.map((plain, at) => ({ ...plain, levels: levels[at] })),
      { ...field('order', lastOrder, 'The order of the slots'), levels: lastOrder },
    ];
    this.keyPositions = slots.map((positions) => sortBy.map((at) => positions[at]));
    this.keys = new Float64Array(slots.length);
  }

  /** Writes the sorted form of the observation that starts at `from`, and returns its order. */
  sort(observations: Uint8Array, from: number, out: Uint8Array, to: number): SlotOrder {
    const { keys, keyPositions, orders } = this;
    for (let slot = 0; slot < keys.length; slot++) {
      let key = 0;
      for (const position of keyPositions[slot]) key = key * KEY_BASE + observations[from + position];
      keys[slot] = key;
    }
    // The first order that fits is the one that keeps equal slots in theirs.
    let index = 0;
    while (!this.isDescending(orders[index].slots)) index++;
    const { positions } = orders[index];
    for (let at = 0; at < positions.length; at++) out[to + at] = observations[from + positions[at]];
    out[to + positions.length] = index;
    return orders[index];
  }

  private isDescending(slots: readonly number[]): boolean {
    for (let rank = 1; rank < slots.length; rank++) {
      if (this.keys[slots[rank - 1]] < this.keys[slots[rank]]) return false;
    }
    return true;
  }
}
