import type { Game } from '../../../env/core/game.js';
import type { Replay } from '../../../env/core/recording/replay.js';
import { oneLine } from '../../../env/core/text/paint.js';
import { serializeGame } from '../../../runtime/workers/serialized-game.js';
import { defineTask, type Task } from '../../../runtime/workers/task.js';
import { Thread } from '../../../runtime/workers/thread.js';
import type { AnalysisSetup, AnalysisWorker, Ratings } from './analysis-worker.js';

export const reviewTask: Task<AnalysisSetup, AnalysisWorker> = defineTask(
  'review',
  () => import('./analysis-worker.js'),
);

/** It is filled in as the work goes on. */
export interface Analysis {
  /** From 0 to 1. */
  progress: number;
  ratings?: Ratings;
  /** Why there will be no ratings. */
  failure?: string;
}

/** Analyzes games one after another, in a thread, so that the server can answer its pages meanwhile. */
export class Analyzer {
  private queue: Promise<void> = Promise.resolve();
  private thread: Thread | undefined;
  private isStopped: boolean = false;

  constructor(private readonly gameOf: (replay: Replay) => Game) {}

  analyze(replay: Replay): Analysis {
    const analysis: Analysis = { progress: 0 };
    // Whatever goes wrong here, the game can still be stepped through.
    const fail = (error: Error): void => void (analysis.failure = oneLine(error.message));
    this.queue = this.queue.then(() => this.run(replay, analysis)).catch(fail);
    return analysis;
  }

  stop(): void {
    this.isStopped = true;
    void this.thread?.stop();
  }

  private async run(replay: Replay, analysis: Analysis): Promise<void> {
    if (this.isStopped) return;
    const setup: AnalysisSetup = { game: serializeGame(this.gameOf(replay)), replay };
    const thread = (this.thread = new Thread(1, reviewTask.entry));
    try {
      thread.start({ task: reviewTask.name, setup, place: { index: 1, count: 2 } });
      while (analysis.ratings === undefined) {
        const reply = (await thread.call('poll', [])) as Ratings | number;
        if (typeof reply === 'number') analysis.progress = reply;
        else analysis.ratings = reply;
      }
    } finally {
      await thread.stop();
    }
  }
}
