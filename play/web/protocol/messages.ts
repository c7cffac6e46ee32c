// The server's messages. They hold finished text for one seat, so the page needs no rules.
import type { Player } from '../../../env/core/header.js';
import type { Language } from '../../../env/core/text/language.js';
import type { BossScene, CardFace, KardsScene } from './scenes.js';

export type Scene = KardsScene | BossScene;

/** Something to animate. `at`, `from` and `to` are the keys of things in the scene. */
export type AnimationSpec =
  | { readonly kind: 'strike'; readonly from: string; readonly to: string }
  | { readonly kind: 'float'; readonly at: string; readonly text: string; readonly tone: AnimationTone }
  | { readonly kind: 'fall'; readonly at: string }
  | { readonly kind: 'show'; readonly card: CardFace }
  | { readonly kind: 'banner'; readonly text: string };

export type AnimationTone = 'harm' | 'boon' | 'plain';

export interface LogLine {
  readonly kind: 'heading' | 'own' | 'enemy' | 'detail' | 'speech';
  readonly text: string;
}

/** One action, and where it leaves the game. */
export interface Frame {
  readonly scene: Scene;
  readonly animations: readonly AnimationSpec[];
  readonly log: readonly LogLine[];
}

/** The state of the page apart from the board. */
export interface Status {
  readonly seat: Player;
  /** A request must repeat this number. It counts only this seat's moves, so it reveals no hidden ones. */
  readonly step: number;
  /** Null where no hints are given. */
  readonly hints: { readonly left: number | null } | null;
  readonly tower: {
    readonly floors: readonly number[];
    readonly floor: number;
    readonly news?: string;
  } | null;
  /** The other person, if there is one. `ready` means that they have asked for another game. */
  readonly partner: 'away' | 'here' | 'ready' | null;
  /** What follows the end of this game. */
  readonly nextGame: 'again' | 'climb' | 'waiting';
}

export interface Choice {
  readonly value: string;
  readonly label: string;
}

/** The choices in the new-game dialog. */
export type Menu = Readonly<Record<'levels' | 'decks' | 'floors', readonly Choice[]>>;

/** An agent's value and move probabilities at one decision. */
export interface Thought {
  readonly who: string;
  /** Its estimate of its own chance to win. */
  readonly odds: number | null;
  readonly options: readonly { readonly text: string; readonly chance: number; readonly isTaken: boolean }[];
}

/** A step of a replay, and whose cards to show. */
export interface ReviewPosition {
  /** How many actions have been taken. */
  readonly index: number;
  readonly seat: Player;
  readonly showsAll: boolean;
}

export interface Review extends ReviewPosition, Frame {
  readonly length: number;
  readonly names: readonly [string, string];
  /** For the action that led to this step. */
  readonly thought: Thought | null;
  /** The watched seat's chance of winning, at each action where an agent judged it. */
  readonly odds: readonly (readonly [index: number, chance: number])[];
}

export type RefusalReason = 'malformed' | 'oversized' | 'tooFast' | 'stale' | 'illegal' | 'unavailable';

export type Message =
  | { readonly type: 'welcome'; readonly language: Language }
  /** A new game, or a reconnection. It carries the whole log. */
  | ({ readonly type: 'opened'; readonly status: Status; readonly menu: Menu | null } & Frame)
  | ({ readonly type: 'moved'; readonly status: Status; readonly isOwn: boolean } & Frame)
  | { readonly type: 'status'; readonly status: Status }
  | { readonly type: 'hint'; readonly step: number; readonly text: string; readonly action: number | null }
  | { readonly type: 'review'; readonly review: Review; readonly isOpening: boolean }
  | { readonly type: 'refused'; readonly reason: RefusalReason; readonly text: string };

/** The close code for a page whose seat was opened in too many others. It must not reconnect by itself. */
export const DISPLACED = 4000;
