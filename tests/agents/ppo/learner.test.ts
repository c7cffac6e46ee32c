import { expect, onTestFinished, test } from 'vitest';
import { readCheckpoint } from '../../../agents/checkpoints/checkpoint.js';
import { loadAgent, train } from '../../../scripts/entries/agents.js';
import { estimateAdvantages, Learner, normalizeAdvantages } from '../../../scripts/entries/learning.js';
import { scratch } from '../../scratch.js';
import { expectClose, smallModel } from '../networks/fixtures.js';

const SMALL = { game: 'boss', opponent: 'random', envs: 16, rollout: 512, batchSize: 128 };

async function createLearner(options = {}) {
  const learner = await Learner.create({ ...SMALL, ...options });
  onTestFinished(() => learner.dispose());
  return learner;
}

test("PPO's loop, written with the parts, gives the weights that train gives", async () => {
  const path = scratch();
  await train({ ...SMALL, steps: 512, workers: 1, out: path('train') });
  const learner = await createLearner();
  const rollout = await learner.collect();
  estimateAdvantages(rollout, learner.settings);
  normalizeAdvantages(rollout);
  await learner.update(rollout);
  expectClose(
    readCheckpoint(learner.save(path('parts'))).weights,
    readCheckpoint(path('train')).weights,
    1e-3,
  );
  const saved = await loadAgent(path('parts'), learner.game);
  expect(saved.policy(learner.game.seat())).toEqual(learner.agent.policy(learner.game.seat()));
  expect(() => learner.save(path('parts'))).toThrow('already holds a run');
});

test.each([
  ['the league', { opponent: 'league' }],
  ["a user's model", { model: smallModel }],
  ['KARDS', { game: 'kards', rollout: 288 }],
])('with %s, a kept rollout can be evaluated and learned from', async (_, options) => {
  const learner = await createLearner(options);
  const rollout = await learner.collect();
  await learner.collect(16);
  const { logits, values } = learner.evaluate(rollout);
  expectClose(values, rollout.values);
  expectClose(
    logits.flatMap((row) => [...row]),
    rollout.logits.subarray(0, rollout.inputs.actionStarts[rollout.size]),
  );
  const distanceFromOne = (batch) => batch.values.sub(1).square().sum();
  const first = await learner.update(rollout, distanceFromOne);
  expect(await learner.update(rollout, distanceFromOne)).toBeLessThan(first);
});

test('mistakes are explained', async () => {
  await expect(Learner.create({ game: 'boss', steps: 5 })).rejects.toThrow('Unknown Learner option "steps"');
  const learner = await createLearner();
  const collecting = learner.collect(16);
  await expect(learner.update(collecting)).rejects.toThrow('await learner.collect()');
  await expect(learner.update(await collecting, (batch) => batch.values)).rejects.toThrow(
    'one scalar tensor',
  );
});
