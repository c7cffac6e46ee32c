import { expect, test } from 'vitest';
import { train } from '../../../scripts/entries/agents.js';
import { readCheckpoint } from '../../../agents/checkpoints/checkpoint.js';
import { scratch } from '../../scratch.js';

// In a file of its own, so that no backend has started yet.
test('two runs that begin together each learn what one learns alone', async () => {
  const path = scratch();
  const run = async (name) => {
    await train({
      game: 'boss',
      envs: 16,
      rollout: 256,
      batchSize: 128,
      workers: 1,
      steps: 1024,
      out: path(name),
    });
    return readCheckpoint(path(name)).weights;
  };
  const together = await Promise.all([run('one'), run('other')]);
  const alone = await run('alone');
  expect(together).toEqual([alone, alone]);
});
