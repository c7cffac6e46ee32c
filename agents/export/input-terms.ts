import type { Encoding } from '../../env/core/layout.js';
import { featuresAt } from '../../env/core/lookahead.js';
import type { Seat } from '../../env/core/seat.js';
import type { ObservationBuffer } from '../../env/core/observation-buffer.js';
import { InputBatch, inputScales } from '../networks/inputs.js';
import { LEVEL_WEIGHT, type Part, type Plan } from '../networks/observed-rows.js';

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

/** An input in one column: an observed value times `factor`, plus `bonus` if the value, capped at `cap`, equals `level`. */
export interface InputTerm {
  readonly column: number;
  readonly factor: number;
  readonly bonus: number;
  readonly level: number;
  readonly cap: number;
}

/** Parts of the observation that are read alike, such as the slots of a zone. One product serves them all. */
export interface PartGroup {
  readonly terms: readonly InputTerm[];
  /** For each part, the position that each term reads. */
  readonly positions: readonly (readonly number[])[];
}

export interface GroupedParts {
  readonly groups: readonly PartGroup[];
  /** The parts of each row. They are numbered through the groups, in order. */
  readonly rows: readonly (readonly number[])[];
}

interface ReadPart {
  readonly terms: readonly InputTerm[];
  readonly positions: readonly number[];
}

function readPart({ features }: Plan, scales: Float32Array, { positions, shift }: Part): ReadPart {
  const terms = positions.map((position) => {
    const { column, levels: cap } = features[position];
    return Array.from({ length: 1 + cap }, (_, level) => ({
      column: column + shift + level,
      factor: level === 0 ? scales[position] : 0,
      bonus: level === 0 ? 0 : LEVEL_WEIGHT,
      level,
      cap,
    }));
  });
  return {
    terms: terms.flat(),
    positions: positions.flatMap((position, at) => terms[at].map(() => position)),
  };
}

function readRows(plan: Plan, encoding: Encoding): ReadPart[][] {
  const { observation, actions, actionFeatures = [] } = encoding;
  const scales = inputScales({ observation: plan.isOfActions ? actionFeatures : observation });
  const rows = plan.rows.map(({ parts }) => parts.map((part) => readPart(plan, scales, part)));
  if (!plan.isOfActions) return rows;
  return actions.map((_, action) =>
    rows[0].map(({ terms, positions }) => ({
      terms,
      positions: positions.map((position) => featuresAt(encoding, action) + position),
    })),
  );
}

/** Many rows have the same part, as all attacks by one unit do, and it is listed once. */
export function groupParts(plan: Plan, encoding: Encoding): GroupedParts {
  const groups = new Map<string, { terms: readonly InputTerm[]; parts: Map<string, ReadPart> }>();
  function firstEqual(part: ReadPart): ReadPart {
    const [kind, place] = [JSON.stringify(part.terms), part.positions.join()];
    if (!groups.has(kind)) groups.set(kind, { terms: part.terms, parts: new Map() });
    const { parts } = groups.get(kind)!;
    if (!parts.has(place)) parts.set(place, part);
    return parts.get(place)!;
  }
  const rows = readRows(plan, encoding).map((parts) => parts.map(firstEqual));
  const inOrder = [...groups.values()].flatMap(({ parts }) => [...parts.values()]);
  return {
    groups: Array.from(groups.values(), ({ terms, parts }) => ({
      terms,
      positions: Array.from(parts.values(), ({ positions }) => positions),
    })),
    rows: rows.map((parts) => parts.map((part) => inOrder.indexOf(part))),
  };
}
