// The server's messages. They hold finished text for one seat, so the page needs no rules.
import type { Player } from '../../../env/core/header.js';
import type { Language } from '../../../env/core/text/language.js';
import type { BuilderState } from './builder.js';
import type { Decision, Report, ReviewPosition, Series } from './review.js';
import type { BossScene, CardFace, Choice, KardsScene, Result } from './scenes.js';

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

/** One step of a guided game. */
export interface Guidance {
  readonly text: string;
  readonly number: number;
  readonly count: number;
  /** The move that it asks for. */
  readonly actions: readonly number[];
}

/** The state of the page apart from the board. */
export interface Status {
  readonly seat: Player;
  /** A request must repeat this number. It counts only this seat's moves, so it reveals no hidden ones. */
  readonly step: number;
  /** The agent's level or name. Null between two people. */
  readonly opponent: string | null;
  /** Null where no hints are given. */
  readonly hints: { readonly left: number | null } | null;
  readonly tower: {
    readonly floors: readonly number[];
    readonly floor: number;
    readonly news?: string;
  } | null;
  /** The other person, if there is one. `ready` means that they have asked for another game. */
  readonly partner: 'away' | 'here' | 'ready' | null;
  /** Whether another page has this seat open too, in a game between two people. */
  readonly isShared: boolean;
  /** What follows the end of this game. `playOn` is the other person's offer to go back to a position. */
  readonly nextGame: 'again' | 'climb' | 'realGame' | 'playOn' | 'waiting';
  readonly guide: Guidance | null;
  /** Where the game's review opens, once it is over. */
  readonly finished: ReviewPosition | null;
}

/** A saved game or a replay. */
export interface LibraryEntry {
  /** The number by which a request names it. */
  readonly game: number;
  readonly kind: Scene['game'];
  /** The seat that this page's person had. */
  readonly seat: Player;
  /** The two sides of a battle, or whom a boss fight is against. */
  readonly sides: readonly string[];
  /** Null unless it was a person's game against an agent. */
  readonly opponent: string | null;
  readonly progress: string;
  /** In actions. */
  readonly length: number;
  readonly result: Result | null;
  /** When it was last played, in milliseconds since 1970. */
  readonly time: number;
}

export type Listing = Readonly<Record<'saves' | 'replays', readonly LibraryEntry[]>>;

/** The choices in the new-game dialog. */
export type Menu = Readonly<Record<'levels' | 'decks' | 'floors', readonly Choice[]>>;

export interface Review extends ReviewPosition, Frame {
  readonly length: number;
  readonly names: readonly [string, string];
  /** The seat that this page's person played, if any. */
  readonly ownSeat: Player | null;
  /** Null at the end, and for a move of the other side while its cards are hidden. */
  readonly decision: Decision | null;
  /** The watched seat's chance of winning, from what it knew. */
  readonly chances: Series;
  /** Where each turn or round begins, with its number. */
  readonly turns: Series;
  /** Both are null until the analysis has ended. */
  readonly report: Report | null;
  readonly failure: string | null;
}

export type RefusalReason = 'malformed' | 'oversized' | 'tooFast' | 'stale' | 'illegal' | 'unavailable';

export type Message =
  | { readonly type: 'welcome'; readonly language: Language }
  /** A new game, or a reconnection. It carries the whole log. */
  | ({ readonly type: 'opened'; readonly status: Status; readonly menu: Menu | null } & Frame)
  | ({ readonly type: 'moved'; readonly status: Status; readonly isOwn: boolean } & Frame)
  | { readonly type: 'status'; readonly status: Status }
  | {
      readonly type: 'hint';
      readonly step: number;
      readonly text: string;
      readonly actions: readonly number[];
    }
  | ({ readonly type: 'library' } & Listing)
  | ({ readonly type: 'builder' } & BuilderState)
  | { readonly type: 'review'; readonly review: Review; readonly isOpening: boolean }
  /** How much of a game's analysis is done. It is 1 only once that has ended. */
  | { readonly type: 'analysis'; readonly game: number; readonly progress: number }
  | { readonly type: 'refused'; readonly reason: RefusalReason; readonly text: string };

/** The close code for a page whose seat was opened in too many others. It must not reconnect by itself. */
export const DISPLACED = 4000;
