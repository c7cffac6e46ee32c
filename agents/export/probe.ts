import type { Encoding } from '../../env/core/layout.js';
import type { Seat } from '../../env/core/seat.js';
import type { Sheet } from '../../env/core/sheet.js';
import { Decisions } from '../network/decisions.js';
import type { SparseRows } from '../network/lists.js';

// A network cuts its inputs from the observation in plain code, which a graph cannot hold. But that code only
// moves values and adds constants, so running it on values that name their own positions shows what goes where.

/** One decision in which every action is legal, and the observation is all ones or all zeros. */
export function uniformDecision(encoding: Encoding, value: 0 | 1): Decisions {
  const seat: Pick<Seat, 'writeObservation' | 'writeLegalActions'> = {
    writeObservation: ({ bytes }: Sheet, at) => void bytes.fill(value, at, at + encoding.observation.length),
    writeLegalActions(out, at) {
      out.set([...encoding.actions.keys()], at);
      return encoding.actions.length;
    },
  };
  const decisions = new Decisions(encoding);
  decisions.add(seat as Seat);
  return decisions;
}

/** What each value of an observation is multiplied by, before any network sees it. */
export function inputScales(encoding: Encoding): Float32Array {
  const { values } = uniformDecision(encoding, 1).observations;
  return Float32Array.from(encoding.observation, (_, position) => values[2 * position + 1]);
}

/** A decision whose values are tags. They are negative, which no constant in a network's inputs is. */
export function taggedDecision(encoding: Encoding): Decisions {
  const decisions = uniformDecision(encoding, 1);
  for (const position of encoding.observation.keys())
    decisions.observations.values[2 * position + 1] = -1 - position;
  return decisions;
}

/** Sparse rows, padded with zeros to one length. An entry is `observation[position] * factor + constant`. */
export interface Wiring {
  readonly length: number;
  readonly columns: Int32Array;
  readonly positions: Int32Array;
  readonly factors: Float32Array;
  readonly constants: Float32Array;
}

export function readWiring(tagged: SparseRows, scales: Float32Array): Wiring {
  const starts = tagged.starts.used;
  const length = Math.max(...starts.subarray(1).map((end, row) => end - starts[row]));
  const [columns, positions] = [0, 1].map(() => new Int32Array(tagged.rows * length));
  const [factors, constants] = [0, 1].map(() => new Float32Array(tagged.rows * length));
  for (let row = 0; row < tagged.rows; row++) {
    for (let entry = starts[row], at = row * length; entry < starts[row + 1]; entry++, at++) {
      const value = tagged.values[2 * entry + 1];
      columns[at] = tagged.columns[2 * entry];
      if (value >= 0) constants[at] = value;
      else factors[at] = scales[(positions[at] = -1 - value)];
    }
  }
  return { length, columns, positions, factors, constants };
}
