import * as tf from '@tensorflow/tfjs';
import type { Encoding } from '../../env/core/layout.js';
import { inputScales } from '../networks/inputs.js';
import type { LayersArchitecture } from '../networks/architecture.js';
import { LayersModel } from '../networks/layers-model.js';
import type { SerializedModel } from './graph.js';

/** A user's own model, behind a layer that scales a raw observation as training did. */
export async function serializeLayers(
  { topology }: LayersArchitecture,
  weights: Float32Array,
  encoding: Encoding,
): Promise<SerializedModel> {
  const trained = await LayersModel.fromTopology(topology, encoding);
  trained.load(weights);
  const input = tf.input({ name: 'observation', shape: [encoding.observation.length] });
  // With mean 0 and variance 1, batch normalization just scales each column, which no other standard layer does.
  const scaling = tf.layers.batchNormalization({ name: 'observation_scales', epsilon: 0, trainable: false });
  const outputs = trained.layers.apply(scaling.apply(input)) as tf.SymbolicTensor[];
  tf.tidy(() => scaling.setWeights([tf.tensor1d(inputScales(encoding)), ...scaling.getWeights().slice(1)]));

  const model = tf.model({ inputs: input, outputs });
  const { data, specs } = await tf.io.encodeWeights(
    model.weights.map((weight) => ({ name: weight.originalName, tensor: weight.read() })),
  );
  const modelTopology = model.toJSON(null, false) as object;
  trained.dispose();
  scaling.dispose();
  return { format: 'layers-model', modelTopology, weightSpecs: specs, weightData: new Uint8Array(data) };
}
