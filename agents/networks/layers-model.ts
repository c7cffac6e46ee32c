import * as tf from '@tensorflow/tfjs';
import { UsageError } from '../../env/core/checks.js';
import { describeThrown } from '../../env/core/describe-thrown.js';
import type { Encoding } from '../../env/core/layout.js';
import { ensureBackend } from './backend.js';
import { type InputBatch, inputScales, LegalPairs } from './inputs.js';
import type { LayersArchitecture } from './architecture.js';
import { installFastMatMul } from './fast-matmul.js';
import { Model } from './model.js';
import type { Outputs } from './network.js';
import { gather } from './tensor-ops.js';

/** Makes a model from a scaled observation to two outputs: a logit for every action, and one value. */
export type ModelBuilder = (
  tensorflow: typeof tf,
  sizes: { readonly observationSize: number; readonly actionCount: number },
) => tf.LayersModel | Promise<tf.LayersModel>;

/** A user's own tf.LayersModel, run through dense ops. */
export class LayersModel extends Model {
  private readonly scales: Float32Array;
  private readonly legal = new LegalPairs();

  private constructor(
    readonly layers: tf.LayersModel,
    encoding: Encoding,
  ) {
    // Layer by layer, since the order of the model's own `weights` changes with the `trainable` flags.
    const weights = layers.layers.flatMap((layer) => layer.weights);
    super(weights.map((weight) => weight.read() as tf.Variable));
    this.scales = inputScales(encoding);
  }

  /** Builds a model once, for its design and its first weights. */
  static async build(
    builder: ModelBuilder,
    { observation, actions }: Encoding,
  ): Promise<{ design: LayersArchitecture; weights: Float32Array }> {
    const layers = await builder(tf, { observationSize: observation.length, actionCount: actions.length });
    const wanted = `[${observation.length}] to [${actions.length}] and [1]`;
    if (!(layers instanceof tf.LayersModel)) {
      throw new UsageError(`model must give a tf.LayersModel, from ${wanted}.`);
    }
    const actual = `${describeShapes(layers.inputs)} to ${describeShapes(layers.outputs)}`;
    if (actual !== wanted) {
      throw new UsageError(
        `The model must map an observation to logits and a value: ${wanted}, not ${actual}.`,
      );
    }
    const parts = layers.layers
      .flatMap((layer) => layer.getWeights())
      .map((weight) => [...weight.dataSync()]);
    const topology = layers.toJSON(null, false) as LayersArchitecture['topology'];
    layers.dispose();
    return { design: { network: 'layers', topology }, weights: Float32Array.from(parts.flat()) };
  }

  static async fromTopology(topology: object, encoding: Encoding): Promise<LayersModel> {
    await ensureBackend();
    installFastMatMul();
    // Loading edits the JSON that it is given.
    const modelTopology = structuredClone(topology) as tf.serialization.ConfigDict;
    const layers = await tf.loadLayersModel(tf.io.fromMemory({ modelTopology })).catch((cause: unknown) => {
      const advice = 'Register any custom layer class before you load it.';
      throw new UsageError(`The run's model cannot be built. ${advice} ${describeThrown(cause)}`, { cause });
    });
    return new LayersModel(layers, encoding);
  }

  forward(batch: InputBatch, rows: Int32Array): Outputs<tf.Tensor2D> {
    const [logits, values] = this.layers.apply(this.observations(batch, rows)) as tf.Tensor2D[];
    const { owners, actions } = this.legal.list(batch, rows);
    const cells = Array.from(actions.used, (action, at) => owners.cells[at] * logits.shape[1] + action);
    return { logits: gather(logits, cells, [cells.length, 1]), values };
  }

  private observations({ observations }: InputBatch, rows: Int32Array): tf.Tensor2D {
    const { scales } = this;
    const width = scales.length;
    const cells = new Float32Array(rows.length * width);
    rows.forEach((row, index) => {
      for (let at = 0; at < width; at++)
        cells[index * width + at] = observations[row * width + at] * scales[at];
    });
    return tf.tensor2d(cells, [rows.length, width]);
  }
}

function describeShapes(tensors: readonly tf.SymbolicTensor[]): string {
  return tensors.map(({ shape }) => `[${shape.slice(1).join(', ')}]`).join(' and ');
}
