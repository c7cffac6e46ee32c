import { cpSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Playout } from '../../../agents/search/playout.js';
import { arena, ismcts, loadAgent } from '../../../scripts/entries/agents.js';
import { Header } from '../../../env/core/header.js';
import { createGame, UsageError } from '../../../env/index.js';
import { scratch } from '../../scratch.js';
import { PathGame } from './path-game.js';

const [WIN, LOSS] = [{ winner: 0 }, { winner: 1 }] as const;
const kards = () => createGame('kards', { decks: 'starters' });

/** The first moves that the search makes over several deals. */
function firstMoves(rule, options = {}) {
  const game = new PathGame(rule);
  const agent = ismcts(options);
  const moves = Array.from({ length: 12 }, (_, seed) => {
    game.reset(seed);
    return agent.act(game.seat());
  });
  return [...new Set(moves)];
}

afterEach(() => vi.restoreAllMocks());

describe('on games small enough to work out by hand', () => {
  test('it finds the one win among its own moves in a row, and expects the enemy to find theirs', () => {
    const rule = (path) => {
      if (path.length < 4) return path[0] === '1' ? 1 : 0;
      return path === '0101' || (path[0] === '1' && path !== '1010') ? WIN : LOSS;
    };
    expect(firstMoves(rule)).toEqual([0]);
  });

  // Move 1 is a toss-up. So would move 0 be, if the enemy had to act alike whatever the coin.
  test("it knows that the enemy's best action depends on what only the enemy sees", () => {
    const rule = (path, coin) => {
      if (path[0] === '1') return coin === 1 ? WIN : LOSS;
      if (path.length < 3) return path === '' ? 0 : 1;
      return path.slice(1) === String(coin).repeat(2) ? LOSS : WIN;
    };
    expect(firstMoves(rule)).toEqual([1]);
  });

  test('it does not count on knowing later what is hidden now', () => {
    const rule = (path, coin) => {
      if (path === '' || path === '0' || path === '1') return 0;
      if (path[0] === '0') return Number(path[1]) === coin ? WIN : LOSS;
      return path === '11' ? WIN : LOSS;
    };
    expect(firstMoves(rule)).toEqual([1]);
  });

  test("a network's value decides between lines that have not ended", () => {
    const rule = (path) => (path.length === 6 ? LOSS : path.length % 2);
    const liking = (move) => ({
      act: () => 0,
      assess: (seat) => ({ policy: [0.5, 0.5], value: seat.view().toString(2)[1] === move ? 0.5 : -0.5 }),
    });
    expect(firstMoves(rule, { network: liking('0') })).toEqual([0]);
    expect(firstMoves(rule, { network: liking('1') })).toEqual([1]);
  });

  test("a network's policy decides between lines of equal value", () => {
    const preferring = (policy) => ({ act: () => 0, assess: () => ({ policy, value: 0 }) });
    const rule = (path) => (path.length === 6 ? LOSS : path.length % 2);
    expect(firstMoves(rule, { network: preferring([0.9, 0.1]) })).toEqual([0]);
    expect(firstMoves(rule, { network: preferring([0.1, 0.9]) })).toEqual([1]);
  });
});

test.each([
  ['kards', false],
  ['kards', true],
  ['boss', false],
  ['boss', true],
])('neither hidden cards nor earlier calls change what it does: %s, network %s', async (name, hasNetwork) => {
  const game = name === 'kards' ? kards() : createGame('boss');
  const network = hasNetwork ? await loadAgent('pretrained', game) : undefined;
  const agent = ismcts({ iterations: 8, network });
  const streams = ({ cells }) => cells.subarray(Header.SeatStreams, Header.Size);
  for (let seed = 0; seed < (name === 'kards' ? 1 : 2); seed++) {
    for (game.reset(seed); !game.over;) {
      const other = game.resample(game.player, seed);
      streams(other).set(streams(game));
      const action = agent.act(game.seat());
      expect(ismcts({ iterations: 8, network }).act(other.seat())).toBe(action);
      expect(streams(other)).toEqual(streams(game));
      game.apply(action);
    }
    expect(() => agent.act(game.seat())).toThrow('no move to make');
  }
});

test("a KARDS decision reuses the network's work on the one before, and makes the move that it would alone", async () => {
  const game = kards();
  const network = await loadAgent('pretrained-v1', game);
  const assessBatch = vi.spyOn(network, 'assessBatch');
  const agent = ismcts({ iterations: 100, network });
  const rows = { kept: 0, afresh: 0 };
  function act(search, count) {
    assessBatch.mockClear();
    const action = search.act(game.clone().seat());
    for (const [seats] of assessBatch.mock.calls) rows[count] += seats.length;
    return action;
  }
  game.reset(3);
  for (let step = 0; step < 40; step++) {
    const action = act(agent, 'kept');
    expect(act(ismcts({ iterations: 100, network }), 'afresh')).toBe(action);
    game.apply(action);
  }
  expect(rows.kept).toBeLessThan(0.9 * rows.afresh);
});

test.each([
  [0, 0.2],
  [0.25, 0.25 * -0.6 + 0.75 * 0.2],
])("a playout gives the enemy's estimates a share of %f", (share, value) => {
  const game = new PathGame((path) => (path.length % 3 === 0 ? 0 : 1));
  game.reset(0);
  const estimates = { '0': 0.4, '00': 0.8, '000': 0.2 };
  const estimate = () => estimates[game.view(0).toString(2).slice(1)];
  const playout = new Playout(game, { prepare: () => true, act: () => 0, estimate }, 2, share);
  playout.start();
  expect(playout.finish().next().value).toBeCloseTo(value, 9);
});

test('one agent plays games of different rules in turn', () => {
  const agent = ismcts({ iterations: 1 });
  for (const game of [kards(), createGame('boss'), kards()]) {
    for (game.reset(1); !game.over;) game.apply(agent.act(game.seat()));
    expect(game.legalActions()).toEqual([]);
  }
});

describe('budgets', () => {
  function guessesMade(options) {
    const game = createGame('boss');
    game.reset(0);
    const resample = vi.spyOn(game, 'resample');
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => now++);
    ismcts(options).act(game.seat());
    const [, ...iterations] = resample.mock.results;
    expect(iterations.every(({ value }) => value === resample.mock.results[0].value)).toBe(true);
    return iterations.length;
  }

  test('each iteration overwrites one game, until the iterations or the time run out', () => {
    expect(guessesMade({ iterations: 40 })).toSatisfy((count) => count > 20 && count <= 40);
    expect(guessesMade({ ms: 1500 })).toBe(1500);
    expect(guessesMade({ ms: 10, iterations: 500 })).toBe(10);
    expect(guessesMade({ ms: 500, iterations: 1 })).toBe(1);
  });
});

describe('by name', () => {
  test('it plays in workers as in one thread, with a network whose path holds a comma', async () => {
    const run = scratch()('a,b');
    cpSync('tests/fixtures/v1/run', run, { recursive: true });
    const agents = [`ismcts: iterations = 5, network=${run}`, 'ismcts:iterations=5'];
    const [alone, shared] = [
      await arena({ game: 'boss', agents, games: 60, workers: 1 }),
      await arena({ game: 'boss', agents, games: 60, workers: 2 }),
    ];
    expect(shared.pairs).toEqual(alone.pairs);
    expect(alone.pairs).toHaveLength(1);
  });

  test.each([
    ['ismtcs', 'Did you mean "ismcts"?'],
    ['ismtcs:ms=5', 'Did you mean "ismcts"?'],
    ['ismcts:1000', 'is name=value'],
    ['ismcts:ms=', 'is name=value'],
    ['ismcts:iteration=5', 'Did you mean "iterations"?'],
    ['ismcts:__proto__=5', 'Unknown ismcts setting'],
    ['ismcts:ms=5,ms=6', 'given twice'],
    ['ismcts:iterations=1,000', 'digits alone'],
    ['ismcts:iterations=0', 'from 1 to 10000000'],
    ['ismcts:ms=600001', 'from 1 to 600000'],
    ['ismcts:network=greedy', "or a run's folder"],
    ['ismcts:network=.', 'holds no trained agent'],
  ])('%s is refused in one line', async (name, reason) => {
    const error = await loadAgent(name, createGame('boss')).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain(reason);
    expect(error.message).not.toContain('\n');
  });
});

test('the function refuses a misspelt option, and a network that is none', () => {
  expect(() => ismcts({ iteration: 5 })).toThrow('Did you mean "iterations"?');
  expect(() => ismcts({ network: 'runs/kards' })).toThrow('must be a trained agent');
});
