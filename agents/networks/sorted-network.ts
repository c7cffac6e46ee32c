import { UsageError } from '../../env/core/checks.js';
import type { Encoding } from '../../env/core/layout.js';
import { featuresOf } from './card-inputs.js';
import { type InputBatch, LegalPairs } from './inputs.js';
import { bias, head, layer, type Network, type Outputs, type WeightShape } from './network.js';
import { type CompiledPlan, ObservationReader } from './observed-rows.js';
import type { Ops } from './ops.js';
import { SlotSorter } from './slot-sorter.js';

type Name = `${'first' | 'second' | 'policy' | 'value'}${'' | 'Bias'}`;

const TYPICAL_FEATURES = 32;

/** Two hidden layers over an observation whose slots are sorted. What it learns in one order holds for all. */
export class SortedNetwork implements Network<Name> {
  readonly shapes: Record<Name, WeightShape>;
  readonly hiddenLayers: number = 2;
  readonly sorter: SlotSorter;
  private readonly reader: ObservationReader;
  private readonly plan: CompiledPlan;
  private readonly legal = new LegalPairs();
  private observations = new Uint8Array(0);

  constructor(encoding: Encoding, width: number) {
    if (encoding.symmetry === undefined)
      throw new UsageError("This game has no slots to sort. Use the network 'cards' or 'flat'.");
    this.sorter = new SlotSorter(encoding, encoding.symmetry);
    const { fields } = this.sorter;
    const { features, columns } = featuresOf(fields);
    this.reader = new ObservationReader({ observation: fields }, features);
    this.plan = this.reader.planCut([{ positions: [...fields.keys()], shift: 0 }]);
    this.shapes = {
      first: layer(columns, width, TYPICAL_FEATURES),
      second: layer(width, width),
      firstBias: bias(1, width),
      secondBias: bias(1, width),
      policy: head(encoding.actions.length, width),
      policyBias: bias(encoding.actions.length, 1),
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
    const { reader, legal } = this;
    this.sort(batch, rows);
    reader.load({ observations: this.observations }, batch.rowsFrom(0).subarray(0, rows.length));
    const input = reader.view(reader.cut(this.plan));
    const first = ops.product(input, weights.first, { plus: weights.firstBias, relu: true });
    const second = ops.product(first, weights.second, { plus: weights.secondBias, relu: true });
    const pairs = { inputRows: legal.owners, weightRows: legal.actions };
    return {
      logits: ops.scores(second, weights.policy, weights.policyBias, pairs),
      values: ops.scores(second, weights.value, weights.valueBias),
    };
  }

  /** Fills `observations` and `legal` with the rows as they are once sorted. */
  private sort(batch: InputBatch, rows: Int32Array): void {
    const { sorter } = this;
    const [size, sortedSize] = [batch.encoding.observation.length, sorter.fields.length];
    if (this.observations.length < rows.length * sortedSize)
      this.observations = new Uint8Array(rows.length * sortedSize);
    const { cells: actions } = this.legal.list(batch, rows).actions;
    for (let index = 0, at = 0; index < rows.length; index++) {
      const order = sorter.sort(
        batch.observations,
        rows[index] * size,
        this.observations,
        index * sortedSize,
      );
      for (const end = at + batch.actionCountOf(rows[index]); at < end; at++)
        actions[at] = order.actions[actions[at]];
    }
  }
}
