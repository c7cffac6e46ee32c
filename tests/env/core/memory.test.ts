import { expect, test } from 'vitest';
import { arena } from '../../../evaluation/arena/arena.js';
import { createGame, make, makeVec, UsageError } from '../../../env/index.js';

/** Counts its moves in each game, and checks the count against the fight's own list of moves. */
function counter({ batched = false } = {}) {
  const agent = {
    games: 0,
    act(seat) {
      const memory = seat.memory(agent, () => (agent.games++, { moves: 0 }));
      expect(memory.moves++).toBe(seat.view().moves.filter(({ player }) => player === seat.player).length);
      return seat.randomAction();
    },
    actBatch: batched ? (seats) => seats.map(agent.act) : undefined,
  };
  return agent;
}

test.each([false, true])('each game of a vector env has its own memory (batched: %s)', (batched) => {
  const opponent = counter({ batched });
  const envs = makeVec('BossFight-v0', { count: 4, opponent, seat: 1 });
  envs.reset({ seed: 1 });
  let games = envs.count;
  for (let step = 0; step < 40; step++) {
    envs.step(envs.sampleActions());
    games += envs.terminated.reduce((sum, ended) => sum + ended);
  }
  expect(games).toBeGreaterThan(8);
  expect(opponent.games).toBe(games);
});

test('an agent that plays itself in the arena has a memory for each seat', async () => {
  const agent = counter();
  await arena({ game: 'boss', agents: [agent, agent], games: 20 });
  expect(agent.games).toBe(20);
});

test('owners do not share a memory, and a game that is replaced or copied has none', () => {
  const game = createGame('kards');
  const [owner, other] = [{}, {}];
  const recall = (from, by = owner) => from.seat().memory(by, () => 'new');
  const changes = [
    () => game.reset(1),
    () => game.restore(game.save()),
    () => game.copyFrom(game.clone()),
    () => game.clone().resample(0, 1, game),
  ];
  for (const change of changes) {
    game.reset(1);
    game.seat().memory(owner, () => 'old');
    expect([recall(game), recall(game, other), recall(game.clone())]).toEqual(['old', 'new', 'new']);
    change();
    expect(recall(game)).toBe('new');
  }
  expect(() => game.seat().memory(() => ({}), undefined)).toThrow(UsageError);
});

test("a replay's thoughts are those of the agent's memory at each move", () => {
  const memoryOf = (seat) => seat.memory(opponent, () => ({ moves: 0 }));
  const opponent = {
    act: (seat) => (memoryOf(seat).moves++, seat.legalActions()[0]),
    assess: (seat) => ({ policy: new Float32Array(seat.actionCount), value: memoryOf(seat).moves }),
  };
  let replay;
  const env = make('BossFight-v0', { opponent, record: (made) => (replay = made) });
  env.reset({ seed: 1 });
  while (replay === undefined) env.step(env.game.legalActions()[0]);
  const values = replay.steps.filter(({ player }) => player === 1).map(({ thought }) => thought.value);
  expect(values.length).toBeGreaterThan(2);
  expect(values).toEqual(values.map((_, index) => index));
});
