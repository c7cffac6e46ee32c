import type { Encoding } from '../../env/core/layout.js';
import type { Decisions } from './decisions.js';
import { IntegerList, SparseRows } from './lists.js';
import { bias, head, layer, type Network, type Outputs, type WeightShape } from './network.js';
import type { Ops } from './ops.js';

type Name = `${'actor' | 'critic'}${'First' | 'Second' | 'Head'}${'' | 'Bias'}`;

const TYPICAL_FEATURES = 64;

/** The usual baseline: an actor and a critic, each of two hidden layers over the whole observation. */
export class FlatNetwork implements Network<Name> {
  readonly shapes: Record<Name, WeightShape>;
  /** The baseline keeps to Adam and to plain values. */
  readonly hiddenLayers: number = 0;
  readonly levelWeight: number = 0;
  private readonly observations = new SparseRows();
  /** For each legal action, its decision and its number. */
  private readonly owners = new IntegerList();
  private readonly actions = new IntegerList();

  constructor(encoding: Encoding, width: number) {
    const first = layer(encoding.observation.length, width, TYPICAL_FEATURES);
    this.shapes = {
      actorFirst: first,
      actorFirstBias: bias(1, width),
      actorSecond: layer(width, width),
      actorSecondBias: bias(1, width),
      actorHead: head(encoding.actions.length, width),
      actorHeadBias: bias(encoding.actions.length, 1),
      criticFirst: first,
      criticFirstBias: bias(1, width),
      criticSecond: layer(width, width),
      criticSecondBias: bias(1, width),
      criticHead: head(1, width),
      criticHeadBias: bias(1, 1),
    };
  }

  forward<Value>(
    ops: Ops<Value>,
    weights: Record<Name, Value>,
    decisions: Decisions,
    rows: Int32Array,
  ): Outputs<Value> {
    this.encode(decisions, rows);
    const hidden = (input: SparseRows | Value, name: `${'actor' | 'critic'}${'First' | 'Second'}`): Value =>
      ops.product(input, weights[name], { plus: weights[`${name}Bias`], relu: true });
    const actor = hidden(hidden(this.observations, 'actorFirst'), 'actorSecond');
    const critic = hidden(hidden(this.observations, 'criticFirst'), 'criticSecond');
    const legal = { inputRows: this.owners, weightRows: this.actions };
    return {
      logits: ops.scores(actor, weights.actorHead, weights.actorHeadBias, legal),
      values: ops.scores(critic, weights.criticHead, weights.criticHeadBias),
    };
  }

  private encode(decisions: Decisions, rows: Int32Array): void {
    const { observations, owners } = this;
    const { actions, actionStarts } = decisions;
    const actionCount = decisions.actionsIn(rows);
    observations.reset(rows.length);
    owners.reset(actionCount);
    this.actions.reset(actionCount);
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      observations.copyRow(decisions.observations, row);
      for (let at = actionStarts[row]; at < actionStarts[row + 1]; at++) {
        owners.push(index);
        this.actions.push(actions[at]);
      }
    }
  }
}
