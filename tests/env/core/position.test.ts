import { describe, expect, test } from 'vitest';
import {
  createGame,
  formatReplay,
  gameOfReplay,
  make,
  makeVec,
  parseReplay,
  positionAt,
  positionOf,
  Recorder,
  verifyReplay,
  viewsAt,
} from '../../../env/index.js';

const views = (game) => [game.view(0), game.view(1)];

function playRandomly(game, steps) {
  for (let step = 0; step < steps && !game.over; step++) game.apply(game.seat().randomAction());
  return game;
}

const fight = (rest = {}) => ({ game: 'boss', hands: { player: [2, 2, 1], boss: [0, 1, 4] }, ...rest });

describe.each([
  ['boss', { floor: 7 }, 3],
  ['kards', { decks: ['japan', 'soviet'] }, 20],
  ['kards', { decks: 'expansion' }, 20],
])('a saved position of %s with %j', (name, options, steps) => {
  const source = createGame(name, options);
  const recorder = new Recorder(source);
  source.reset(1);
  const position = JSON.parse(JSON.stringify(positionOf(playRandomly(source, steps))));

  test('starts the same game, whose future follows the new seed', () => {
    const game = createGame(name, { position });
    const ends = [1, 1, 2].map((seed) => {
      game.reset(seed);
      expect(views(game)).toEqual(views(source));
      return views(playRandomly(game, 40));
    });
    expect(ends[1]).toEqual(ends[0]);
    expect(ends[2]).not.toEqual(ends[0]);
  });

  test('is what a replay gives for that step', () => {
    const replay = recorder.replay();
    const game = createGame(name, { position: positionAt(replay, steps - 1) });
    expect(views(game)).toEqual(viewsAt(replay, steps - 1));
    expect(() => positionAt(replay, steps + 1)).toThrow(`The step must be a whole number from 0 to ${steps}`);
    expect(() => positionAt({ ...replay, seed: 2 }, 1)).toThrow('The deal differs.');
  });
});

test("a saved KARDS position draws other cards with another seed, whatever the players' moves", () => {
  const game = createGame('kards', { position: positionOf(createGame('kards', { mulligan: false })) });
  const hands = [1, 2].map((seed) => {
    game.reset(seed);
    for (let phase = 0; phase < 8; phase++) game.apply(0);
    return game.view(0).own.hand;
  });
  expect(hands[0]).not.toEqual(hands[1]);
});

test.each([
  [fight({ moves: ['follow 1 good', 'follow 2 good'] }), fight({ moves: ['follow 1 evil'] })],
  [
    { game: 'kards', turn: 6, seats: [{ hand: 4, hq: 2 }, { hand: 4 }] },
    { game: 'kards', turn: 6, toMove: 1, seats: [{ hand: 4 }, { hand: 4, hq: 2 }] },
  ],
])(
  'games from a list take turns, give the learner the move, and replay without the list (%#)',
  (...position) => {
    const replays = [];
    const { id } = createGame(position[0].game).ruleset;
    const envs = makeVec(id, {
      count: 2,
      position,
      opponent: 'random',
      maxSteps: 4,
      record: (made) => replays.push(made),
    });
    envs.reset({ seed: 3 });
    expect([...envs.players]).toEqual([1, 0]);
    while (replays.length < 3) envs.step(envs.sampleActions());
    for (const replay of replays.map((made) => parseReplay(formatReplay(made)))) {
      expect([replay.resetOptions, 'position' in replay.options]).toEqual([
        { position: position[replay.seed % 2] },
        false,
      ]);
      expect(verifyReplay(replay, gameOfReplay(replay))).toBe(null);
    }
  },
);

test("a seat that is given stays the learner's, and a position of reset is for one game", () => {
  const env = make('BossFight-v0', { seat: 0, opponent: { act: (seat) => seat.legalActions()[0] } });
  const position = fight({ moves: ['follow 1 good'] });
  env.reset({ options: { position } });
  expect([env.view().player, env.view().moves.length]).toEqual([0, 2]);
  position.moves = ['follow 1 evil'];
  env.reset({ options: { position } });
  expect(env.view().claim.type).toBe('evil');
  env.reset();
  expect(env.view().moves).toEqual([]);
});

test('a written fight takes its options, and deals a hand that it leaves out', () => {
  const game = createGame('boss', {
    position: { game: 'boss', options: { floor: 7 }, hands: { player: [1, 0, 0] } },
  });
  expect([game.ruleset.options.floor, game.view(0).handSizes]).toEqual([7, [1, 7]]);
  expect(() => game.reset(1, { hands: {} })).toThrow('has its own hands');
});

test.each([
  ['fight.yaml', 'readPositions, from kards-gym/agents, reads a file.'],
  [[], 'Give 1 to 10000 positions, not 0.'],
  [[fight(), { hands: {} }], 'Position 2: It does not name its game. Add game: boss.'],
  [{ game: 'kards' }, 'It is for the game "kards", not for boss.'],
  [fight({ version: 2 }), 'has format version 2'],
  [fight({ name: 'two\nlines' }), 'name must be one line'],
  [fight({ options: { flor: 7 } }), 'Did you mean "floor"?'],
  [
    [fight({ options: { floor: 7 } }), fight({ options: { floor: 4 } })],
    'Position 2: It needs the option floor to be 4',
  ],
  [fight({ move: [] }), 'Did you mean "moves"?'],
  [fight({ moves: ['folow 1 good'] }), 'Move 1, "folow 1 good", is unknown. Did you mean "follow 1 good"?'],
  [fight({ moves: ['fold'] }), 'Move 1, "fold", cannot be made.'],
  [fight({ hands: {}, moves: ['follow 1 good', 'challenge'] }), 'needs both hands'],
  [
    fight({ hands: { player: [1, 0, 0] }, moves: ['follow 1 good', 'fold'] }),
    'The game is already over there.',
  ],
  [{ game: 'boss', state: '%' }, 'Its state is damaged.'],
  [
    { ...positionOf(createGame('boss', { floor: 7 })), options: {} },
    'It comes from a game with other options',
  ],
])('mistake %# in a position is named', (position, message) => {
  expect(() => createGame('boss', { position })).toThrow(message);
});
