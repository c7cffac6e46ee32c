import { fullEncoding } from '../../../../env/kards/encoding/full-layout.js';

const { observation: fields, zones } = fullEncoding();
const positions = new Map(fields.map(({ name }, at) => [name, at]));
const namesInSlot = fields.map(({ name }) => name.replace(/^\w+\[\d+\]\./, ''));
const named = (at, value) => fields[at].categories?.[value - 1] ?? value;

/** Reads a full observation only through its published layout. A category's value is given as its word. */
export function read(bytes) {
  const slot = (zone, index) => {
    const values = {};
    for (const at of zones.find(({ name }) => name === zone).slots[index])
      if (bytes[at] !== 0) values[namesInSlot[at]] = named(at, bytes[at]);
    return values;
  };
  return {
    value: (name) => named(positions.get(name), bytes[positions.get(name)]),
    /** The values that are not 0, by their names in the slot. */
    slot,
    slots: (zone) => zones.find(({ name }) => name === zone).slots.map((_, index) => slot(zone, index)),
  };
}

/** The values of a row whose names start with `prefix`, without it. */
export const part = (row, prefix) =>
  Object.fromEntries(
    Object.entries(row).flatMap(([name, value]) =>
      name.startsWith(prefix) ? [[name.slice(prefix.length), value]] : [],
    ),
  );
