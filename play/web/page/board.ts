import type { Scene } from '../protocol/messages.js';

/** What each game's board is given. */
export interface BoardProps<Shown extends Scene> {
  readonly scene: Shown;
  /** Otherwise the board is only looked at: it is another's move, or an animation runs. */
  readonly canAct: boolean;
  readonly isReview: boolean;
  /** Why the last move was refused. */
  readonly refusal: string | null;
  /** The actions of the move that is advised, if one is. */
  readonly hinted: readonly number[];
  /** In a review, the key of that move's target. */
  readonly hintedTarget?: string;
  /** `target` is the key of what an action with an aim is to choose. */
  move(action: number, target?: string): void;
  moveAll(actions: readonly number[]): void;
  /** Shows why something cannot be done, or with null takes that away. */
  refuse(reason: string | null): void;
}

export const classes = (...names: (string | false | null | undefined)[]): string =>
  names.filter(Boolean).join(' ');
