import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { resolveSettings } from '../../../agents/checkpoints/settings.js';
import { criticEncoding, CriticSeat } from '../../../agents/equilibrium/critic.js';
import { criticSlopes, policySlopes } from '../../../agents/equilibrium/learner.js';
import { SelfPlay } from '../../../agents/equilibrium/self-play.js';
import { selectBackend } from '../../../agents/networks/backend.js';
import { InputBatch } from '../../../agents/networks/inputs.js';
import { createGame } from '../../../env/index.js';

const game = createGame('boss');

/** A logit that depends on the action alone. */
const outputsFor = (batch, rows) => ({
  logits: Float32Array.from(
    batch.actions.subarray(batch.actionStarts[rows[0]], batch.actionStarts[rows.at(-1) + 1]),
    Math.sin,
  ),
  values: new Float32Array(rows.length),
});
const zerosLike = ({ logits, values }) => ({ logits: logits.map(() => 0), values: values.map(() => 0) });

function played(envs, steps) {
  const play = new SelfPlay(game, envs, steps);
  play.envs.reset({ seed: 1 });
  play.beginIteration();
  play.collect({ evaluate: outputsFor }, steps);
  const estimates = { advantages: play.probabilities.map(() => 0), returns: play.rewards.map(() => 0) };
  return { play, estimates, outputs: outputsFor(play.inputs, play.inputs.rowsFrom(0)) };
}

test("the critic sees the other side's hand and its bluff", () => {
  game.reset(0, { hands: { player: [1, 4, 0], boss: [2, 0, 3] } });
  game.apply(1);
  const batch = new InputBatch(criticEncoding(game.ruleset.encoding));
  batch.add(new CriticSeat(game, 1));
  expect([...batch.observations.subarray(0, 72)]).toEqual([...game.observation(1), 0, 3, 0, 1, 1, 1, 0, 0]);
});

test("the critic's target is the reward at the end of a fight, and else the next mover's value", () => {
  const { play, estimates, outputs } = played(8, 30);
  const critic = { ...zerosLike(outputs), values: outputs.values.map(() => 0.25) };
  const slopes = zerosLike(outputs);
  criticSlopes(play, 0, critic, slopes, estimates);
  const targets = Array.from({ length: play.size }, (_, row) => 0.25 - slopes.values[row]);
  // A fight's last move is a challenge or a fold, which wins only at the round limit.
  expect(targets).toEqual(expect.arrayContaining([-1, -0.25, 0.25]));
  targets.forEach((target, row) =>
    expect(target).toBe(play.rewards[row] || (play.movers[row] === play.movers[row + 8] ? 0.25 : -0.25)),
  );
});

test("the policy's slopes are the gradient of its objective", async () => {
  await selectBackend('wasm');
  const { play, estimates, outputs } = played(2, 6);
  estimates.advantages.forEach((_, at) => (estimates.advantages[at] = Math.cos(at)));
  const slopes = zerosLike(outputs);
  policySlopes(play, estimates, { entropy: 0.3, barrier: 0.1 }, outputs, slopes);
  expect(new Set(play.weights.subarray(0, play.size)).size).toBeGreaterThan(3);
  for (let row = 0; row < play.size; row++) {
    const ofRow = (cells) => cells.slice(play.inputs.actionStarts[row], play.inputs.actionStarts[row + 1]);
    const loss = (logits) => {
      const logPolicy = logits.sub(logits.exp().sum().log());
      const gain = logPolicy.exp().mul(tf.sub(ofRow(estimates.advantages), logPolicy.mul(0.3)));
      return gain.sum().add(logPolicy.mean().mul(0.1)).mul(-play.weights[row]);
    };
    const expected = tf
      .grad(loss)(tf.tensor1d(ofRow(outputs.logits)))
      .dataSync();
    ofRow(slopes.logits).forEach((slope, at) => expect(slope).toBeCloseTo(expected[at], 4));
  }
});

test('the boss fight learns an equilibrium, unless an option needs PPO', () => {
  const algorithmOf = (options, { ruleset } = game) => resolveSettings(options, ruleset).algorithm;
  for (const options of [{}, { opponent: ['self'] }, { width: 32 }, resolveSettings({}, game.ruleset)]) {
    expect(algorithmOf(options)).toBe('equilibrium');
  }
  for (const options of [{ opponent: 'league' }, { clip: 0.1 }, { maxSteps: 5 }, { reward: () => 0 }]) {
    expect(algorithmOf(options)).toBe('ppo');
    expect(() => algorithmOf({ ...options, algorithm: 'equilibrium' })).toThrow('is for the algorithm "ppo"');
  }
  expect(algorithmOf({}, createGame('kards'))).toBe('ppo');
  expect(() => algorithmOf({ algorithm: 'equilibrium' }, createGame('kards'))).toThrow('boss fight only');
});
