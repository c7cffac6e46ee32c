import type { Agent } from '../env/core/agent.js';
import { requireOneOf } from '../env/core/checks.js';
import type { Game } from '../env/core/game.js';

export const LEVELS = ['easy', 'normal', 'hard'] as const;

export type Level = (typeof LEVELS)[number];

export const DEFAULT_LEVEL: Level = 'normal';

const SEARCH_ITERATIONS = 1000;

export interface LevelAgent {
  readonly network: Agent;
  /** At a level that searches, this makes the agent that plays, given its time limit for one decision. */
  readonly search?: (ms: number) => Agent;
}

/** The pretrained agent, made weaker or stronger for people to play against. */
export async function loadLevel(level: Level, game: Game): Promise<LevelAgent> {
  const { loadPretrained, pretrainedOf } = await import('./checkpoints/pretrained.js');
  const { temperature, search } = pretrainedOf(game).levels[requireOneOf('level', level, LEVELS)];
  const loaded = await loadPretrained(game);
  const network = temperature === undefined ? loaded : loaded.withTemperature(temperature);
  if (!search) return { network };
  const { ismcts } = await import('./search/ismcts.js');
  return { network, search: (ms) => ismcts({ iterations: SEARCH_ITERATIONS, ms, network }) };
}
