import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputBatch } from '../../../agents/networks/inputs.js';
import { LegalPairs } from '../../../agents/networks/inputs.js';
import { LEVEL_WEIGHT, ObservationReader } from '../../../agents/networks/observed-rows.js';
import { field } from '../../../env/core/layout.js';

const SIZE = 150;
const features = Array.from({ length: SIZE }, (_, at) => ({ column: 4 * at, levels: at % 4 }));
const scaleAt = (position) => 1 + (position % 5);
const observation = Array.from({ length: SIZE }, (_, at) => field(`value${at}`, 255, '', scaleAt(at)));

const part = fc.record({ positions: fc.subarray([...features.keys()]), shift: fc.nat(1000) });
const piece = fc.record({ part: fc.nat(2), shift: fc.nat(1000) });
const decision = fc.record({
  bytes: fc.array(fc.oneof(fc.constant(0), fc.nat(4), fc.nat(255)), { minLength: SIZE, maxLength: SIZE }),
  legal: fc.subarray([0, 1, 2, 3]),
});
const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });

function read(bytes, { positions, shift }) {
  return positions.flatMap((position) => {
    const [value, { column, levels }] = [bytes[position], features[position]];
    if (value === 0) return [];
    const plain = [column + shift, Math.fround(value * Math.fround(1 / scaleAt(position)))];
    return levels === 0 ? [plain] : [plain, [column + shift + Math.min(value, levels), LEVEL_WEIGHT]];
  });
}

const listRows = ({ rows, starts, entries, values }) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: starts[row + 1] - starts[row] }, (__, offset) => 2 * (starts[row] + offset)).map(
      (at) => [entries[at], values[at + 1]],
    ),
  );

test('cuts and joins hold what a plain reading of the observations gives', () => {
  const inputs = [exactly(part, 3), exactly(fc.array(piece, { maxLength: 2 }), 4), exactly(decision, 4)];
  const property = fc.property(
    ...inputs,
    fc.shuffledSubarray([0, 1, 2, 3]),
    (parts, pieces, given, order) => {
      const encoding = { observation, zones: [], actions: pieces };
      const batch = new InputBatch(encoding);
      for (const { bytes, legal } of given) {
        batch.add({
          writeObservation: (sheet, at) => sheet.bytes.set(bytes, at),
          writeLegalActions: (out, at) => (out.set(legal, at), legal.length),
        });
      }
      const reader = new ObservationReader(encoding, features);
      const cutPlan = reader.planCut(parts);
      const joinPlan = reader.planJoin(cutPlan, pieces);
      const rows = Int32Array.from(order);
      reader.load(batch, rows);
      const cut = reader.cut(cutPlan);
      const join = reader.join(joinPlan, cut, new LegalPairs().list(batch, rows));

      const picked = order.map((row) => given[row]);
      expect(listRows(reader.view(cut))).toEqual(
        picked.flatMap(({ bytes }) => parts.map((one) => read(bytes, one))),
      );
      expect(listRows(reader.view(join))).toEqual(
        picked.flatMap(({ bytes, legal }) =>
          legal.map((action) => [
            [action, 1],
            ...pieces[action].flatMap((one) => read(bytes, { ...parts[one.part], shift: one.shift })),
          ]),
        ),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});
