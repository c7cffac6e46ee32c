import { arena } from '../../evaluation/arena/arena.js';
import { serializeGame } from '../../runtime/workers/serialized-game.js';
import { WorkerPool } from '../../runtime/workers/pool.js';
import type { Game } from '../../env/core/game.js';
import type { Work } from '../case.js';
import { steppingTask } from './stepping-task.js';

const SECONDS_PER_CALL = 0.1;
/** With a worker on every core, V8 needs longer to compile than a short run's warm-up lasts. */
const SECONDS_TO_COMPILE = 1.5;

/** A vector env in each worker. The pool ends with the case's process. */
export async function stepInWorkers(game: Game, workers: number): Promise<Work> {
  const pool = await WorkerPool.start(steppingTask, serializeGame(game), workers);
  await pool.call('stepFor', SECONDS_TO_COMPILE);
  return async () => (await pool.call('stepFor', SECONDS_PER_CALL)).reduce((sum, steps) => sum + steps);
}

/** A whole `arena` call, so starting its threads and compiling in each of them count too. */
export function playArena(game: Game, games: number, workers: number): Work {
  const agents = [game.ruleset.defaultOpponent, 'random'];
  return async () => (await arena({ game, agents, games, workers })).games;
}
