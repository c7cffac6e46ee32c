import { expect, test } from 'vitest';
import { readCheckpoint } from '../../../agents/checkpoints/checkpoint.js';
import { resolveSettings } from '../../../agents/checkpoints/settings.js';
import { createEvaluator } from '../../../agents/networks/architecture.js';
import { countWeights } from '../../../agents/networks/network.js';
import { SortedNetwork } from '../../../agents/networks/sorted-network.js';
import { SnapshotMixture } from '../../../agents/ppo/averaging.js';
import { snapshotsToFill } from '../../../agents/ppo/snapshot-schedule.js';
import { createGame } from '../../../env/games.js';
import { train } from '../../../scripts/entries/agents.js';
import { scratch } from '../../scratch.js';
import { batchOf, randomFloats, samplePositions } from '../networks/fixtures.js';

const game = createGame('boss');

test.each([
  [{}, 'sorted', 0.2],
  [{ opponent: ['self'] }, 'sorted', 0.2],
  [{ opponent: 'honest' }, 'cards', 0],
  [{ opponent: 'honest', network: 'sorted' }, 'sorted', 0],
  [{ network: 'cards' }, 'cards', 0],
  [{ model: 'mine.js' }, 'cards', 0],
] as const)('the boss fight with %o trains a %s network with averaging %d', (options, network, averaging) => {
  expect(resolveSettings(options, game.ruleset)).toMatchObject({ network, averaging });
});

test('snapshots are fixed one by one, and all of them before the average is learned', () => {
  const settings = resolveSettings({ averaging: 0.5 });
  const open = [0, 0.15, 0.25, 0.35, 0.49, 0.51].map((at) => snapshotsToFill([0, 1, 2, 3], settings, at));
  expect(open).toEqual([[0, 1, 2, 3], [0, 1, 2, 3], [1, 2, 3], [2, 3], [3], []]);
});

test('in a mixture each snapshot plays its own rows', async () => {
  const { encoding } = game.ruleset;
  const evaluator = await createEvaluator({ network: 'sorted', width: 32 }, encoding);
  const size = countWeights(new SortedNetwork(encoding, 32));
  const snapshots = ['a', 'b'].map((seed) => randomFloats(size, seed, 0.2));
  const batch = batchOf(samplePositions(game, 6));
  const expected = snapshots.flatMap((snapshot, index) => {
    evaluator.load(snapshot);
    return [...evaluator.evaluate(batch, batch.rowsFrom(0).subarray(3 * index, 3 * index + 3)).logits];
  });
  expect([...new SnapshotMixture(evaluator, snapshots).evaluate(batch, batch.rowsFrom(0)).logits]).toEqual(
    expected,
  );
});

test('a run that is stopped while it learns the average ends where an unbroken one does', async () => {
  const path = scratch();
  const sizes = { envs: 32, rollout: 256, batchSize: 128, width: 32, workers: 1 };
  const options = { ...sizes, game, steps: 2048, averaging: 0.5 };
  const stopping = new AbortController();
  const onProgress = ({ steps }) => void (steps >= 1536 && stopping.abort());
  await train({ ...options, out: path('unbroken') });
  await train({ ...options, out: path('broken'), signal: stopping.signal, onProgress });
  const stopped = readCheckpoint(path('broken'));
  await train({ ...options, out: path('broken'), resume: true });
  const [broken, unbroken] = ['broken', 'unbroken'].map((name) => readCheckpoint(path(name)));
  const same = (one, other) => Buffer.from(one.buffer).equals(Buffer.from(other.buffer));
  expect(same(broken.weights, unbroken.weights)).toBe(true);
  expect(same(broken.weights, stopped.weights)).toBe(false);
  expect(same(broken.progress.snapshots.at(-1), stopped.progress.snapshots.at(-1))).toBe(true);
});

test.each(['self', 'league'])('against %s, the latest policy plays until PPO stops', async (opponent) => {
  // With one minibatch for each rollout, the policy that learns is the very one that played.
  const sizes = { envs: 32, rollout: 128, batchSize: 128, width: 32, workers: 1 };
  const divergences = [];
  const onProgress = ({ kl }) => void divergences.push(kl);
  await train({ ...sizes, game, opponent, steps: 1536, out: scratch()('run'), onProgress });
  expect(divergences).toHaveLength(12);
  expect(Math.max(...divergences)).toBeLessThan(1e-6);
});

/** With one minibatch for each rollout, PPO's policy loss is about 0, and a cross-entropy is far above it. */
async function phasesOf(options) {
  const sizes = { envs: 32, rollout: 128, batchSize: 128, width: 32, workers: 1, averaging: 0.45 };
  const phases = [];
  const onProgress = ({ policyLoss }) => void phases.push(policyLoss > 0.2 ? 'average' : 'ppo');
  await train({ ...sizes, game, onProgress, ...options });
  return phases;
}

test('a run ends by learning the average, and so does each budget that is added to it', async () => {
  const out = scratch()('run');
  expect(await phasesOf({ out, steps: 1280 })).toEqual([
    ...Array(6).fill('ppo'),
    ...Array(4).fill('average'),
  ]);
  const before = readCheckpoint(out).progress.snapshots;
  expect(await phasesOf({ out, steps: 1664, resume: true })).toEqual(['ppo', 'ppo', 'average']);
  const { record, progress } = readCheckpoint(out);
  expect(record.extendedAt.steps).toBe(1280);
  progress.snapshots.forEach((snapshot, index) => expect(snapshot[0]).not.toBe(before[index][0]));
  expect(await phasesOf({ out, steps: 1664, resume: true })).toEqual([]);
});
