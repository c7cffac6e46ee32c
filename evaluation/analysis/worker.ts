import { loadAgent } from '../../agents/load-agent.js';
import { Assessor, canAssess, type Pausing } from '../../agents/search/assessor.js';
import { Playout } from '../../agents/search/playout.js';
import { heuristicsFor, mayNeedBluffs, NetworkPolicy, sharesOf } from '../../agents/search/policy.js';
import { findWin, keepsWin } from '../../agents/search/sure-win.js';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Game, SearchHeuristics } from '../../env/core/game.js';
import { Pacer } from '../../runtime/signals.js';
import { deserializeGame, type SerializedGame } from '../../runtime/workers/serialized-game.js';
import { likelihoodOf } from './likelihood.js';

/** The cells of `AnalysisSetup.shared`. */
export const enum Shared {
  NextJob,
  /** No job with this index or a later one is started. */
  JobLimit,
  Size,
}

export interface AnalysisSetup {
  readonly game: SerializedGame;
  readonly network: string;
  readonly shared: Int32Array;
}

/** Plays some actions out, each on the same samples. Its result depends on nothing else, so any worker may take it. */
export interface Job {
  /** A sample of the position, so that no worker sees a hidden card. */
  readonly cells: Int32Array;
  /** If left out, the worker lists the moves, and plays out all of them. */
  readonly actions?: readonly number[];
  readonly firstSample: number;
  readonly samples: number;
}

export interface ListedMove {
  readonly action: number;
  readonly isSureWin: boolean;
}

export interface JobResult {
  readonly index: number;
  /** The moves that differ in what they do, the likeliest first. */
  readonly listed?: readonly ListedMove[];
  /** By sample. */
  readonly weights: readonly number[];
  /** By action and then by sample: chances of winning. */
  readonly chances: readonly (readonly number[])[];
}

/** The mover's turn, the enemy's, and the mover's next. The network then values the position. */
const TURNS = 3;
const PLAYOUTS_TOGETHER = 32;

export class AnalysisWorker {
  /** Worker 0 calls it between jobs, after it has let signals and timers run. */
  onPause: (() => void) | undefined;
  private readonly heuristics: SearchHeuristics;
  private readonly playouts: readonly Playout[];
  private readonly pacer = new Pacer();

  constructor(
    private readonly position: Game,
    private readonly assessor: Assessor,
    private readonly shared: Int32Array,
  ) {
    this.heuristics = heuristicsFor(position);
    // A fight is short, and its values depend on beliefs that a network's estimate cannot be given.
    const turns = mayNeedBluffs(position) ? Infinity : TURNS;
    this.playouts = Array.from({ length: PLAYOUTS_TOGETHER }, () => position.clone()).map(
      (world) => new Playout(world, new NetworkPolicy(world, assessor), turns),
    );
  }

  async run(jobs: readonly Job[]): Promise<JobResult[]> {
    const { shared, pacer } = this;
    const results: JobResult[] = [];
    for (;;) {
      if (pacer.isDue) await pacer.pause();
      this.onPause?.();
      const index = Atomics.add(shared, Shared.NextJob, 1);
      if (index >= Atomics.load(shared, Shared.JobLimit)) return results;
      results.push(this.runJob(jobs[index], index));
    }
  }

  private runJob(job: Job, index: number): JobResult {
    const { position, assessor } = this;
    position.cells.set(job.cells);
    position.updateLegalActions();
    assessor.clear();
    const listed = job.actions === undefined ? this.listMoves() : undefined;
    const actions = job.actions ?? listed!.map(({ action }) => action);
    const weights: number[] = [];
    const chances = actions.map((): number[] => []);
    let next = 0;

    function* playOut(playout: Playout): Pausing {
      while (next < job.samples * actions.length) {
        const [sample, move] = [Math.floor(next / actions.length), next++ % actions.length];
        position.resample(position.player, job.firstSample + sample, playout.world);
        if (move === 0) weights[sample] = yield* likelihoodOf(playout.world, assessor);
        playout.start();
        playout.play(actions[move]);
        chances[move][sample] = ((yield* playout.finish()) + 1) / 2;
      }
    }
    assessor.runTogether(this.playouts.map(playOut));
    return { index, listed, weights, chances };
  }

  private listMoves(): ListedMove[] {
    const { heuristics, position } = this;
    const seat = position.seat();
    const actions = [...heuristics.actions.subarray(0, heuristics.list())];
    const shares = sharesOf(actions, this.assessor.network.assess(seat).policy);
    const win = findWin(seat);
    const first = win?.chance === 1 ? win.line[0] : undefined;
    return actions
      .map((action, index) => ({ action, rank: shares[index] + +(action === first) }))
      .sort((one, other) => other.rank - one.rank)
      .map(({ action }) => ({
        action,
        isSureWin: first !== undefined && (action === first || keepsWin(seat, action)),
      }));
  }
}

export async function start({ game, network, shared }: AnalysisSetup): Promise<AnalysisWorker> {
  // A sample's rules hold no positions, and so no hidden cards.
  const position = (await deserializeGame(game)).resample(0, 0);
  const agent = await loadAgent(network, position);
  if (!canAssess(agent))
    throw new UsageError(`${quote(network)} cannot value a position. Give "pretrained", or a run's folder.`);
  return new AnalysisWorker(position, new Assessor(agent), shared);
}
