import type { SerializedGame } from '../../runtime/workers/serialized-game.js';
import { defineTask, type Task } from '../../runtime/workers/task.js';
import type { Stepper } from './stepping.js';

export const steppingTask: Task<SerializedGame, Stepper> = defineTask(
  'stepping',
  () => import('./stepping.js'),
);
