import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { resolveSettings } from '../../../agents/checkpoints/settings.js';
import { selectBackend } from '../../../agents/networks/backend.js';
import { createEvaluator, createNetwork } from '../../../agents/networks/architecture.js';
import { KernelModel } from '../../../agents/networks/model.js';
import { countWeights } from '../../../agents/networks/network.js';
import { fusedPpoLoss } from '../../../agents/ppo/fused-loss.js';
import { Minibatch } from '../../../agents/ppo/minibatch.js';
import { Ppo, ppoLoss } from '../../../agents/ppo/ppo.js';
import { Rollout } from '../../../agents/ppo/rollout.js';
import { createSharedMemory, WorkerGroup } from '../../../agents/ppo/worker-group.js';
import { createGame } from '../../../env/games.js';
import { expectClose, randomFloats, samplePositions } from '../networks/fixtures.js';

const COEFFICIENTS = { clip: 0.2, entropy: 0.3, barrier: 0.1, imitation: 0.4, value: 0.5 };
const games = samplePositions(createGame('kards'), 30);
const rollout = new Rollout(games, 1, undefined, games[0].ruleset.encoding.lookahead);
games.forEach((game, row) => {
  const legal = rollout.inputs.add(game.seat());
  rollout.choices[row] = row % legal;
  rollout.logProbabilities[row] = -Math.log(legal);
});
rollout.advantages.set(randomFloats(games.length, 'advantages'));
rollout.returns.set(randomFloats(games.length, 'returns'));
const rows = rollout.inputs.rowsFrom(0).filter((row) => row % 7 !== 0);

const column = (length, spread) => tf.tensor2d(randomFloats(length, 'outputs', spread), [length, 1]);

function differentiate(loss, spread) {
  let result;
  const { value, grads } = tf.valueAndGrads((logits, values) => {
    result = loss(new Minibatch(rollout, rows, { logits, values }), COEFFICIENTS);
    return result.loss.mul(3);
  })([column(rollout.inputs.actionsIn(rows), spread), column(rows.length, 1)]);
  return { ...result, arrays: [value, ...grads].map((tensor) => tensor.dataSync()) };
}

beforeAll(() => selectBackend('wasm'));

test('the fused loss has the value, the gradient and the log of the one in tensor ops', () => {
  const [fused, plain] = [fusedPpoLoss, ppoLoss].map((loss) => differentiate(loss, 0.6));
  plain.arrays.forEach((expected, index) => expectClose(fused.arrays[index], expected));
  for (const name in plain.losses) expect(fused.losses[name]).toBeCloseTo(plain.losses[name], 3);
  expect(fused.losses.clipFraction).toBeGreaterThan(5);
  expect(fused.losses.clipFraction).toBeLessThan(20);
});

test('huge logits give no NaN', () => {
  for (const cells of differentiate(fusedPpoLoss, 1e6).arrays)
    expect(cells.every(Number.isFinite)).toBe(true);
});

/** How far one iteration with this loss moves the policy. */
async function klAfterTraining(loss) {
  const game = createGame('boss');
  const settings = resolveSettings({ envs: 16, rollout: 256, batchSize: 128, epochs: 6, width: 32 });
  const network = createNetwork(settings, game.ruleset.encoding);
  const memory = createSharedMemory(countWeights(network), 1, 0);
  memory.weights.set(randomFloats(memory.weights.length, 'weights', 0.2));
  const [model, policy] = [new KernelModel(network), await createEvaluator(settings, game.ruleset.encoding)];
  policy.load(memory.weights);
  const workers = new WorkerGroup(memory, { index: 0, count: 1 });
  const opponents = [{ agent: null, share: 1 }];
  const ppo = new Ppo(settings, { game, envCount: 16, opponents, model, policy, loss, workers });
  ppo.envs.reset({ seed: 0 });
  const { losses, samples } = await ppo.iterate({
    stepsPerEnv: 16,
    fraction: 0,
    stepsSoFar: 0,
    updatesSoFar: 0,
  });
  model.dispose();
  return losses.kl / samples;
}

test('a loss written in tensor ops trains: a KL penalty holds the policy back', async () => {
  function withKlPenalty(batch, coefficients) {
    const { loss, losses } = ppoLoss(batch, coefficients);
    const { logPolicy, oldLogPolicy } = batch;
    return { loss: loss.add(oldLogPolicy.exp().mul(oldLogPolicy.sub(logPolicy)).sum().mul(100)), losses };
  }
  const free = await klAfterTraining(undefined);
  expect((await klAfterTraining(ppoLoss)) / free).toBeCloseTo(1, 1);
  expect(await klAfterTraining(withKlPenalty)).toBeLessThan(free / 3);
});
