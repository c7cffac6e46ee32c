import type { Encoding } from '../../env/core/layout.js';
import type { Seat } from '../../env/core/seat.js';
import type { ObservationBuffer } from '../../env/core/observation-buffer.js';
import { InputBatch, inputScales } from '../networks/inputs.js';
import type { SparseRows } from '../networks/lists.js';
import { LEVEL_WEIGHT, ObservedRows, type Plan } from '../networks/observed-rows.js';

/** A batch of one, in which every action is legal, and the observation is all ones or all zeros. */
export function constantBatch(encoding: Encoding, value: 0 | 1): InputBatch {
  const seat: Pick<Seat, 'writeObservation' | 'writeLegalActions' | 'writeLookahead'> = {
    writeObservation: ({ bytes }: ObservationBuffer, at) =>
      void bytes.fill(value, at, at + encoding.observation.length),
    writeLegalActions(out, at) {
      out.set([...encoding.actions.keys()], at);
      return encoding.actions.length;
    },
    writeLookahead(out, at, { actions, features }, first) {
      seat.writeObservation(out, at);
      features.bytes.fill(value);
      return seat.writeLegalActions(actions, first);
    },
  };
  const decisions = new InputBatch(encoding);
  decisions.add(seat as Seat);
  return decisions;
}

/** `observation[position] * factor + constant`, plus `bonus` if that value, capped at `cap`, equals `level`. */
export interface InputTerm {
  readonly column: number;
  readonly position: number;
  readonly factor: number;
  readonly constant: number;
  readonly bonus: number;
  readonly level: number;
  readonly cap: number;
}

const ZERO_TERM: InputTerm = { column: 0, position: 0, factor: 0, constant: 0, bonus: 0, level: 0, cap: 0 };

function observedTerms({ features, rows }: Plan, encoding: Pick<Encoding, 'observation'>): InputTerm[][] {
  const scales = inputScales(encoding);
  function entriesAt(position: number, shift: number): InputTerm[] {
    const { levels: cap } = features[position];
    const column = features[position].column + shift;
    const levels = Array.from({ length: cap }, (_, index) => index + 1);
    return [
      { ...ZERO_TERM, column, position, factor: scales[position] },
      ...levels.map((level) => ({
        ...ZERO_TERM,
        column: column + level,
        position,
        bonus: LEVEL_WEIGHT,
        level,
        cap,
      })),
    ];
  }
  return rows.map(({ flag, parts }) => [
    ...(flag === undefined ? [] : [{ ...ZERO_TERM, column: flag, constant: 1 }]),
    ...parts.flatMap(({ positions, shift }) => positions.flatMap((position) => entriesAt(position, shift))),
  ]);
}

/** In a lookahead that is one observation, each action's features follow those of the one before. */
function actionTerms(plan: Plan, { observation, actions, actionFeatures = [] }: Encoding): InputTerm[][] {
  const [terms] = observedTerms(plan, { observation: actionFeatures });
  return actions.map((_, action) => {
    const first = observation.length + action * actionFeatures.length;
    return terms.map((term) => ({ ...term, position: first + term.position }));
  });
}

function constantTerms({ rows, starts, entries, values }: SparseRows): InputTerm[][] {
  const entryAt = (at: number): InputTerm => ({
    ...ZERO_TERM,
    column: entries[2 * at],
    constant: values[2 * at + 1],
  });
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: starts[row + 1] - starts[row] }, (__, offset) => entryAt(starts[row] + offset)),
  );
}

/** The terms of each row of a sparse input, padded with zero terms to the same length. */
export function inputTerms(input: SparseRows, encoding: Encoding): InputTerm[][] {
  const rows =
    input instanceof ObservedRows
      ? (input.plan.isOfActions ? actionTerms : observedTerms)(input.plan, encoding)
      : constantTerms(input);
  const length = Math.max(...rows.map((entries) => entries.length));
  return rows.map((entries) => Array.from({ length }, (_, at) => entries[at] ?? ZERO_TERM));
}
