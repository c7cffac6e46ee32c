import type { Game } from '../../env/core/game.js';
import type { RatedMove } from './results.js';
import type { Job, JobResult, ListedMove } from './worker.js';

interface Candidate extends ListedMove {
  /** By sample, from the first. */
  readonly chances: number[];
}

interface Estimate {
  readonly mean: number;
  readonly error: number;
}

/** A move gets every sample while it is within this many standard errors of the best, and else this share of them. */
const CLOSE_ERRORS = 2;
const DISTANT_SHARE = 1 / 8;

/** A move that was played needs its cost known well only if that may be this high. Other positions get this share. */
const DOUBTFUL_COST = 0.06;
const SOUND_SHARE = 1 / 4;

/** Only a sure win is rated higher. */
const MAX_CHANCE = 0.999;
const Z_95 = 1.96;

/**
 * The playouts of one position's moves. All moves meet the same samples in the same order, so luck cancels out
 * of the gap between two of them, and a move that is clearly worse needs only a few.
 */
export class Rating {
  /** A sample of the position. All that follows depends on it alone, and so only on what the mover knows. */
  readonly known: Game;
  private candidates: Candidate[] = [];
  private readonly weights: number[] = [];

  /** The action that was `played` is rated as closely as the best. */
  constructor(
    game: Game,
    private readonly played?: number,
  ) {
    this.known = game.resample(game.player, 0);
  }

  get isRated(): boolean {
    return this.candidates.length > 0;
  }

  /** The jobs that bring the close moves up to `samples`, in blocks. A position's first job is one block. */
  jobs(samples: number, block: number): Job[] {
    const { cells } = this.known;
    if (!this.isRated) return [{ cells, firstSample: 0, samples }];
    const best = this.best();
    const played = this.played === undefined ? undefined : this.candidateFor(this.played);
    const cost = played && this.gap(best, played);
    const wanted = cost && cost.mean + cost.error < DOUBTFUL_COST ? samples * SOUND_SHARE : samples;
    const targets = this.candidates.map((candidate) => {
      if (candidate.isSureWin) return 0;
      const { mean, error } = this.gap(best, candidate);
      const isClose = candidate === best || candidate === played || mean < CLOSE_ERRORS * error;
      return isClose ? wanted : wanted * DISTANT_SHARE;
    });
    const jobs: Job[] = [];
    const fewest = Math.min(...this.candidates.map(({ chances }) => chances.length));
    for (let firstSample = fewest; firstSample < samples; firstSample += block) {
      const actions = this.candidates
        .filter(({ chances }, index) => chances.length <= firstSample && firstSample < targets[index])
        .map(({ action }) => action);
      if (actions.length > 0)
        jobs.push({ cells, actions, firstSample, samples: Math.min(block, samples - firstSample) });
    }
    return jobs;
  }

  /** Call it in the order of the jobs. */
  add({ actions, firstSample }: Job, { listed, weights, chances }: JobResult): void {
    if (listed !== undefined) this.candidates = listed.map((move) => ({ ...move, chances: [] }));
    weights.forEach((weight, index) => (this.weights[firstSample + index] = weight));
    chances.forEach((added, index) => {
      const candidate = actions === undefined ? this.candidates[index] : this.candidateFor(actions[index]);
      candidate.chances.push(...added);
    });
  }

  /** Every legal move, best first. Of moves that rate the same, the network's favourite comes first. */
  moves(): RatedMove[] {
    const { known } = this;
    const best = this.best();
    const top = best.isSureWin ? 1 : Math.min(MAX_CHANCE, this.average(best.chances).mean);
    const rate = (candidate: Candidate): RatedMove[] => {
      const { action, isSureWin, chances } = candidate;
      const gap = this.gap(best, candidate);
      const winChance = isSureWin ? 1 : Math.max(0, Math.min(MAX_CHANCE, top - Math.max(0, gap.mean)));
      const move = {
        action,
        text: known.describe(action),
        winChance,
        margin: Z_95 * gap.error,
        samples: chances.length,
        isSureWin,
      };
      const twins = known
        .legalActions()
        .filter((other) => other !== action && this.candidateFor(other) === candidate);
      return [
        move,
        ...twins.map((twin) => ({ ...move, action: twin, text: known.describe(twin), sameAs: action })),
      ];
    };
    return [best, ...this.candidates.filter((candidate) => candidate !== best)]
      .flatMap(rate)
      .sort((one, other) => other.winChance - one.winChance);
  }

  /** Of equivalent actions, the last stands for all. */
  private candidateFor(action: number): Candidate {
    return this.candidates
      .filter((candidate) => candidate.action >= action)
      .reduce((next, candidate) => (candidate.action < next.action ? candidate : next));
  }

  private best(): Candidate {
    const { candidates } = this;
    const samples = Math.max(...candidates.map(({ chances }) => chances.length));
    return (
      candidates.find(({ isSureWin }) => isSureWin) ??
      candidates
        .filter(({ chances }) => chances.length === samples)
        .reduce((best, candidate) => (this.gap(best, candidate).mean < 0 ? candidate : best))
    );
  }

  private gap(best: Candidate, { chances, isSureWin }: Candidate): Estimate {
    if (isSureWin) return { mean: 0, error: 0 };
    return this.average(
      chances.map((chance, sample) => (best.isSureWin ? 1 : best.chances[sample]) - chance),
    );
  }

  private average(values: readonly number[]): Estimate {
    const { weights } = this;
    const sum = (term: (value: number, weight: number) => number): number =>
      values.reduce((total, value, sample) => total + term(value, weights[sample]), 0);
    const totalWeight = sum((_, weight) => weight);
    const mean = sum((value, weight) => weight * value) / totalWeight;
    const squares = sum((value, weight) => (weight * (value - mean)) ** 2);
    return {
      mean,
      error: Math.sqrt((squares * values.length) / Math.max(1, values.length - 1)) / totalWeight,
    };
  }
}
