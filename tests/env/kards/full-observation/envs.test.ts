import { expect, test } from 'vitest';
import { loadAgent } from '../../../../agents/load-agent.js';
import { gameToTrain } from '../../../../agents/ppo/new-run.js';
import { ObservationBuffer } from '../../../../env/core/observation-buffer.js';
import { createGame, make, makeVec } from '../../../../env/games.js';
import { arena } from '../../../../evaluation/arena/arena.js';
import { board, CHOICE, deploy, infantry, on, order, does, play } from '../board.js';
import { unit } from '../checks/samples.js';
import { read } from './read.js';

const FULL = { observation: 'full' };
const expectSame = (one, other) => expect(Buffer.compare(one, other)).toBe(0);

test('the size is the same for every card set, and the default observation comes first', () => {
  const env = make('Kards-v0', FULL);
  const [observation, { player }] = env.reset({ seed: 1 });
  const other = make('Kards-v0', { ...FULL, cards: [unit({ keywords: ['covert'] })], decks: 'random' });
  expect(other.observationSpace.shape).toEqual([observation.length]);
  expect(env.observationSpace.contains(observation)).toBe(true);
  expect(new Set(env.observationLayout.map(({ name }) => name)).size).toBe(observation.length);
  expectSame(observation.subarray(0, 1024), env.game.observation(player));
  expect(env.game.ruleset.fingerprint).toBe(createGame('kards').ruleset.fingerprint);
});

test('every row of a vector env is what a single env gives, the last of an episode included', () => {
  const options = { ...FULL, opponent: 'self', decks: 'starters', maxSteps: 25 };
  const envs = makeVec('Kards-v0', { ...options, count: 5 });
  const singles = Array.from({ length: 5 }, () => make('Kards-v0', options));
  const rowIn = (rows, index) =>
    rows.subarray(index * envs.observationSize, (index + 1) * envs.observationSize);
  envs.reset({ seed: 3 });
  singles.forEach((env, index) =>
    expectSame(env.reset({ seed: 3 + index })[0], rowIn(envs.observations, index)),
  );
  for (let step = 1; step <= 25; step++) {
    const actions = envs.sampleActions();
    envs.step(actions);
    const rows = step < 25 ? envs.observations : envs.finalObservations;
    singles.forEach((env, index) => expectSame(env.step(actions[index])[0], rowIn(rows, index)));
  }
});

test('an agent asks its seat for either kind, whatever the env gives', () => {
  const sizes = new Set();
  const opponent = {
    act(seat) {
      const out = new ObservationBuffer(seat.encodingOf('full').observation.length);
      seat.writeFullObservation(out, 0);
      expectSame(out.bytes, seat.observation('full'));
      expectSame(out.bytes, env.game.observation(seat.player, 'full'));
      sizes.add(seat.observation().length);
      return seat.randomAction();
    },
  };
  const env = make('Kards-v0', { opponent, seat: 1 });
  env.reset({ seed: 0 });
  expect([...sizes]).toEqual([1024]);
});

test('a network plays the same game as an opponent, and in an arena, with either kind of env', async () => {
  async function playWith(observation) {
    const holder = make('Kards-v0', { observation });
    const opponent = await loadAgent('pretrained', holder);
    const env = make('Kards-v0', { observation, opponent });
    env.reset({ seed: 2 });
    for (let step = 0; step < 15 && !env.game.over; step++) env.step(env.game.legalActions().at(-1));
    const { pairs } = await arena({
      game: holder,
      agents: [opponent, 'greedy'],
      games: 2,
      seed: 1,
      workers: 1,
    });
    return [env.game.save(), pairs[0].wins];
  }
  expect(await playWith('full')).toEqual(await playWith('default'));
});

test('it follows a BattleEngine, whose cards arrive in the middle of the game', () => {
  const [battle, victim] = board({ enemy: [infantry(5, 6)] });
  const seen = () => read(battle.game.observation(0, 'full'));
  const rowIn = (name) => seen().slot('cards', seen().value(name) - 1);
  expect(seen().value('ownLatest[0].row')).toBe(0);

  play(battle, order(does({ effect: 'gainExtraSlots', amount: 24 })));
  expect(rowIn('ownLatest[0].row')).toMatchObject({ ownDiscards: 1, 'clause[0].effect': 'gainExtraSlots' });
  expect(seen().value('own.extraSlots')).toBe(12);

  const ability = { trigger: 'leavesPlay', target: 'linked', effects: [{ effect: 'putInPlay' }] };
  const jail = on(
    'deployed',
    { ...CHOICE, side: 'enemy' },
    { effect: 'remove' },
    { effect: 'grantAbility', target: 'self', ability },
  );
  deploy(battle, infantry(1, 1, jail));
  battle.choose(victim);
  expect(
    seen()
      .slots('cards')
      .filter((row) => row.enemyRemoved === 1),
  ).toMatchObject([{ attack: 5, defense: 6 }]);
  expect(rowIn('given[0].row')).toMatchObject({ ability: 1, 'clause[0].effect': 'putInPlay' });
});

test('what cannot use it says so', async () => {
  await expect(gameToTrain({ game: make('Kards-v0', FULL) })).rejects.toThrow('chooses its observation');
  expect(() => make('BossFight-v0', FULL)).toThrow('has only the default observation');
  expect(() => make('Kards-v0', { observation: 'ful' })).toThrow('observation must be');
  expect(() => createGame('kards').seat().observation('all')).toThrow('observation must be');
  expect(() => makeVec('Kards-v0', { ...FULL, count: 2 ** 16 })).toThrow('A batch holds at most');
});
