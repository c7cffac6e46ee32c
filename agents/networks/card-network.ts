import type { Encoding } from '../../env/core/layout.js';
import { CardEncoder, type CardInputs } from './card-inputs.js';
import type { InputBatch } from './inputs.js';
import { bias, head, layer, type Network, type Outputs, type WeightShape } from './network.js';
import { type Ops, WIDTH_UNIT } from './ops.js';

type Name =
  'zones' | 'context' | 'action' | `${'card' | 'globals' | 'trunk' | 'policy' | 'value'}${'' | 'Bias'}`;

const TYPICAL_CARD_FEATURES = 8;
const TYPICAL_FEATURES = 32;

const roundWidth = (width: number): number => Math.ceil(width / WIDTH_UNIT) * WIDTH_UNIT;

/**
 * Reads each card with weights that its zone shares, sums the zones into a trunk, and scores each legal
 * action from its own cards and the trunk. What it learns in one slot, or from one card, applies to all.
 * In a game with no zones it is a plain multilayer perceptron.
 */
export class CardNetwork implements Network<Name> {
  readonly shapes: Record<Name, WeightShape>;
  readonly hiddenLayers: number;
  private readonly encoder: CardEncoder;

  constructor(encoding: Encoding, width: number) {
    const encoder = (this.encoder = new CardEncoder(encoding));
    const cardWidth = roundWidth(width / 4);
    const actionWidth = roundWidth(width / 2);
    const layers = {
      card: layer(encoder.cardColumns, cardWidth, TYPICAL_CARD_FEATURES),
      globals: layer(encoder.globalColumns, width, TYPICAL_FEATURES),
      zones: layer(encoder.zoneCount * cardWidth, width),
      trunk: layer(width, width),
      context: layer(width, actionWidth),
      action: layer(encoder.actionColumns, actionWidth, TYPICAL_FEATURES),
    };
    this.hiddenLayers = Object.keys(layers).length;
    this.shapes = {
      ...layers,
      cardBias: bias(encoder.slotCount, cardWidth),
      globalsBias: bias(1, width),
      trunkBias: bias(1, width),
      policy: head(encoder.kindCount, actionWidth),
      policyBias: bias(encoder.kindCount, 1),
      value: head(1, width),
      valueBias: bias(1, 1),
    };
  }

  forward<Value>(
    ops: Ops<Value>,
    weights: Record<Name, Value>,
    batch: InputBatch,
    rows: Int32Array,
  ): Outputs<Value> {
    const inputs = this.encoder.encode(batch, rows);
    const first = this.firstLayer(ops, weights, inputs);
    const trunk = ops.product(first, weights.trunk, { plus: weights.trunkBias, relu: true });
    const context = ops.product(trunk, weights.context);
    const actions = ops.product(inputs.actions, weights.action, {
      plus: context,
      at: inputs.actionOwners,
      relu: true,
    });
    return {
      logits: ops.scores(actions, weights.policy, weights.policyBias, { weightRows: inputs.actionKinds }),
      values: ops.scores(trunk, weights.value, weights.valueBias),
    };
  }

  /** The first hidden layer, over the globals and the sum of each zone's cards. */
  private firstLayer<Value>(ops: Ops<Value>, weights: Record<Name, Value>, inputs: CardInputs): Value {
    const hasCards = this.encoder.zoneCount > 0;
    const globals = ops.product(inputs.globals, weights.globals, {
      plus: weights.globalsBias,
      relu: !hasCards,
    });
    if (!hasCards) return globals;
    const cards = ops.product(inputs.cards, weights.card, {
      plus: weights.cardBias,
      at: inputs.cardSlots,
      relu: true,
    });
    return ops.product(ops.product(inputs.zones, cards), weights.zones, { plus: globals, relu: true });
  }
}
