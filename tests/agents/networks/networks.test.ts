import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { selectBackend } from '../../../agents/networks/backend.js';
import { createNetwork } from '../../../agents/networks/architecture.js';
import { DirectEvaluator } from '../../../agents/networks/direct-evaluator.js';
import { LayersModel } from '../../../agents/networks/layers-model.js';
import { KernelModel } from '../../../agents/networks/model.js';
import { countWeights } from '../../../agents/networks/network.js';
import { NetworkAgent } from '../../../agents/networks/network-agent.js';
import { createGame } from '../../../env/games.js';
import { batchOf, denseOps, expectClose, randomFloats, samplePositions, smallModel } from './fixtures.js';

beforeAll(() => selectBackend());

const someLoss = ({ logits, values }) =>
  logits
    .mul(tf.tensor2d(randomFloats(logits.size, 'loss'), logits.shape))
    .sum()
    .add(values.square().sum());

describe.each([
  ['kards', 'lookahead'],
  ['kards', 'cards'],
  ['kards', 'flat'],
  ['boss', 'cards'],
  ['boss', 'sorted'],
  ['boss', 'flat'],
] as const)('in %s, the %s network', (name, design) => {
  const games = samplePositions(createGame(name), 24);
  const { encoding } = games[0].ruleset;
  const rows = Int32Array.of(20, 3, 4, 11, 17, 23, 9);
  const network = createNetwork({ network: design, width: 64 }, encoding);
  const batch = batchOf(games, network.encoding);
  const weights = randomFloats(countWeights(network), 'weights', 0.2);
  const evaluator = new DirectEvaluator(network);
  evaluator.load(weights);
  const agent = new NetworkAgent(evaluator, encoding);

  test('plays with the outputs and learns with the gradients of plain TensorFlow.js', () => {
    let at = 0;
    const names = Object.keys(network.shapes);
    const tensors = Object.values(network.shapes).map(({ rows, width }) =>
      tf.tensor2d(weights.slice(at, (at += rows * width)), [rows, width]),
    );
    const plain = () =>
      network.forward(denseOps, Object.fromEntries(names.map((key, i) => [key, tensors[i]])), batch, rows);
    const model = new KernelModel(network);
    model.load(weights);
    for (const output of ['logits', 'values'] as const) {
      expectClose(evaluator.evaluate(batch, rows)[output], plain()[output].dataSync());
      expectClose(model.forward(batch, rows)[output].dataSync(), plain()[output].dataSync());
    }

    const gradient = new Float32Array(weights.length);
    model.differentiate(() => someLoss(model.forward(batch, rows)), gradient);
    const expected = tf.grads(() => someLoss(plain()))(tensors.filter(({ size }) => size > 0));
    expectClose(
      gradient,
      expected.flatMap((tensor) => [...tensor.dataSync()]),
    );
  });

  test('never drops the mask: its policy is spread over exactly the listed legal actions', () => {
    for (const [row, game] of games.entries()) {
      const policy = [...agent.policy(game.seat())];
      const listed = [...batch.actions.subarray(batch.actionStarts[row], batch.actionStarts[row + 1])];
      expect([...policy.keys()].filter((action) => policy[action] > 0)).toEqual(listed);
      const isLeftOut = (action) => design === 'lookahead' && !listed.includes(action);
      expect(listed).toEqual(game.legalActions().filter((action) => !isLeftOut(action)));
      expect(policy.reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 9);
    }
  });

  test('acts alike one seat at a time and in a batch of any size', () => {
    const many = Array.from({ length: 300 }, (_, index) => games[index % games.length]);
    const alone = many.map((game) => agent.act(game.clone().seat()));
    expect(agent.actBatch(many.map((game) => game.clone().seat()))).toEqual(alone);
    expect(agent.actBatch([])).toEqual([]);
  });

  test('gives identical output when the hidden cards are redrawn', () => {
    for (const game of games)
      expect(agent.assess(game.seat().resample(5).seat())).toEqual(agent.assess(game.seat()));
  });

  test('samples its policy', () => {
    const game = games.find((position) => position.legal.size > 3)!.clone();
    const shares = new Float64Array(game.actionCount);
    for (let draw = 0; draw < 4000; draw++) shares[agent.act(game.seat())] += 1 / 4000;
    expectClose(shares, agent.policy(game.seat()), 0.1);
  });

  test('refuses a seat that has no move', () => {
    const game = games[0].clone();
    game.playout(1);
    expect(() => agent.act(game.seat())).toThrow('no move');
  });
});

test('the card network tells every observed value and every legal action apart', () => {
  const games = samplePositions(createGame('kards'), 12);
  const { encoding } = games[0].ruleset;
  const network = createNetwork({ network: 'cards', width: 64 }, encoding);
  const evaluator = new DirectEvaluator(network);
  evaluator.load(randomFloats(countWeights(network), 'weights', 0.2));
  const batch = batchOf([games[11]]);
  const evaluate = () => evaluator.evaluate(batch, Int32Array.of(0)).values.slice();
  const before = evaluate();
  const { observations } = batch;
  expect(observations).toEqual(games[11].observation(games[11].player));
  for (const position of [...observations.keys()].filter((at) => observations[at] !== 0)) {
    observations[position]++;
    expect(evaluate()).not.toEqual(before);
    observations[position]--;
  }
  const { logits } = evaluator.evaluate(batch, Int32Array.of(0));
  expect(new Set(logits).size).toBe(games[11].legal.size);
});

test('a layer in tensor ops, between two kernels, gets its gradient from TensorFlow.js', () => {
  const shape = (rows, width) => ({ rows, width, deviation: 1 });
  const network = {
    shapes: {
      input: shape(4, 32),
      first: shape(32, 32),
      gain: shape(1, 32),
      head: shape(1, 32),
      bias: shape(1, 1),
    },
    hiddenLayers: 0,
    usesTensorOps: true,
    forward(ops, { input, first, gain, head, bias }) {
      const hidden = ops.tensorLayer(({ tanh }, x, g) => tanh(x).mul(g), ops.product(input, first), gain);
      const values = ops.scores(hidden, head, bias);
      return { logits: values, values };
    },
  };
  const weights = randomFloats(countWeights(network), 'weights', 0.3);
  const model = new KernelModel(network);
  model.load(weights);
  const gradient = new Float32Array(weights.length);
  model.differentiate(() => model.forward().values.sum(), gradient);

  const sumAfter = (at, change) => {
    model.load(weights.with(at, weights[at] + change));
    return model.evaluate().values.reduce((sum, value) => sum + value);
  };
  const places = [5, 200, 4 * 32 + 32 * 32 + 3];
  const slopes = places.map((at) => (sumAfter(at, 0.01) - sumAfter(at, -0.01)) / 0.02);
  expectClose(
    places.map((at) => gradient[at]),
    slopes,
    0.01,
  );
});

test("a user's model sees the scaled observation, and is read at the legal actions", async () => {
  const [game] = samplePositions(createGame('kards'), 6).slice(-1);
  const { encoding } = game.ruleset;
  const { design, weights } = await LayersModel.build(smallModel, encoding);
  const model = await LayersModel.fromTopology(design.topology, encoding);
  model.load(weights);
  const input = tf
    .tensor2d([[...game.observation(game.player)]])
    .div(encoding.observation.map(({ scale }) => scale));
  const [logits, values] = (smallModel(tf, game).predict(input) as tf.Tensor[]).map((output) =>
    output.dataSync(),
  );

  const outputs = model.evaluate(batchOf([game]), Int32Array.of(0));
  expectClose(
    outputs.logits,
    game.legalActions().map((action) => logits[action]),
  );
  expectClose(outputs.values, values);
});
