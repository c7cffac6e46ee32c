// What the server tells a page. It comes already in words and cut to one seat, so the page holds no rules.
import type { Player } from '../../../env/core/header.js';
import type { Language } from '../../../env/core/text/language.js';
import type { BossScene } from './boss-scene.js';
import type { CardFace, KardsScene } from './kards-scene.js';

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

/** What surrounds the board. */
export interface Status {
  readonly seat: Player;
  /** A request must quote it. It counts this seat's own moves, so it tells nothing of hidden ones. */
  readonly step: number;
  /** Null where no hints are given. */
  readonly hints: { readonly left: number | null } | null;
  readonly tower: {
    readonly floors: readonly number[];
    readonly floor: number;
    readonly news?: string;
  } | null;
  /** The other person, if there is one. Ready is for another game. */
  readonly partner: 'away' | 'here' | 'ready' | null;
  /** What follows the end of this game. */
  readonly nextGame: 'again' | 'climb' | 'waiting';
}

export interface Choice {
  readonly value: string;
  readonly label: string;
}

/** What a new game may be. */
export type Menu = Readonly<Record<'levels' | 'nations' | 'floors', readonly Choice[]>>;

/** What an agent made of a decision. */
export interface Thought {
  readonly who: string;
  /** Its own chance of winning, as it saw it. */
  readonly odds: number | null;
  readonly options: readonly { readonly text: string; readonly chance: number; readonly isTaken: boolean }[];
}

/** A place in a finished game, and how it is looked at. */
export interface ReviewPosition {
  /** How many actions have been taken. */
  readonly index: number;
  readonly seat: Player;
  readonly showsAll: boolean;
}

export interface Review extends ReviewPosition, Frame {
  readonly length: number;
  readonly names: readonly [string, string];
  /** Behind the action that led here. */
  readonly thought: Thought | null;
  /** The watched seat's chance of winning, at each action where an agent judged it. */
  readonly odds: readonly (readonly [index: number, chance: number])[];
}

export type RefusalReason = 'malformed' | 'oversized' | 'tooFast' | 'stale' | 'illegal' | 'unavailable';

export type Message =
  | { readonly type: 'welcome'; readonly language: Language }
  /** A new game, or one joined again. Its log is the whole so far. */
  | ({ readonly type: 'opened'; readonly status: Status; readonly menu: Menu | null } & Frame)
  | ({ readonly type: 'moved'; readonly status: Status; readonly isOwn: boolean } & Frame)
  | { readonly type: 'status'; readonly status: Status }
  | { readonly type: 'hint'; readonly step: number; readonly text: string; readonly action: number | null }
  | { readonly type: 'review'; readonly review: Review; readonly isOpening: boolean }
  | { readonly type: 'refused'; readonly reason: RefusalReason; readonly text: string };

/** The close code for a page whose seat was opened in too many others. It must not reconnect by itself. */
export const DISPLACED = 4000;
