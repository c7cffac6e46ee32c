import { createStream, nextFraction, Purpose } from '../../env/core/random.js';
import type { GameResult } from './worker.js';

/** Of a card's value before any game, in log odds of winning for each copy drawn. */
const PRIOR_VARIANCE = 0.2 ** 2;
/** Draws are scaled to this many in a game, so that a long game does not count as a stronger deck. */
const USUAL_DRAWS = 14;
const INTERCEPT_VARIANCE = 1;
/** Forgetting visits every card, so it waits until the games have grown by this factor. */
const FORGET_EVERY = 1.02;

/**
 * What each card adds to the chance of winning: a Bayesian logistic regression of a game's result on the
 * cards that were drawn. Each weight has a normal distribution of its own, which is updated after every game.
 */
export class CardModel {
  /** By card index. No card has index 0, so that place holds the intercept. */
  readonly means: Float64Array;
  private readonly variances: Float64Array;
  private readonly stream: Int32Array;
  private games = 0;
  private gamesAtLastForgetting = 0;

  constructor(cardCount: number, seed: number) {
    this.means = new Float64Array(cardCount);
    this.variances = new Float64Array(cardCount).fill(PRIOR_VARIANCE);
    this.variances[0] = INTERCEPT_VARIANCE;
    this.stream = createStream(seed, Purpose.Sampling);
  }

  deviation(card: number): number {
    return Math.sqrt(this.variances[card]);
  }

  /** Values for these cards that may well be true. Playing the best deck for them is Thompson sampling. */
  sample(cards: readonly number[]): Float64Array {
    const values = this.means.slice();
    for (const card of cards) values[card] += this.deviation(card) * this.normal();
    return values;
  }

  learn({ reward, drawn }: GameResult): void {
    const { means, variances } = this;
    const inputs = new Map([[0, 1]]);
    for (const card of drawn) inputs.set(card, (inputs.get(card) ?? 0) + USUAL_DRAWS / drawn.length);
    let [logOdds, variance] = [0, 0];
    for (const [card, input] of inputs) {
      logOdds += means[card] * input;
      variance += variances[card] * input ** 2;
    }
    const chance = 1 / (1 + Math.exp(-logOdds));
    const curvature = chance * (1 - chance);
    const damping = 1 + curvature * variance;
    for (const [card, input] of inputs) {
      const gain = (variances[card] * input) / damping;
      means[card] += gain * (+(reward > 0) - chance);
      variances[card] *= 1 - gain * input * curvature;
    }
    if (++this.games > FORGET_EVERY * this.gamesAtLastForgetting) this.forget();
  }

  /** Makes a game count in proportion to its number. A card's value depends on the deck around it, and that deck changes. */
  private forget(): void {
    const kept = this.gamesAtLastForgetting / this.games;
    this.variances.forEach((variance, card) => {
      this.variances[card] =
        1 / (kept / variance + (1 - kept) / (card === 0 ? INTERCEPT_VARIANCE : PRIOR_VARIANCE));
    });
    this.gamesAtLastForgetting = this.games;
  }

  /** By the Box-Muller transform. */
  private normal(): number {
    const radius = Math.sqrt(-2 * Math.log(1 - nextFraction(this.stream, 0)));
    return radius * Math.cos(2 * Math.PI * nextFraction(this.stream, 0));
  }
}
