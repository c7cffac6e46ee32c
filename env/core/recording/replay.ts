import { applyChanges, type Changes } from '../changes.js';
import { quote, requireInteger, UsageError } from '../checks.js';
import type { Player } from '../header.js';

/** Whose eyes a replay is seen through. */
export type Viewer = Player | 'all';

/** What an agent made of a position. */
export interface Thought {
  /** The legal actions, likeliest first, with each one in words. */
  readonly policy: readonly { action: number; text: string; probability: number }[];
  /** The reward that it expected, if it has a value function. */
  readonly value?: number;
}

export interface CapturedEvents<Event = unknown> {
  /** With nothing hidden. */
  readonly events: readonly Event[];
  /** The events as each seat saw them, unless both saw all. */
  readonly seen?: readonly [readonly Event[], readonly Event[]];
}

export interface ReplayStep<Event = unknown> extends CapturedEvents<Event> {
  readonly player: Player;
  /** Null where the mover forfeited. */
  readonly action: number | null;
  /** The action in English. It may name a card that only the mover knew. */
  readonly text: string;
  readonly thought?: Thought;
  /** From the two views before this step to the two after it. `viewsAt` applies them. */
  readonly changes: Changes;
}

/** How a game began: the arguments of `Game.start`. */
export interface Deal {
  readonly seed: number;
  readonly swapSides: boolean;
  readonly resetOptions?: object;
}

/** One game as plain data. It holds every hidden card, so keep it from the players until the end. */
export interface Replay<View = unknown, Event = unknown> extends Deal {
  /** The game's name and its environment's id. */
  readonly game: string;
  readonly env: string;
  /** The resolved options, without the plug-ins. */
  readonly options: object;
  /** Their names, in order. */
  readonly plugins: readonly string[];
  readonly fingerprint: number;
  /** Who played each seat. */
  readonly players: readonly [string, string];
  readonly over: boolean;
  readonly winner: Player | null;
  readonly opening: CapturedEvents<Event> & { readonly views: readonly [View, View] };
  readonly steps: readonly ReplayStep<Event>[];
  /** The game's own words for what the views and events name, such as card texts. */
  readonly glossary: object;
  /** Where the agents' random streams stood at the end, so that a resumed game goes on as it would have. */
  readonly seatStreams: readonly number[];
  /** The recording program's own data, such as a saved game's hint count. */
  readonly extra?: Readonly<Record<string, unknown>>;
}

export function requireReplay(replay: Replay): void {
  if (Array.isArray(replay?.steps)) return;
  throw new UsageError(`Give a replay, such as readReplay gives once awaited, not ${quote(replay)}.`);
}

export function eventsSeenBy<Event>(step: CapturedEvents<Event>, viewer: Viewer): readonly Event[] {
  if (step?.events === undefined)
    throw new UsageError(`Give a replay's step or opening, not ${quote(step)}.`);
  return viewer === 'all' || step.seen === undefined ? step.events : step.seen[viewer];
}

/** Both seats' views after the deal, and then after each step. They are changed in place as it goes. */
export function* walkViews<View>({ opening, steps }: Replay<View>): Generator<readonly [View, View]> {
  const views = structuredClone(opening.views);
  yield views;
  for (const { changes } of steps) {
    applyChanges(views, changes);
    yield views;
  }
}

/** Both seats' views after this many steps. No rule is run, so any version of the rules can show them. */
export function viewsAt<View>(replay: Replay<View>, position: number): readonly [View, View] {
  requireReplay(replay);
  requireInteger('position', position, 0, replay.steps.length);
  const walk = walkViews(replay);
  for (let skipped = 0; skipped < position; skipped++) walk.next();
  return walk.next().value;
}
