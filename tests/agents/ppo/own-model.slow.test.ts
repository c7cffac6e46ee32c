import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { train } from '../../../scripts/entries/agents.js';
import { scratch } from '../../scratch.js';
import { smallModel } from '../networks/fixtures.js';

const SMALL = { game: 'boss', opponent: 'random', envs: 16, rollout: 512, batchSize: 128, workers: 2 };

const TENSORFLOW = pathToFileURL(createRequire(import.meta.url).resolve('@tensorflow/tfjs'));
const CUSTOM_LAYER = `
  import tf from '${TENSORFLOW}';
  class Twice extends tf.layers.Layer {
    static className = 'Twice';
    call = (input) => [input].flat()[0].mul(2);
  }
  tf.serialization.registerClass(Twice);
  export default (_, { observationSize, actionCount }) => {
    const input = tf.input({ shape: [observationSize] });
    const hidden = new Twice({}).apply(tf.layers.dense({ units: 8 }).apply(input));
    return tf.model({ inputs: input, outputs: [actionCount, 1].map((units) => tf.layers.dense({ units }).apply(hidden)) });
  };`;

test("a user's model learns on several workers", async () => {
  const result = await train({ ...SMALL, model: smallModel, steps: 16_384, out: scratch()('run') });
  expect(result.workers).toBe(2);
  expect(result.winRates.random).toBeGreaterThan(0.7);
});

test('a custom layer reaches the workers from a module, and keeps a function on one', async () => {
  const path = scratch({ 'model.mjs': CUSTOM_LAYER });
  const workersFor = async (model, out) =>
    (await train({ ...SMALL, model, steps: 512, out: path(out) })).workers;
  expect(await workersFor(path('model.mjs'), 'module')).toBe(2);
  expect(await workersFor((await import(path('model.mjs'))).default, 'function')).toBe(1);
});
