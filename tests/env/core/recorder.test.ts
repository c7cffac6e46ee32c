import { describe, expect, test } from 'vitest';
import { walkViews } from '../../../env/core/recording/replay.js';
import {
  createGame,
  eventsSeenBy,
  formatReplay,
  gameOfReplay,
  make,
  makeVec,
  parseReplay,
  Recorder,
  verifyReplay,
  viewsAt,
} from '../../../env/index.js';

const SLOW = 60_000;
const bothViews = (game) => JSON.stringify([game.view(0), game.view(1)]);
const verifies = (replay) => expect(verifyReplay(replay, gameOfReplay(replay))).toBeNull();

function play(game, steps = Infinity) {
  const views = [bothViews(game)];
  for (; !game.over && steps > 0; steps--) {
    game.apply(game.seat().randomAction());
    views.push(bothViews(game));
  }
  return views;
}

describe.each([
  ['kards', 'Kards-v0'],
  ['boss', 'BossFight-v0'],
])('%s', { timeout: SLOW }, (name, id) => {
  test('a replay gives back both views at every step, byte for byte, and verifies', () => {
    const game = createGame(name);
    const recorder = new Recorder(game);
    game.reset('a word');
    const views = play(game);
    const replay = parseReplay(formatReplay(recorder.replay()));
    expect(replay).toEqual(recorder.replay());
    expect(views.map((_, position) => JSON.stringify(viewsAt(replay, position)))).toEqual(views);
    expect(replay).toMatchObject({ game: name, env: id, over: true, winner: game.winner });
    verifies(replay);
  });

  test('a playout is recorded', () => {
    const game = createGame(name);
    const recorder = new Recorder(game);
    game.reset(1);
    const actions = game.playout(1);
    expect(recorder.replay().steps).toHaveLength(actions);
  });

  test('an unfinished game resumes, and goes on as it would have', () => {
    const game = createGame(name);
    const recorder = new Recorder(game);
    game.reset(5);
    play(game, 3);
    const saved = parseReplay(formatReplay(recorder.replay({ extra: { hintsUsed: 2 } })));
    expect(saved).toMatchObject({ over: false, extra: { hintsUsed: 2 } });

    const resumed = gameOfReplay(saved);
    const second = new Recorder(resumed);
    second.resume(saved);
    expect(play(resumed)).toEqual(play(game));
    expect(second.replay()).toEqual(recorder.replay());
  });

  test.each(['self', 'random'])(
    'a vector env against %s records each episode, and plays the same',
    (opponent) => {
      const replays = [];
      const options = { count: 3, opponent, seat: 'random', maxSteps: 25 };
      const envs = makeVec(id, { ...options, record: (replay, index) => replays.push([replay, index]) });
      const plain = makeVec(id, options);
      for (const each of [envs, plain]) each.reset({ seed: 1 });
      const ended = [];
      for (let step = 0; step < 50; step++) {
        const actions = plain.sampleActions();
        for (const each of [envs, plain]) each.step(actions);
        for (const at of [0, 1, 2])
          if (plain.terminated[at] | plain.truncated[at]) ended.push([!!plain.terminated[at], at]);
      }
      expect(envs.observations).toEqual(plain.observations);
      expect(ended.length).toBeGreaterThanOrEqual(6);
      expect(replays.map(([replay, index]) => [replay.over, index])).toEqual(ended);
      for (const [replay] of replays) verifies(replay);
    },
  );

  test('a single env records a forfeit, and who had which seat', () => {
    const replays = [];
    const env = make(id, {
      opponent: 'random',
      seat: 1,
      illegalAction: 'lose',
      record: (r) => replays.push(r),
    });
    const [, { actionMask }] = env.reset({ seed: 2 });
    env.step(actionMask.indexOf(0));
    expect(replays).toMatchObject([{ players: ['random', 'learner'], winner: 0, seed: 2, swapSides: true }]);
    expect(replays[0].steps.at(-1)).toMatchObject({ player: 1, action: null });
    expect(replays[0].steps[0].thought.policy.length).toBeGreaterThan(1);
    verifies(replays[0]);
  });

  test('verifying names the first thing that differs', () => {
    const game = createGame(name);
    const recorder = new Recorder(game);
    game.reset(3);
    play(game, 4);
    const check = (change) => {
      const replay = recorder.replay();
      change(replay);
      return verifyReplay(replay, game);
    };
    expect(check((replay) => replay.seed++)).toBe('The deal differs.');
    expect(check((replay) => (replay.steps[1].action = 999))).toMatch(/^Step 2, .* is illegal/);
    expect(check((replay) => replay.steps[2].events.push({}))).toMatch(/^Step 3, .* differently/);
    expect(check((replay) => (replay.steps[3].changes = {}))).toMatch(/^Step 4, .* differently/);
    expect(check((replay) => (replay.over = !replay.over))).toBe('The result differs.');
    expect(check((replay) => replay.fingerprint++)).toMatch(/cards or options/);
    expect(() => check((replay) => (replay.env = 'Other-v3'))).toThrow(/"Other-v3", not of/);
  });

  test('a game that was changed behind the recorder is refused', () => {
    const game = createGame(name);
    const recorder = new Recorder(game);
    expect(() => recorder.replay()).toThrow(/Reset the game first/);
    game.reset(1);
    const start = game.save();
    play(game, 2);
    game.restore(start);
    expect(() => recorder.replay()).toThrow(/cannot be replayed/);
  });
});

test("a replay keeps a face-down unit out of the enemy's views", { timeout: SLOW }, () => {
  const game = createGame('kards', { decks: ['france', 'france'] });
  const recorder = new Recorder(game);
  let views = [];
  for (let seed = 0; seed < 20 && !views.some((both) => both.includes('"faceDown"')); seed++) {
    game.reset(seed);
    views = play(game, 80);
  }
  expect(views.join()).toContain('"faceDown"');
  expect(Array.from(walkViews(recorder.replay()), (both) => JSON.stringify(both))).toEqual(views);
});

test("a fixed deal, an agent's thoughts and each side's events are kept", () => {
  const game = createGame('boss');
  const recorder = new Recorder(game);
  const options = { hands: { player: [1, 2, 0], boss: [0, 0, 2] } };
  game.reset(1, options);
  game.apply(1);
  game.apply(9);
  const policy = Object.assign(Array(11).fill(0), { 9: 0.75, 10: 0.25 });
  const agent = { act: () => 9, assess: (seat) => (seat.random(), { policy, value: 0.123456 }) };
  const before = game.save();
  const replay = recorder.replay({ players: [{ name: 'me' }, { name: 'it', agent }] });

  expect(game.save()).toEqual(before);
  expect(replay.resetOptions).toEqual(options);
  const [follow, challenge] = replay.steps;
  expect(follow.thought).toBeUndefined();
  expect(challenge.thought.value).toBe(0.1235);
  expect(challenge.thought.policy[0]).toEqual({ action: 9, text: 'challenge', probability: 0.75 });
  const cards = { good: 1, evil: 1, neutral: 0 };
  expect([0, 1, 'all'].map((viewer) => eventsSeenBy(follow, viewer)[0].cards)).toEqual([cards, null, cards]);
  expect([0, 1, 'all'].map((viewer) => eventsSeenBy(challenge, viewer)[0].pile)).toEqual([
    cards,
    null,
    cards,
  ]);
  verifies(replay);
});

test.each([
  [{}, ['learner', 'boss']],
  [{ opponent: { act: (seat) => seat.randomAction() } }, ['learner', 'opponent']],
  [{ opponent: 'self' }, ['learner', 'learner']],
])('an env with %j records its players as %j', (options, players) => {
  const replays = [];
  const env = make('BossFight-v0', { ...options, maxSteps: 1, record: (replay) => replays.push(replay) });
  env.reset({ seed: 1 });
  env.step(0);
  expect(replays).toMatchObject([{ players }]);
});

test('record must be a function', () => {
  expect(() => make('BossFight-v0', { record: 'games' })).toThrow(/recordTo\(folder\)/);
});
