import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs';
import { quote, UsageError } from '../../env/core/checks.js';
import { describeThrown } from '../../env/core/describe-thrown.js';
import type { Game } from '../../env/core/game.js';
import { isSameJson } from '../../env/core/json-data.js';
import { featuresAt, flatEncoding } from '../../env/core/lookahead.js';
import { ensureBackend } from '../networks/backend.js';
import { type InputBatch, LegalPairs } from '../networks/inputs.js';
import { NetworkAgent } from '../networks/network-agent.js';
import type { Outputs } from '../networks/network.js';
import { readModelFile, WEIGHTS_FILE } from './model-file.js';

/** The agent that plays a model which `export` wrote. */
export async function loadExport(folder: string, { ruleset }: Game): Promise<NetworkAgent> {
  const json = readModelFile(folder);
  const { env, actions, observation } = json.userDefinedMetadata;
  const { id, encoding } = ruleset;
  if (env !== id)
    throw new UsageError(
      `The model in ${quote(folder)} is for ${quote(env)}, not ${id}. Give one for ${id}.`,
    );
  if (
    !isSameJson(
      actions,
      encoding.actions.map(({ name }) => name),
    )
  )
    throw new UsageError(`The model in ${quote(folder)} has other actions than this game. Export it again.`);

  await ensureBackend();
  const model = await openModel(json as unknown as tf.io.ModelJSON, folder).catch((cause: unknown) => {
    throw new UsageError(`The model in ${quote(folder)} cannot be opened: ${describeThrown(cause)}`, {
      cause,
    });
  });
  const read = (observation === 'lookahead' && encoding.lookahead) || encoding;
  const stateSize = read.observation.length;
  const featureCount = read.actionFeatures?.length ?? 0;
  const size = flatEncoding(read).observation.length;
  const legal = new LegalPairs();

  function evaluate(batch: InputBatch, rows: Int32Array): Outputs<Float32Array> {
    const { owners, actions: listed, places } = legal.list(batch, rows);
    const inputs = new Float32Array(rows.length * size);
    rows.forEach((row, index) =>
      inputs.set(batch.observations.subarray(row * stateSize, (row + 1) * stateSize), index * size),
    );
    places.used.forEach((place, at) => {
      const features = batch.actionFeatures.subarray(place * featureCount, (place + 1) * featureCount);
      inputs.set(features, owners.cells[at] * size + featuresAt(read, listed.cells[at]));
    });
    const [scores, values] = tf.tidy(() =>
      (model.predict(tf.tensor2d(inputs, [rows.length, size])) as tf.Tensor[]).map((output) =>
        output.dataSync<'float32'>(),
      ),
    );
    const logits = Float32Array.from(
      listed.used,
      (action, at) => scores[owners.cells[at] * actions.length + action],
    );
    return { logits, values };
  }
  return new NetworkAgent({ evaluate }, read);
}

async function openModel(json: tf.io.ModelJSON, folder: string): Promise<tf.GraphModel | tf.LayersModel> {
  const weights = new Uint8Array(readFileSync(join(folder, WEIGHTS_FILE))).buffer;
  const specs = tf.io.getWeightSpecs(json.weightsManifest);
  const expected = specs.reduce((bytes, { shape }) => bytes + 4 * tf.util.sizeFromShape(shape), 0);
  if (weights.byteLength !== expected) throw new Error(`${WEIGHTS_FILE} does not have ${expected} bytes.`);
  const source = tf.io.fromMemory(tf.io.getModelArtifactsForJSONSync(json, specs, weights));
  return json.format === 'graph-model' ? tf.loadGraphModel(source) : tf.loadLayersModel(source);
}
