import type { Agent } from '../env/core/agent.js';
import { requireOneOf } from '../env/core/checks.js';
import type { Game } from '../env/core/game.js';
import type { Seat } from '../env/core/seat.js';

export const LEVELS = ['easy', 'normal', 'hard'] as const;

export type Level = (typeof LEVELS)[number];

export const DEFAULT_LEVEL: Level = 'normal';

const SEARCH_ITERATIONS = 1000;

/** An agent that may be told that the enemy saw nothing of its last move. */
export interface DirectAgent extends Agent {
  act(seat: Seat, followsHiddenMove?: boolean): number;
}

export interface LevelAgent {
  readonly network: Agent;
  /** The agent that plays, at a level that does not search. */
  readonly direct: DirectAgent;
  /** At a level that searches, this makes the agent that plays, given its time limit for one decision. */
  readonly search?: (ms: number) => Agent;
}

/** The pretrained agent, made weaker or stronger for people to play against. */
export async function loadLevel(level: Level, game: Game): Promise<LevelAgent> {
  const { loadPretrained, pretrainedOf } = await import('./checkpoints/pretrained.js');
  const { temperature, search, bot } = pretrainedOf(game).levels[requireOneOf('level', level, LEVELS)];
  const loaded = await loadPretrained(game);
  const network = temperature === undefined ? loaded : loaded.withTemperature(temperature);
  if (level === 'easy') return { network, direct: bot ?? network };

  const { Finisher } = await import('./search/finish.js');
  const finisher = new Finisher(game, network);
  const direct: DirectAgent = {
    // A hidden move opens no new way to win, and the time of a second search would give that move away.
    act(seat, followsHiddenMove = false) {
      const memory = seat.memory(direct, () => ({ foundNothing: false }));
      const finish = followsHiddenMove && memory.foundNothing ? null : finisher.act(seat);
      memory.foundNothing = finish === null;
      return finish ?? network.act(seat);
    },
  };
  if (!search) return { network, direct };

  const { ismcts } = await import('./search/ismcts.js');
  function actWithin(limit: number, seat: Seat): number {
    const deadline = performance.now() + limit;
    const finish = finisher.act(seat);
    const ms = Math.max(1, Math.floor(deadline - performance.now()));
    return finish ?? ismcts({ iterations: SEARCH_ITERATIONS, ms, network }).act(seat);
  }
  return { network, direct, search: (ms) => ({ act: (seat) => actWithin(ms, seat) }) };
}
