// A place in a replay, with what the analysis makes of it. Every chance is from 0 to 1.
import type { Player } from '../../../env/core/header.js';
import type { Verdict } from '../../../evaluation/analysis/results.js';

export type { Verdict };

/** A step of a replay, and whose cards to show. */
export interface ReviewPosition {
  /** Its number in the library. */
  readonly game: number;
  /** How many actions have been taken. */
  readonly index: number;
  readonly seat: Player;
  readonly showsAll: boolean;
}

export interface MoveOption {
  readonly action: number;
  /** The key of the target that goes with it, if that is known. */
  readonly target?: string;
  readonly text: string;
  readonly isPlayed: boolean;
  /** The mover's chance after it, by the analysis. */
  readonly winChance: number | null;
  /** How often the agent that was to move would play it. */
  readonly probability: number | null;
}

/** The move that was made from a position, beside the others that matter. */
export interface Decision {
  readonly player: Player;
  /** Null without an analysis. */
  readonly verdict: Verdict | null;
  /** The chance that the move gave away. */
  readonly cost: number;
  /** Best first. */
  readonly options: readonly MoveOption[];
  /** The estimate that the agent which was to move had of its own chance. */
  readonly agentChance: number | null;
}

export interface Mistake {
  /** Of the position before it. */
  readonly index: number;
  readonly turn: number;
  readonly text: string;
  readonly verdict: Verdict;
  readonly cost: number;
}

/** How the watched seat played. */
export interface Report {
  /** In the order of play. */
  readonly mistakes: readonly Mistake[];
  /** The chance that its moves gave away, that the other side's gave to it, and that luck added. */
  readonly ownCost: number;
  readonly enemyCost: number;
  readonly luck: number;
}

export type Series = readonly (readonly [index: number, value: number])[];
