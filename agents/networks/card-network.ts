import type { Encoding } from '../../env/core/layout.js';
import { CardEncoder, type CardInputs } from './card-inputs.js';
import type { InputBatch } from './inputs.js';
import { bias, head, layer, type Network, type Outputs, type WeightShape } from './network.js';
import { type Ops, WIDTH_UNIT } from './ops.js';

type Layer = 'card' | 'globals' | 'zones' | 'trunk' | 'context' | 'action';
type Head = 'policy' | 'value' | `${'card' | 'globals' | 'trunk' | 'policy' | 'value'}Bias`;
export type CardWeight = Layer | Head;

const TYPICAL_CARD_FEATURES = 8;
export const TYPICAL_FEATURES = 32;

const roundWidth = (width: number): number => Math.ceil(width / WIDTH_UNIT) * WIDTH_UNIT;
const cardWidthOf = (width: number): number => roundWidth(width / 4);
export const actionWidthOf = (width: number): number => roundWidth(width / 2);

export const cardLayers = (encoder: CardEncoder, width: number): Record<Layer, WeightShape> => ({
  card: layer(encoder.cardColumns, cardWidthOf(width), TYPICAL_CARD_FEATURES),
  globals: layer(encoder.globalColumns, width, TYPICAL_FEATURES),
  zones: layer(encoder.zoneCount * cardWidthOf(width), width),
  trunk: layer(width, width),
  context: layer(width, actionWidthOf(width)),
  action: layer(encoder.actionColumns, actionWidthOf(width), TYPICAL_FEATURES),
});

export const headShapes = (encoder: CardEncoder, width: number): Record<Head, WeightShape> => ({
  cardBias: bias(encoder.slotCount, cardWidthOf(width)),
  globalsBias: bias(1, width),
  trunkBias: bias(1, width),
  policy: head(encoder.kindCount, actionWidthOf(width)),
  policyBias: bias(encoder.kindCount, 1),
  value: head(1, width),
  valueBias: bias(1, 1),
});

/** Two hidden layers, over the globals and the sum of each zone's cards. */
export function cardTrunk<Value>(
  ops: Ops<Value>,
  weights: Record<CardWeight, Value>,
  encoder: CardEncoder,
  inputs: CardInputs,
): Value {
  const hasCards = encoder.zoneCount > 0;
  let first = ops.product(inputs.globals, weights.globals, { plus: weights.globalsBias, relu: !hasCards });
  if (hasCards) {
    const cards = ops.product(inputs.cards, weights.card, {
      plus: weights.cardBias,
      at: inputs.cardSlots,
      relu: true,
    });
    first = ops.product(ops.product(inputs.zones, cards), weights.zones, { plus: first, relu: true });
  }
  return ops.product(first, weights.trunk, { plus: weights.trunkBias, relu: true });
}

/**
 * Reads each card with weights that its zone shares, sums the zones into a trunk, and scores each legal
 * action from its own cards and the trunk. What it learns in one slot, or from one card, applies to all.
 * In a game with no zones it is a plain multilayer perceptron.
 */
export class CardNetwork implements Network<CardWeight> {
  readonly shapes: Record<CardWeight, WeightShape>;
  readonly hiddenLayers: number;
  private readonly encoder: CardEncoder;

  constructor(encoding: Encoding, width: number) {
    this.encoder = new CardEncoder(encoding);
    const layers = cardLayers(this.encoder, width);
    this.hiddenLayers = Object.keys(layers).length;
    this.shapes = { ...layers, ...headShapes(this.encoder, width) };
  }

  forward<Value>(
    ops: Ops<Value>,
    weights: Record<CardWeight, Value>,
    batch: InputBatch,
    rows: Int32Array,
  ): Outputs<Value> {
    const inputs = this.encoder.encode(batch, rows);
    const trunk = cardTrunk(ops, weights, this.encoder, inputs);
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
}
