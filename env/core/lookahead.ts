import type { Encoding, ObservationField } from './layout.js';
import { ObservationBuffer, wordAt } from './observation-buffer.js';

/** Lists of actions, end to end, and a row of features for each action. */
export class ActionRows {
  actions: Int32Array = new Int32Array(0);
  features: ObservationBuffer = new ObservationBuffer(0);

  constructor(readonly featureCount: number) {}

  /** Makes room for this many actions in all, and keeps those that it holds. */
  reserve(count: number): this {
    if (count <= this.actions.length) return this;
    const { actions, features } = this;
    (this.actions = new Int32Array(2 * count)).set(actions);
    (this.features = new ObservationBuffer(2 * count * this.featureCount)).bytes.set(features.bytes);
    return this;
  }
}

const flattened: WeakMap<Encoding, Encoding> = new WeakMap();

/** The encoding of a lookahead as one observation: its own values, and then the features of every action in turn. */
export function flatEncoding(lookahead: Encoding): Encoding {
  const { observation, zones, actions, actionFeatures = [] } = lookahead;
  const fieldsOf = (action: number): ObservationField[] =>
    actionFeatures.map((each) => Object.freeze({ ...each, name: `action[${action}].${each.name}` }));
  const flat = flattened.get(lookahead) ?? {
    observation: Object.freeze([...observation, ...[...actions.keys()].flatMap(fieldsOf)]),
    zones,
    actions,
  };
  flattened.set(lookahead, flat);
  return flat;
}

/** Where an action's features start in `flatEncoding`'s observation. */
export const featuresAt = ({ observation, actionFeatures }: Encoding, action: number): number =>
  observation.length + action * (actionFeatures?.length ?? 0);

interface LookaheadWriter {
  readonly ruleset: { readonly encoding: Encoding };
  writeLookahead(out: ObservationBuffer, at: number, rows: ActionRows, first: number): number;
}

let scratch = new ActionRows(0);

/** Writes the mover's observation as `flatEncoding` has it, over zeroed bytes. */
export function writeFlat(game: LookaheadWriter, out: ObservationBuffer, at: number): void {
  const lookahead = game.ruleset.encoding.lookahead!;
  const { actions, actionFeatures = [] } = lookahead;
  if (scratch.featureCount !== actionFeatures.length) scratch = new ActionRows(actionFeatures.length);
  const count = game.writeLookahead(out, at, scratch.reserve(actions.length), 0);
  const words = wordAt(actionFeatures.length);
  for (let row = 0; row < count; row++) {
    const to = wordAt(at + featuresAt(lookahead, scratch.actions[row]));
    for (let word = 0; word < words; word++)
      out.words[to + word] = scratch.features.words[row * words + word];
  }
}
