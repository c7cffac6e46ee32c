import type { Scene } from '../protocol/messages.js';

/** What each game's board is given. */
export interface BoardProps<Shown extends Scene> {
  readonly scene: Shown;
  /** Otherwise the board is only looked at: it is another's move, or an animation runs. */
  readonly canAct: boolean;
  readonly isReview: boolean;
  /** Why the last move was refused. */
  readonly refusal: string | null;
  readonly hinted: number | null;
  move(...actions: number[]): void;
  clearRefusal(): void;
}

export const classes = (...names: (string | false | null | undefined)[]): string =>
  names.filter(Boolean).join(' ');
