import { analysisTask } from '../../evaluation/analysis/task.js';
import { arenaTask } from '../../evaluation/arena/task.js';
import { collectTask } from '../../evaluation/collect/task.js';
import { deckTask } from '../../evaluation/decks/task.js';
import { modelCheckTask, trainingTask } from '../../agents/ppo/task.js';
import { opponentTask } from '../../play/session/opponent-thread.js';
import { reviewTask } from '../../play/web/review/analyzer.js';
import { serve } from '../../runtime/workers/task.js';
import { steppingTask } from '../../benchmarks/cases/stepping-task.js';

// The entry of the package's worker threads. A task's code loads only in the threads that run it.
serve([
  analysisTask,
  arenaTask,
  collectTask,
  deckTask,
  trainingTask,
  modelCheckTask,
  steppingTask,
  opponentTask,
  reviewTask,
]);
