import type { PackedGame } from '../../agents/workers/packed-game.js';
import { defineTask, type Task } from '../../agents/workers/task.js';
import type { Stepper } from './stepping-worker.js';

export const steppingTask: Task<PackedGame, Stepper> = defineTask(
  'stepping',
  () => import('./stepping-worker.js'),
);
