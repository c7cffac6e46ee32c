import { describe, expect, test } from 'vitest';
import { makePuzzles } from '../../../benchmarks/play/puzzles.js';
import { Recorder } from '../../../env/core/recording/recorder.js';
import { BattleEngine, createGame, UsageError } from '../../../env/index.js';
import { analyzeGame, analyzePosition } from '../../../scripts/entries/agents.js';

const QUICK = { samples: 4, workers: 1 };

function midGame(name, steps, options = {}) {
  const game = createGame(name, options);
  const bot = game.ruleset.bots[game.ruleset.defaultOpponent];
  game.reset(3);
  for (let step = 0; step < steps; step++) game.apply(bot.act(game.seat()));
  return game;
}

const fight = (position) => createGame('boss', { position: { game: 'boss', ...position } });

describe('a position', () => {
  test.each([
    ['kards', 25, {}],
    ['kards', 25, { decks: 'expansion' }],
    ['boss', 2, {}],
  ])('of %s has every legal move ranked, whatever the hidden cards are', async (name, steps, options) => {
    const game = midGame(name, steps, options);
    const before = game.save();
    const analysis = await analyzePosition(game, QUICK);
    const { moves, line } = analysis;
    expect(game.save()).toEqual(before);
    expect(moves.map(({ action }) => action).sort((a, b) => a - b)).toEqual(game.legalActions());
    const chances = moves.map(({ winChance }) => winChance);
    expect(chances).toEqual(chances.toSorted((a, b) => b - a));
    expect(line[0]).toEqual({ action: moves[0].action, text: game.describe(moves[0].action) });

    const other = game.resample(game.player, 12345);
    expect(other.view(1 - game.player)).not.toEqual(game.view(1 - game.player));
    expect(await analyzePosition(other, QUICK)).toEqual(analysis);
  });

  test('with a sure win has a line that wins, and ending the turn is not sure', async () => {
    for (const puzzle of makePuzzles(createGame('kards', { decks: 'starters' }), 3)) {
      const { moves, line, winChance, player } = await analyzePosition(puzzle, { ...QUICK, samples: 1 });
      expect([winChance, moves[0].isSureWin]).toEqual([1, true]);
      expect(moves.find(({ text }) => text === 'end the turn').winChance).toBeLessThan(1);
      for (const { action } of line) puzzle.apply(action);
      expect(puzzle.winner).toBe(player);
    }
  });

  test('of the boss fight is judged by what the claims say of the hand', async () => {
    // Few hands can follow these claims honestly. But a boss that had none of them would rarely make the claims.
    const options = { handSize: 3, copies: 6, roundLimit: 1 };
    const game = fight({ options, hands: { player: [0, 2, 1] }, moves: ['follow 1 good', 'follow 2 good'] });
    const samples = Array.from({ length: 200 }, (_, seed) => game.resample(0, seed));
    const isWon = (sample) => (
      sample.apply(game.legalActions().find((a) => game.describe(a) === 'challenge')),
      sample.winner === 0
    );
    const blindChance = samples.filter(isWon).length / samples.length;
    const { moves } = await analyzePosition(game, { samples: 256, workers: 1 });
    expect(moves.find(({ text }) => text === 'challenge').winChance).toBeLessThan(blindChance - 0.05);
  });

  test('gives its best answer so far when it is stopped, and keeps to a time limit', async () => {
    const game = midGame('kards', 25);
    const stopped = await analyzePosition(game, { seconds: 3600, workers: 1, signal: AbortSignal.abort() });
    expect(stopped).toMatchObject({ stopped: true, moves: { length: game.legal.size }, line: { length: 1 } });
    const fractions = [];
    const timed = await analyzePosition(game, {
      seconds: 0.05,
      workers: 1,
      onProgress: (done) => fractions.push(done),
    });
    expect(timed.stopped).toBe(false);
    expect(fractions.at(-1)).toBe(1);
    expect(Math.min(...fractions.slice(1).map((done, at) => done - fractions[at]))).toBeGreaterThan(-1e-9);
  });

  test('may be that of a battle', async () => {
    const battle = new BattleEngine({ seed: 1 });
    const { moves } = await analyzePosition(battle, { samples: 1 });
    expect(moves).toHaveLength(battle.game.legal.size);
  });

  test.each([
    [{ seconds: 0 }, 'above 0'],
    [{ samples: 1.5 }, 'whole number'],
    [{ sample: 1 }, 'Did you mean "samples"?'],
    [{ network: 'random', workers: 1 }, 'cannot value a position'],
  ])('refuses %j', async (options, reason) => {
    const error = await analyzePosition(midGame('boss', 0), options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain(reason);
  });
});

describe('a game', () => {
  function record(game, play) {
    const recorder = new Recorder(game);
    game.reset(5);
    play(game);
    return recorder.replay();
  }

  test("has each side's start, costs and luck add up to its result", async () => {
    const replay = record(createGame('boss'), (game) => {
      while (!game.over) game.apply(game.seat().randomAction());
    });
    const { sides, moves, worst, winner } = await analyzeGame(replay, { samples: 32, workers: 1 });
    expect(moves.map(({ played }) => played.action)).toEqual(replay.steps.map(({ action }) => action));
    sides.forEach(({ startChance, ownCost, enemyCost, luck }, player) =>
      expect(startChance - ownCost + enemyCost + luck).toBeCloseTo(+(winner === player)),
    );
    const costs = worst.map((step) => moves[step].cost);
    expect(costs.length).toBeGreaterThan(0);
    expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  });

  test('has a turn that was thrown away as its worst move, and a forfeit left out', async () => {
    let blunder;
    const replay = record(createGame('kards', { mulligan: false }), (game) => {
      for (blunder = 0; game.view(0).turn < 4; blunder++)
        game.apply(game.ruleset.bots.greedy.act(game.seat()));
      game.apply(0);
      game.forfeit();
    });
    const { worst, moves } = await analyzeGame(replay, { samples: 8, workers: 1 });
    expect(worst[0]).toBe(blunder);
    expect(moves).toHaveLength(blunder + 1);
    expect(moves[blunder].best.text).not.toBe('end the turn');
  });

  test('with no moves has nothing to rate', async () => {
    expect(
      await analyzeGame(
        record(createGame('boss'), () => {}),
        QUICK,
      ),
    ).toMatchObject({ moves: [], worst: [] });
  });
});
