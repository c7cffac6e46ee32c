import type { Game } from '../../env/core/game.js';
import { createGame } from '../../env/games.js';
import { type BenchCase, repeat, type BenchSetup, type Work } from '../case.js';
import { namedAgentCases } from './agents.js';
import { actInBatches, actOneAtATime, callInPositions, GAME_CALLS } from './calls.js';
import { CARD_SET_CASES } from './card-sets.js';
import { battleCases, fightCases } from './classes.js';
import { COMMAND_CASES } from './commands.js';
import { networkCase } from './network.js';
import { replayCases } from './replays.js';
import { searchCases } from './search.js';
import { startUpCases } from './start-up.js';
import { envOf, HEADLINE_ENVS, playOutGames, stepEnv, stepVector } from './stepping.js';
import { playArena, stepInWorkers } from './threads.js';

const ENV_COUNTS = [1, 16, HEADLINE_ENVS, 1024, 4096, 65_536];
const THREADED_ENVS = 1024;
/** Each takes about four seconds on one thread. A new thread needs half a second to load and compile. */
const ARENA_GAMES: Readonly<Record<string, number>> = { kards: 12_000, boss: 4_000_000 };

/** Every case. Listing them costs nothing: a case sets up only in `prepare`. */
export function listCases({ games, workers }: BenchSetup): BenchCase[] {
  const gameCases = (game: Game): BenchCase[] =>
    [
      steppingCases(game),
      callCases(game),
      agentCases(game),
      namedAgentCases(game),
      searchCases(game),
      replayCases(game),
      threadCases(game, workers),
    ].flat();
  const groups = {
    kards: gameCases(games.kards),
    boss: gameCases(games.boss),
    battle: battleCases(games.kards),
    fight: fightCases(games.boss),
    cards: CARD_SET_CASES,
    commands: COMMAND_CASES,
    'start-up': startUpCases(),
  };
  return Object.entries(groups).flatMap(([group, cases]) => cases.map((one) => within(group, one)));
}

function within(group: string, benchCase: BenchCase): BenchCase {
  const { name, baseline } = benchCase;
  return { ...benchCase, name: `${group}/${name}`, baseline: baseline && `${group}/${baseline}` };
}

function steppingCases(game: Game): BenchCase[] {
  return [
    { name: 'rules', unit: 'step', headline: true, prepare: () => playOutGames(game) },
    { name: 'env', unit: 'step', headline: true, prepare: () => stepEnv(game, 'self') },
    ...ENV_COUNTS.map((count) => ({
      name: `vector-${count}`,
      unit: 'step',
      headline: count === HEADLINE_ENVS,
      prepare: () => stepVector(game, count),
    })),
    { name: 'garbage', unit: 'step', minUnits: 10_000_000, prepare: () => stepVector(game, HEADLINE_ENVS) },
  ];
}

function callCases(game: Game): BenchCase[] {
  const { name, options } = game.ruleset;
  return [
    { name: 'create-game', unit: 'call', prepare: () => repeat(4, () => createGame(name, options)) },
    { name: 'create-env', unit: 'call', prepare: () => repeat(4, () => envOf(game, 'self')) },
    {
      name: 'env-reset',
      unit: 'call',
      prepare() {
        const env = envOf(game, 'self');
        return repeat(256, (seed) => env.reset({ seed }));
      },
    },
    ...Object.entries(GAME_CALLS).map(([callName, call]) => ({
      name: callName,
      unit: 'call',
      prepare: () => callInPositions(game, call),
    })),
  ];
}

/** Against an opponent, a step is one decision of the learner's, and the opponent's moves are its cost. */
function agentCases(game: Game): BenchCase[] {
  const { bots, defaultOpponent: bot } = game.ruleset;
  return [
    { name: 'env-against-bot', unit: 'step', prepare: () => stepEnv(game, bot) },
    { name: 'vector-against-bot', unit: 'step', prepare: () => stepVector(game, HEADLINE_ENVS, bot) },
    { name: 'act-bot', unit: 'move', prepare: () => actOneAtATime(game, bots[bot]) },
    networkCase(game, 'env-against-network', 'step', (agent) => stepEnv(game, agent)),
    networkCase(game, 'vector-against-network', 'step', (agent) => stepVector(game, HEADLINE_ENVS, agent)),
    networkCase(game, 'act-network', 'move', (agent) => actOneAtATime(game, agent)),
    networkCase(game, 'act-batch-network', 'move', (agent) => actInBatches(game, agent)),
  ];
}

function threadCases(game: Game, workers: number): BenchCase[] {
  const games = ARENA_GAMES[game.ruleset.name];
  const stepBatch = (opponent: string, threads: number): Work =>
    stepVector(game, THREADED_ENVS, opponent, 'default', threads);
  const oneAndMany = (
    name: string,
    unit: string,
    prepare: (count: number) => ReturnType<BenchCase['prepare']>,
  ): BenchCase[] =>
    [...new Set([1, workers])].map((count) => ({
      name: `${name}-workers-${count}`,
      unit,
      wallClock: true,
      baseline: count === 1 ? undefined : `${name}-workers-1`,
      prepare: () => prepare(count),
    }));
  return [
    ...oneAndMany('vector', 'step', (count) => stepInWorkers(game, count)),
    ...oneAndMany('batch', 'step', (count) => stepBatch('self', count)),
    ...oneAndMany('batch-against-bot', 'step', (count) => stepBatch(game.ruleset.defaultOpponent, count)),
    ...oneAndMany('arena', 'game', (count) => playArena(game, games, count)),
  ];
}
