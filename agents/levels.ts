import type { Agent } from '../env/core/agent.js';
import { requireOneOf } from '../env/core/checks.js';
import type { Game } from '../env/core/game.js';
import type { NetworkAgent } from './networks/network-agent.js';

export const LEVELS = ['easy', 'normal', 'hard'] as const;

export type Level = (typeof LEVELS)[number];

export const DEFAULT_LEVEL: Level = 'normal';

type Handicap = (network: NetworkAgent) => Agent | Promise<Agent>;

/** The time limit keeps an answer within a second on a slow machine. */
const SEARCH_BUDGET = { iterations: 1000, ms: 700 };

const KARDS_LEVELS: Record<Level, Handicap> = {
  easy: (network) => network.withTemperature(4),
  normal: (network) => network,
  hard: async (network) => (await import('./search/ismcts.js')).ismcts({ ...SEARCH_BUDGET, network }),
};

/** A search always picks its favourite, which is easy to read in a bluffing game. */
const BOSS_LEVELS: Record<Level, Handicap> = {
  easy: (network) => network.withTemperature(6),
  normal: (network) => network.withTemperature(2),
  hard: (network) => network,
};

/** The pretrained agent, made weaker or stronger for people to play against. */
export async function loadLevel<View>(level: Level, game: Game<View>): Promise<Agent<View>> {
  const levels = game.ruleset.name === 'kards' ? KARDS_LEVELS : BOSS_LEVELS;
  const { loadPretrained } = await import('./checkpoints/pretrained.js');
  return levels[requireOneOf('level', level, LEVELS)](await loadPretrained(game));
}
