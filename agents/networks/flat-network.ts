import type { Encoding } from '../../env/core/layout.js';
import { type InputBatch, LegalPairs } from './inputs.js';
import type { SparseRows } from './lists.js';
import { bias, head, layer, type Network, type Outputs, type WeightShape } from './network.js';
import { type CompiledPlan, ObservationReader } from './observed-rows.js';
import type { Ops } from './ops.js';

type Name = `${'actor' | 'critic'}${'First' | 'Second' | 'Head'}${'' | 'Bias'}`;

const TYPICAL_FEATURES = 64;

/** The usual baseline: an actor and a critic, each of two hidden layers over the whole observation. */
export class FlatNetwork implements Network<Name> {
  readonly shapes: Record<Name, WeightShape>;
  /** The baseline keeps to Adam and to plain values. */
  readonly hiddenLayers: number = 0;
  private readonly reader: ObservationReader;
  private readonly plan: CompiledPlan;
  private readonly legal = new LegalPairs();

  constructor(encoding: Encoding, width: number) {
    const positions = [...encoding.observation.keys()];
    this.reader = new ObservationReader(
      encoding,
      positions.map((column) => ({ column, levels: 0 })),
    );
    this.plan = this.reader.planCut([{ positions, shift: 0 }]);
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
    batch: InputBatch,
    rows: Int32Array,
  ): Outputs<Value> {
    const { owners, actions } = this.legal.list(batch, rows);
    this.reader.load(batch, rows);
    const observations = this.reader.view(this.reader.cut(this.plan));
    const hidden = (input: SparseRows | Value, name: `${'actor' | 'critic'}${'First' | 'Second'}`): Value =>
      ops.product(input, weights[name], { plus: weights[`${name}Bias`], relu: true });
    const actor = hidden(hidden(observations, 'actorFirst'), 'actorSecond');
    const critic = hidden(hidden(observations, 'criticFirst'), 'criticSecond');
    const legal = { inputRows: owners, weightRows: actions };
    return {
      logits: ops.scores(actor, weights.actorHead, weights.actorHeadBias, legal),
      values: ops.scores(critic, weights.criticHead, weights.criticHeadBias),
    };
  }
}
