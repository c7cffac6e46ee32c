import { softmax } from './softmax.js';

export interface Assessment {
  /** A probability for each action, 0 where illegal. */
  readonly policy: Float64Array;
  /** The reward that the seat can expect: from -1 to 1, roughly, unless rewards were shaped. */
  readonly value: number;
}

export interface SearchAssessment extends Assessment {
  /** The action with the highest probability. */
  readonly likeliest: number;
}

/** The scored actions of a batch's rows, end to end. */
interface Scores {
  readonly actions: Int32Array;
  readonly logits: Float32Array;
  readonly actionCount: number;
}

/** One row of a batch. A search seldom needs more than the likeliest action, so the policy is made on demand. */
export class RowAssessment implements SearchAssessment {
  private madePolicy: Float64Array | undefined = undefined;

  constructor(
    private readonly scores: Scores,
    private readonly first: number,
    private readonly end: number,
    readonly value: number,
  ) {}

  get likeliest(): number {
    const { actions, logits } = this.scores;
    let best = this.first;
    for (let at = best + 1; at < this.end; at++) if (logits[at] > logits[best]) best = at;
    return actions[best];
  }

  get policy(): Float64Array {
    return (this.madePolicy ??= this.makePolicy());
  }

  private makePolicy(): Float64Array {
    const { scores, first, end } = this;
    if (chances.length < scores.actionCount) chances = new Float64Array(scores.actionCount);
    const policy = new Float64Array(scores.actionCount);
    softmax(scores.logits, first, end - first, chances);
    for (let at = first; at < end; at++) policy[scores.actions[at]] = chances[at - first];
    return policy;
  }
}

let chances = new Float64Array(0);
