import type { Agent } from '../env/core/agent.js';
import { requireOneOf } from '../env/core/checks.js';
import type { Game } from '../env/core/game.js';

export const LEVELS = ['easy', 'normal', 'hard'] as const;

export type Level = (typeof LEVELS)[number];

export const DEFAULT_LEVEL: Level = 'normal';

/** The time limit keeps an answer within a second on a slow machine. */
const SEARCH_BUDGET = { iterations: 1000, ms: 700 };

/** The pretrained agent, made weaker or stronger for people to play against. */
export async function loadLevel<View>(level: Level, game: Game<View>): Promise<Agent<View>> {
  const { loadPretrained, pretrainedOf } = await import('./checkpoints/pretrained.js');
  const { temperature, search } = pretrainedOf(game).levels[requireOneOf('level', level, LEVELS)];
  const loaded = await loadPretrained(game);
  const network = temperature === undefined ? loaded : loaded.withTemperature(temperature);
  return search ? (await import('./search/ismcts.js')).ismcts({ ...SEARCH_BUDGET, network }) : network;
}
