import type { Player } from '../../env/core/header.js';

/** Every chance is from 0 to 1, for the player who moves, from what that player knew. A draw counts as half a win. */
export interface RatedMove {
  readonly action: number;
  /** The action in English. It may name a card that only the mover knew. */
  readonly text: string;
  readonly winChance: number;
  /** Half the width of the 95% interval of its gap to the best move. It covers sampling error alone. */
  readonly margin: number;
  /** How many guesses at the hidden cards it was played out on. */
  readonly samples: number;
  /** Whether the game can be won within this turn after it, whatever is hidden. */
  readonly isSureWin: boolean;
  /** The action whose rating it shares, because they differ only in a position that does not matter. */
  readonly sameAs?: number;
}

export interface LineMove {
  readonly action: number;
  readonly text: string;
}

export interface PositionAnalysis {
  readonly player: Player;
  /** That of the best move. */
  readonly winChance: number;
  /** Every legal move, best first. */
  readonly moves: readonly RatedMove[];
  /** The best move, and those that follow it in this turn. It ends early where hidden cards or luck decide the next one. */
  readonly line: readonly LineMove[];
  /** Whether the signal ended it early. */
  readonly stopped: boolean;
}

export type Verdict = 'forced' | 'best' | 'good' | 'inaccuracy' | 'mistake' | 'blunder';

export interface ReviewedMove {
  /** How many steps came before it: its index in `replay.steps`, and the `--step` that shows its position. */
  readonly step: number;
  readonly player: Player;
  readonly played: RatedMove;
  readonly best: RatedMove;
  /** The chance of winning that it gave away. */
  readonly cost: number;
  /** A cost within its margin is never worse than `good`. */
  readonly verdict: Verdict;
  /** How the mover's chance changed from here to their next move or the result, apart from either side's mistakes. */
  readonly luck: number;
  /** Every legal move, best first. */
  readonly moves: readonly RatedMove[];
}

/** For a finished game, `startChance - ownCost + enemyCost + luck` is the result: 1, 0 or a half. */
export interface SideReview {
  readonly name: string;
  readonly startChance: number;
  /** The summed costs of this side's moves, and of the enemy's moves after this side's first. */
  readonly ownCost: number;
  readonly enemyCost: number;
  readonly luck: number;
  readonly verdicts: Readonly<Record<Verdict, number>>;
}

export interface GameAnalysis {
  readonly over: boolean;
  readonly winner: Player | null;
  /** By seat. */
  readonly sides: readonly [SideReview, SideReview];
  /** In the order of play. A forfeit is left out, and so are the moves that an early stop left unrated. */
  readonly moves: readonly ReviewedMove[];
  /** The steps of the inaccuracies, mistakes and blunders, costliest first. */
  readonly worst: readonly number[];
  readonly stopped: boolean;
}
