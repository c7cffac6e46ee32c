import { UsageError } from '../../env/core/checks.js';
import type { Encoding } from '../../env/core/layout.js';
import { CardEncoder, featuresOf } from './card-inputs.js';
import {
  actionWidthOf,
  cardLayers,
  cardTrunk,
  headShapes,
  type CardWeight,
  TYPICAL_FEATURES,
} from './card-network.js';
import type { InputBatch } from './inputs.js';
import { layer, type Network, type Outputs, type WeightShape } from './network.js';
import { type CompiledPlan, ObservationReader } from './observed-rows.js';
import type { Ops } from './ops.js';

type Name = CardWeight | 'features' | 'second';

/**
 * `CardNetwork` on a game's lookahead. An action's first layer reads its cards and what the engine says that it
 * does, which holds for any card. Its second layer weighs that against the trunk.
 */
export class LookaheadNetwork implements Network<Name> {
  readonly shapes: Record<Name, WeightShape>;
  readonly hiddenLayers: number;
  readonly encoding: Encoding;
  private readonly encoder: CardEncoder;
  private readonly reader: ObservationReader;
  private readonly plan: CompiledPlan;

  constructor({ lookahead }: Encoding, width: number) {
    if (lookahead?.actionFeatures === undefined)
      throw new UsageError("This game has no lookahead. Use the network 'cards' or 'flat'.");
    const fields = lookahead.actionFeatures;
    const { features, columns } = featuresOf(fields);
    this.encoding = lookahead;
    this.encoder = new CardEncoder(lookahead);
    this.reader = new ObservationReader({ observation: fields }, features);
    this.plan = { ...this.reader.planCut([{ positions: [...fields.keys()], shift: 0 }]), isOfActions: true };
    const actionWidth = actionWidthOf(width);
    const layers = {
      ...cardLayers(this.encoder, width),
      features: layer(columns, actionWidth, TYPICAL_FEATURES),
      second: layer(actionWidth, actionWidth),
    };
    this.hiddenLayers = Object.keys(layers).length;
    this.shapes = { ...layers, ...headShapes(this.encoder, width) };
  }

  forward<Value>(
    ops: Ops<Value>,
    weights: Record<Name, Value>,
    batch: InputBatch,
    rows: Int32Array,
  ): Outputs<Value> {
    const { encoder, reader } = this;
    const inputs = encoder.encode(batch, rows);
    reader.load({ observations: batch.actionFeatures }, encoder.legal.places.used);
    const trunk = cardTrunk(ops, weights, encoder, inputs);
    const features = ops.product(reader.view(reader.cut(this.plan)), weights.features);
    const first = ops.product(inputs.actions, weights.action, { plus: features, relu: true });
    const context = ops.product(trunk, weights.context);
    const second = ops.product(first, weights.second, { plus: context, at: inputs.actionOwners, relu: true });
    return {
      logits: ops.scores(second, weights.policy, weights.policyBias, { weightRows: inputs.actionKinds }),
      values: ops.scores(trunk, weights.value, weights.valueBias),
    };
  }
}
