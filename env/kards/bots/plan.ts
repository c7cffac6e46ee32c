import { includes, lowest, only, withoutLowest } from '../../core/bits.js';
import { HAND_SIZE, LINE_SIZE } from '../state/limits.js';
import { Action, ACTION_PARTS } from '../rules/actions.js';
import { Knapsack } from './knapsack.js';

/** The cards in hand, then the places of one's own units. Each can make one play at a time. */
const ACTORS = HAND_SIZE + 2 * LINE_SIZE;
export const NO_ACTOR = -1;

export function actorOf(action: number): number {
  const { kind, from } = ACTION_PARTS[action];
  return kind === 'move' || kind === 'attack' ? HAND_SIZE + from : kind === 'choose' ? 0 : from;
}

/** A play that improves other plays goes early, and one that ends the turn goes late. */
export const enum Timing {
  Early,
  Any,
  Late,
}

/** Each actor's best play in one position, and which of those the kredits should pay for. */
export class Plan {
  private readonly knapsack: Knapsack = new Knapsack();
  private readonly plays: Int32Array = new Int32Array(ACTORS);
  private readonly gains: Int32Array = new Int32Array(ACTORS);
  private readonly costs: Int32Array = new Int32Array(ACTORS);
  private readonly timings: Int32Array = new Int32Array(ACTORS);
  private readonly actorOfItem: Int32Array = new Int32Array(ACTORS);
  /** The actors that have a play, one bit each. */
  private actors = 0;
  private least = 0;

  /** Only a play that gains more than `least` is kept. */
  clear(least: number): void {
    this.least = least;
    this.actors = 0;
  }

  copy(other: Plan): void {
    this.actors = other.actors;
    this.gains.set(other.gains);
    this.costs.set(other.costs);
  }

  consider(action: number, gain: number, cost: number, timing: Timing): void {
    const actor = actorOf(action);
    if (gain <= (includes(this.actors, actor) ? this.gains[actor] : this.least)) return;
    this.actors |= only(actor);
    this.plays[actor] = action;
    this.gains[actor] = gain;
    this.costs[actor] = cost;
    this.timings[actor] = timing;
  }

  /** The best answer to a pending choice. */
  get answer(): number {
    return this.plays[0];
  }

  /** The most that all the actors but one gain for these kredits. */
  totalGain(kredits: number, leftOut: number): number {
    let total = 0;
    for (let rest = this.choose(kredits, leftOut); rest !== 0; rest = withoutLowest(rest)) {
      total += this.gains[this.actorOfItem[lowest(rest)]];
    }
    return total;
  }

  /** Of the plays that together make the most of the kredits, the one to make now. */
  firstPlay(kredits: number): number {
    let first = NO_ACTOR;
    for (let rest = this.choose(kredits, NO_ACTOR); rest !== 0; rest = withoutLowest(rest)) {
      const actor = this.actorOfItem[lowest(rest)];
      if (first === NO_ACTOR || this.goesBefore(actor, first)) first = actor;
    }
    return first === NO_ACTOR ? Action.End : this.plays[first];
  }

  /** With the same timing, the best value for its cost goes first. */
  private goesBefore(actor: number, other: number): boolean {
    const { gains, costs, timings } = this;
    if (timings[actor] !== timings[other]) return timings[actor] < timings[other];
    return gains[actor] * costs[other] > gains[other] * costs[actor];
  }

  private choose(kredits: number, leftOut: number): number {
    const { knapsack, gains, costs, actorOfItem } = this;
    knapsack.clear();
    for (let rest = this.actors, items = 0; rest !== 0; rest = withoutLowest(rest)) {
      const actor = lowest(rest);
      if (actor === leftOut) continue;
      knapsack.add(costs[actor], gains[actor]);
      actorOfItem[items++] = actor;
    }
    return knapsack.choose(kredits);
  }
}
