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

/** `observation[position] * factor + constant`, plus `bonus` if that value, capped at `cap`, equals `level`. */
export interface Entry {
  readonly column: number;
  readonly position: number;
  readonly factor: number;
  readonly constant: number;
  readonly bonus: number;
  readonly level: number;
  readonly cap: number;
}

const BLANK: Entry = { column: 0, position: 0, factor: 0, constant: 0, bonus: 0, level: 0, cap: 0 };

/** The rows' entries, padded with blanks to one length. A tag has no level, so those are added here. */
export function readWiring(tagged: SparseRows, encoding: Encoding, levelWeight: number): Entry[][] {
  const scales = inputScales(encoding);
  function entriesAt(at: number): Entry[] {
    const column = tagged.columns[2 * at];
    const value = tagged.values[2 * at + 1];
    if (value >= 0) return [{ ...BLANK, column, constant: value }];
    const position = -1 - value;
    const cap = levelWeight === 0 ? 0 : (encoding.observation[position].levels ?? 0);
    const levels = Array.from({ length: cap }, (_, index) => index + 1);
    return [
      { ...BLANK, column, position, factor: scales[position] },
      ...levels.map((level) => ({
        ...BLANK,
        column: column + level,
        position,
        bonus: levelWeight,
        level,
        cap,
      })),
    ];
  }
  const starts = tagged.starts.used;
  const rows = Array.from({ length: tagged.rows }, (_, row) =>
    Array.from({ length: starts[row + 1] - starts[row] }, (__, offset) =>
      entriesAt(starts[row] + offset),
    ).flat(),
  );
  const length = Math.max(...rows.map((entries) => entries.length));
  return rows.map((entries) => Array.from({ length }, (_, at) => entries[at] ?? BLANK));
}
