import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { deriveSeed } from '../../../runtime/derive-seed.js';
import { arena } from '../../../scripts/entries/agents.js';
import { createGame, UsageError } from '../../../env/index.js';
import { scratch } from '../../scratch.js';

const duel = { game: 'boss', agents: ['honest', 'random'], games: 200, workers: 1 };

test('the counts are those of playing each deal from both seats by hand', async () => {
  const game = createGame('boss', { floor: 7 });
  const { honest, random } = game.ruleset.bots;
  const wins = [0, 1].map((seat) => {
    let won = 0;
    for (let deal = 0; deal < 450; deal++) {
      game.reset(deriveSeed(3, 'arena') + deal);
      while (!game.over) game.apply((game.player === seat ? honest : random).act(game.seat()));
      won += +(game.winner === seat);
    }
    return won;
  });
  const { pairs, standings } = await arena({ ...duel, game, games: 900, seed: 3 });
  const total = wins[0] + wins[1];
  expect(pairs).toMatchObject([
    { agents: duel.agents, games: 900, wins: total, draws: 0, losses: 900 - total },
  ]);
  expect(pairs[0].seats).toMatchObject(wins.map((won) => ({ games: 450, wins: won })));
  expect(standings).toMatchObject([
    { agent: 'honest', wins: total },
    { agent: 'random', losses: total },
  ]);
});

test('an agent against itself wins exactly half', async () => {
  expect((await arena({ ...duel, agents: ['random', 'random'] })).pairs[0].winRate).toBe(0.5);
});

test('each pair of a round robin does as it would alone', async () => {
  const eager = { act: (seat) => seat.legalActions()[0] };
  const { pairs, standings } = await arena({ ...duel, agents: ['honest', eager, 'random'] });
  expect(pairs.map((pair) => pair.agents.join())).toEqual([
    'honest,agent 2',
    'honest,random',
    'agent 2,random',
  ]);
  expect(pairs[1]).toEqual((await arena(duel)).pairs[0]);
  expect(standings.map((standing) => standing.games)).toEqual([400, 400, 400]);
});

test('the seed decides the deals, and an odd number of games rounds up', async () => {
  const result = await arena({ ...duel, games: 999, seed: 'a' });
  expect(result.pairs[0].games).toBe(1000);
  expect(await arena({ ...duel, games: 999, seed: 'a' })).toEqual(result);
  expect((await arena({ ...duel, games: 999, seed: 'b' })).pairs).not.toEqual(result.pairs);
});

test('actBatch is used where offered, and changes no result', async () => {
  const sizes = [];
  const act = (seat) => seat.randomAction();
  const batched = {
    act: () => expect.unreachable(),
    actBatch: (seats) => (sizes.push(seats.length), seats.map(act)),
  };
  const result = await arena({ ...duel, games: 2000, agents: [batched, 'honest'] });
  expect(result).toEqual(await arena({ ...duel, games: 2000, agents: [{ act }, 'honest'] }));
  expect(Math.max(...sizes)).toBeGreaterThan(32);
});

test('progress rises to the whole', async () => {
  const played = [];
  await arena({ ...duel, workers: 2, onProgress: (progress) => played.push(progress.played) });
  expect(played).toEqual(played.toSorted((one, other) => one - other));
  expect(played.at(-1)).toBe(200);
});

describe('with several workers', () => {
  /** Plays at random, but runs `inWorker` first in other threads. The calling thread waits until one has. */
  function agentThatWaits(inWorker = '') {
    return scratch({
      'agent.mjs': `
        import { readdirSync, writeFileSync } from 'node:fs';
        import { isMainThread, threadId } from 'node:worker_threads';
        const folder = new URL('.', import.meta.url);
        let met = false;
        export default { act(seat) {
          if (!met && !isMainThread) { writeFileSync(new URL('thread-' + threadId, folder), ''); ${inWorker} }
          while (!met && readdirSync(folder).length < 2) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
          met = true;
          return seat.randomAction();
        } };`,
    });
  }

  test.each(['boss', 'kards'])('the result of %s is that of one worker', async (game) => {
    const path = agentThatWaits();
    const options = {
      game,
      agents: [path('agent.mjs'), 'random', 'random'],
      games: game === 'boss' ? 201 : 41,
      ...(game === 'kards' && {
        variant: [{ ...createGame(game).ruleset.table.card('panzer-ii').definition, attack: 9 }],
      }),
    };
    const shared = await arena({ ...options, workers: 3 });
    expect(readdirSync(path()).length).toBeGreaterThan(1);
    expect(shared).toEqual(await arena({ ...options, workers: 1 }));
  });

  test('an agent that is an object stays on the calling thread', async () => {
    const agents = [{ act: (seat) => seat.randomAction() }, 'honest'];
    expect(await arena({ ...duel, agents, workers: 2 })).toEqual(await arena({ ...duel, agents }));
  });

  test("another thread's illegal move is a UsageError, and ends an arena that would take hours", async () => {
    const agents = ['random', agentThatWaits('return 99;')('agent.mjs')];
    const failure = arena({ ...duel, agents, games: 1e9, workers: 2 });
    await expect(failure).rejects.toThrow(UsageError);
    await expect(failure).rejects.toThrow(/agent\.mjs" made an illegal move/);
  });

  test('a thread that dies is an error, not a hang', async () => {
    const agents = ['random', agentThatWaits('process.exit(7);')('agent.mjs')];
    await expect(arena({ ...duel, agents, games: 1e9, workers: 2 })).rejects.toThrow(
      /stopped early, with exit code 7/,
    );
  });
});

test.each([
  [{ agents: ['honest', { act: () => 10 }] }, /"agent 2" made an illegal move\. Action 10/],
  [{ agents: ['honest', { act: async () => 0 }] }, /may not be async/],
  [{ agents: ['honest', { act: () => 0, actBatch: () => [] }] }, /"agent 2" made an illegal move.*undefined/],
  [{ agents: [{ act: () => [][0].x }, 'honest'] }, /"agent 1" failed: TypeError.*arena\.test\.ts:\d+/],
  [{ agents: ['honest'] }, /2 to 64 agents/],
  [{ agents: ['honest', {}] }, /Agent 2 must be/],
  [{ agents: ['honest', 'randm'], workers: 2 }, /Did you mean "random"/],
  [{ games: 0 }, /games must be/],
  [{ workers: 0 }, /workers must be/],
  [{ seed: -1 }, /seed must be/],
  [{ gmes: 10 }, /Did you mean "games"/],
  [{ game: 'chess' }, /Unknown game/],
])('%j is refused', async (options, message) => {
  const failure = arena({ ...duel, ...options });
  await expect(failure).rejects.toThrow(UsageError);
  await expect(failure).rejects.toThrow(message);
});

test('a result states the version and the options', async () => {
  expect(
    await arena({ ...duel, game: createGame('boss', { floor: 7, roundLimit: 2 }), games: 2 }),
  ).toMatchObject({
    version: JSON.parse(readFileSync('package.json', 'utf8')).version,
    options: { floor: 7, handSize: 7, copies: 7, roundLimit: 2 },
  });
});

test('progress is reported between the moves of a slow agent', async () => {
  let moves = 0;
  const slow = {
    act: (seat) => (
      moves++,
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30),
      seat.randomAction()
    ),
  };
  const onProgress = () => {
    if (moves > 0) throw new Error(`Reported after ${moves} moves`);
  };
  await expect(arena({ ...duel, agents: [slow, 'random'], games: 4000, onProgress })).rejects.toThrow(
    /after [1-3] moves/,
  );
});
