import { defineTask, type Task } from '../../runtime/workers/task.js';
import type { DeckJob, DeckWorker } from './worker.js';

export const deckTask: Task<DeckJob, DeckWorker> = defineTask('decks', () => import('./worker.js'));
