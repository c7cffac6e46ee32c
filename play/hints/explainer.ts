import type { Game } from '../../env/core/game.js';

/** What a person thinks of as one move. */
export interface Move {
  /** The action that makes it, or the first of several. */
  readonly action: number;
  /** As it is typed in the terminal. */
  readonly command: string;
  readonly words: string;
  readonly probability: number;
  /** The actions after the first: a mulligan's other marks, or the answer to the choice that a card asks for. */
  followUps?(): number[];
  /** Explains the move. Every statement is true whatever the hidden cards are. */
  reason(): string;
}

/** A probability for each of the mover's actions. */
export type Policy = (game: Game) => ArrayLike<number>;

/** Lists and explains the moves of one position. It is made from a resampled game, never the true one. */
export interface MoveExplainer {
  /** Every legal move. The probabilities add up to 1. */
  moves(policy: Policy): Move[];
  /** For a language model: the rules in brief, and the position. */
  readonly rules: string;
  position(): string;
}

/** Rounded, but to 0 or 100 only if that is exact. */
export const percent = (fraction: number): number =>
  fraction <= 0 ? 0 : fraction >= 1 ? 100 : Math.min(99, Math.max(1, Math.round(100 * fraction)));

/** Games that look the same to the mover, with the hidden cards drawn afresh for each. */
export const determinize = <Played extends Game>(game: Played, count: number): Played[] =>
  Array.from({ length: count }, (_, seed) => game.resample(game.player, seed));
