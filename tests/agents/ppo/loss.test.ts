import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { LossTotals, ppoLoss } from '../../../agents/ppo/loss.js';
import { Rollout } from '../../../agents/ppo/rollout.js';
import { selectBackend } from '../../../agents/networks/backend.js';
import { createGame } from '../../../env/games.js';
import { expectClose, randomFloats, samplePositions } from '../networks/fixtures.js';

const WEIGHTS = { clip: 0.2, entropy: 0.3, barrier: 0.1, value: 0.5 };
const games = samplePositions(createGame('boss'), 30);
const rollout = new Rollout(games[0].ruleset.encoding, games.length);
games.forEach((game, row) => {
  const legal = rollout.decisions.add(game.seat());
  rollout.choices[row] = row % legal;
  rollout.logProbabilities[row] = -Math.log(legal);
});
rollout.advantages.set(randomFloats(games.length, 'advantages'));
rollout.returns.set(randomFloats(games.length, 'returns'));
const rows = rollout.decisions.rowsFrom(0);

const column = (length, spread) => tf.tensor2d(randomFloats(length, 'outputs', spread), [length, 1]);

function differentiate(loss, spread) {
  const outputs = [column(rollout.decisions.actionsIn(rows), spread), column(rows.length, 1)];
  const { value, grads } = tf.valueAndGrads((logits, values) => loss({ logits, values }).mul(3))(outputs);
  return [value, ...grads].map((tensor) => tensor.dataSync());
}

function textbookLoss({ logits, values }) {
  const policyLosses = tf
    .split(
      logits.flatten(),
      games.map((game) => game.legal.size),
    )
    .map((own, row) => {
      const logPolicy = tf.logSoftmax(own);
      const ratio = logPolicy.slice(rollout.choices[row], 1).sub(rollout.logProbabilities[row]).exp();
      const clipped = tf.clipByValue(ratio, 1 - WEIGHTS.clip, 1 + WEIGHTS.clip);
      const objective = tf.minimum(ratio.mul(rollout.advantages[row]), clipped.mul(rollout.advantages[row]));
      const entropy = logPolicy.exp().mul(logPolicy).sum().neg();
      return objective.add(entropy.mul(WEIGHTS.entropy)).add(logPolicy.mean().mul(WEIGHTS.barrier)).neg();
    });
  const valueLoss = values
    .flatten()
    .sub(rollout.returns)
    .square()
    .sum()
    .mul(0.5 * WEIGHTS.value);
  return tf.addN(policyLosses).sum().add(valueLoss);
}

beforeAll(() => selectBackend());

test('the loss and its gradient are those of PPO written as tensor ops', () => {
  const totals = new LossTotals();
  const actual = differentiate((outputs) => ppoLoss(outputs, rollout, rows, WEIGHTS, totals), 0.6);
  differentiate(textbookLoss, 0.6).forEach((expected, index) => expectClose(actual[index], expected));
  expect(totals.clipFraction).toBeGreaterThan(5);
  expect(totals.clipFraction).toBeLessThan(25);
});

test('the logits are masked before the softmax, so even huge ones give no NaN', () => {
  const results = differentiate((outputs) => ppoLoss(outputs, rollout, rows, WEIGHTS, new LossTotals()), 1e6);
  for (const cells of results) expect([...cells].every(Number.isFinite)).toBe(true);
});
