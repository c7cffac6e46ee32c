import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { arena, arenaShard, readReplay } from '../../../scripts/entries/agents.js';
import { gameOfReplay, verifyReplay } from '../../../env/index.js';
import { scratch } from '../../scratch.js';
import { cliJson, cliMistake } from '../../scripts/run-cli.js';

const readAll = (folder) =>
  Promise.all(
    readdirSync(folder)
      .sort()
      .map((name) => readReplay(`${folder}/${name}`)),
  );

test.each([
  ['kards greedy random --decks japan,usa,random --games 6', 'greedy'],
  ['boss pretrained honest --games 6', 'pretrained'],
])('arena %s records every game, the same on any workers', { timeout: 180_000 }, async (words, agent) => {
  const path = scratch();
  const result = cliJson(`arena ${words} --json --workers 1 --record ${path('one')}`);
  expect(cliJson(`arena ${words} --json --workers 1`)).toEqual(result);
  cliJson(`arena ${words} --json --workers 2 --record ${path('two')}`);

  const replays = await readAll(path('one'));
  expect(await readAll(path('two'))).toEqual(replays);
  expect(replays.map((replay) => verifyReplay(replay, gameOfReplay(replay)))).toEqual(Array(6).fill(null));
  expect(replays.filter(({ players, winner }) => players[winner] === agent)).toHaveLength(
    result.pairs[0].wins,
  );
  const thinkers = replays.flatMap(({ steps, players }) =>
    steps.flatMap((step) => (step.thought ? players[step.player] : [])),
  );
  expect(thinkers).toContain(agent === 'greedy' ? 'random' : agent);
  expect(cliMistake(`arena ${words} --record ${path('one')}`)).toMatch(/already holds replays/);
});

test('shards record into one folder what the whole arena does, and overwrite nothing', async () => {
  const path = scratch();
  const options = { game: 'boss', agents: ['honest', 'random'], games: 8, workers: 1 };
  const recordShard = (index) => arenaShard({ ...options, record: path('parts') }, { index, count: 2 });
  await arena({ ...options, record: path('whole') });
  await recordShard(2);
  await recordShard(1);
  await expect(recordShard(2)).rejects.toThrow('already exists');
  expect(await readAll(path('parts'))).toEqual(await readAll(path('whole')));
});
