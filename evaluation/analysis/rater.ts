import { PRETRAINED } from '../../agents/agent-name.js';
import { mayNeedBluffs } from '../../agents/search/policy.js';
import type { Game } from '../../env/core/game.js';
import { WorkerPool, workerCount } from '../../runtime/workers/pool.js';
import { canLeaveThread, serializeGame } from '../../runtime/workers/serialized-game.js';
import type { Rating } from './rating.js';
import { analysisTask } from './task.js';
import { type AnalysisWorker, type Job, Shared } from './worker.js';

export interface RaterOptions {
  /** `pretrained`, which is the default, or a run's folder. It plays both sides of each playout, and values its end. */
  network?: string;
  /** The default is one for each core. It does not change the result. */
  workers?: number;
  /** Ends the analysis early, with the best answer so far. */
  signal?: AbortSignal;
}

/** Rating ends at either. `deadline` is a time of `performance.now()`. */
export interface Budget {
  readonly samples: number;
  readonly deadline: number;
}

/** A job has this many samples. A fight's playouts are quicker and noisier, so it needs more of them. */
export const blockSize = (game: Game): number => (mayNeedBluffs(game) ? 128 : 4);

/** Each round doubles the samples, but adds at most this many blocks. */
const MAX_BLOCKS_ADDED = 64;

/** Shares the playouts of some positions among worker threads. */
export class Rater {
  private constructor(
    private readonly pool: WorkerPool<AnalysisWorker>,
    private readonly shared: Int32Array,
    private readonly block: number,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** `known` is a sample, whose rules hold no hidden cards. */
  static async start(known: Game, { network = PRETRAINED, workers, signal }: RaterOptions): Promise<Rater> {
    const shared = new Int32Array(new SharedArrayBuffer(Shared.Size * Int32Array.BYTES_PER_ELEMENT));
    const count = Math.min(workerCount(workers), canLeaveThread(known) ? Infinity : 1);
    const pool = await WorkerPool.start(analysisTask, { game: serializeGame(known), network, shared }, count);
    return new Rater(pool, shared, blockSize(known), signal);
  }

  /** The deadline leaves no position unrated, and the signal leaves at least the first one rated. */
  async rate(
    ratings: readonly Rating[],
    budget: Budget,
    onProgress: (fraction: number) => void,
  ): Promise<void> {
    const { block, signal } = this;
    const start = performance.now();
    for (let done = 0; done < budget.samples;) {
      const before = done;
      const samples = Math.min(
        budget.samples,
        done + Math.min(Math.max(done, block), MAX_BLOCKS_ADDED * block),
      );
      const isDue = (): boolean =>
        signal?.aborted === true || (before > 0 && performance.now() >= budget.deadline);
      if (before > 0 && isDue()) return;
      await this.runRound(ratings, samples, isDue, (share) => {
        const timeShare = (performance.now() - start) / Math.max(1, budget.deadline - start);
        onProgress(Math.min(1, Math.max(timeShare, (before + share * (samples - before)) / budget.samples)));
      });
      done = samples;
    }
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private async runRound(
    ratings: readonly Rating[],
    samples: number,
    isDue: () => boolean,
    onProgress: (share: number) => void,
  ): Promise<void> {
    const { pool, shared, block } = this;
    // Jobs are taken in order, so a round that is cut short has treated all positions alike, and leaves no gaps.
    const work = ratings
      .flatMap((rating) => rating.jobs(samples, block).map((job): [Rating, Job] => [rating, job]))
      .sort(([, one], [, other]) => one.firstSample - other.firstSample);
    if (work.length === 0) return;
    shared[Shared.NextJob] = 0;
    shared[Shared.JobLimit] = work.length;
    pool.local.onPause = (): void => {
      if (isDue()) Atomics.store(shared, Shared.JobLimit, 1);
      onProgress(Math.min(1, Atomics.load(shared, Shared.NextJob) / work.length));
    };
    const results = await pool.call(
      'run',
      work.map(([, job]) => job),
    );
    const inOrder = results.flat().sort((one, other) => one.index - other.index);
    // A worker may have passed the limit just before it fell, and taken a job after one that was dropped.
    for (const result of inOrder.filter(({ index }, place) => index === place)) {
      const [rating, job] = work[result.index];
      rating.add(job, result);
    }
  }
}
