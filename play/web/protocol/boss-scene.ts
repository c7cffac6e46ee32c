import type { CardType } from '../../../env/boss/cards.js';
import type { Floor } from '../../../env/boss/options.js';
import type { SceneBase } from './scene.js';

/** Null for a card whose face the viewer has not seen. */
export type SeenCard = CardType | null;

/** One follow on the pile. */
export interface Stack {
  readonly isOwn: boolean;
  readonly claim: CardType;
  readonly cards: readonly SeenCard[];
}

/** A follow that the viewer may make, and the cards that it would put down. */
export interface Follow {
  readonly action: number;
  readonly claim: CardType;
  readonly cards: readonly CardType[];
}

export interface BossScene extends SceneBase {
  readonly game: 'boss';
  readonly floor: Floor;
  /** A challenger is the person that a boss's seat looks at. */
  readonly opponent: { readonly name: string; readonly role: 'boss' | 'challenger' };
  readonly speech: string | null;
  readonly isOwnTurn: boolean;
  readonly hand: readonly CardType[];
  readonly otherHand: readonly SeenCard[];
  readonly pile: readonly Stack[];
  /** The cards that a challenge has just turned over. */
  readonly reveal: (Stack & { readonly isBluff: boolean }) | null;
  /** The latest move, in words. */
  readonly news: string;
  readonly follows: readonly Follow[];
}
