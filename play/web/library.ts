import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { enemyOf, type Player } from '../../env/core/header.js';
import { type Replay, viewsAt } from '../../env/core/recording/replay.js';
import type { Language } from '../../env/core/text/language.js';
import { readReplay } from '../../runtime/files/replay-file.js';
import { newestFirst, savePaths } from '../session/save-file.js';
import { asSavedGame, PLAYER_NAME } from '../session/saved-game.js';
import { DAMAGED_VIEWS } from '../text/replay-words.js';
import { type Client, refuse } from './controller.js';
import { replayPresenters } from './presenters/select.js';
import type { LibraryEntry } from './protocol/messages.js';
import type { ReviewPosition } from './protocol/review.js';
import { Analyzer } from './review/analyzer.js';
import { nameOf, Reviewer } from './review/reviewer.js';

/** How many replays stay in memory, and how many files are read for one list. The oldest are left out. */
export const MAX_LISTED = 30;

interface FinishedGame {
  readonly reviewer: Reviewer;
  /** The seat of the first link's person. It is null for a game that others played. */
  readonly seat: Player | null;
  readonly time: number;
}

export const seatOfLink = (link: number, firstSeat: Player): Player =>
  link === 0 ? firstSeat : enemyOf(firstSeat);

function noSuchGame(): never {
  throw new UsageError('This server no longer has that game. Open the list of games again.');
}

function describe(
  game: number,
  replay: Replay,
  seat: Player,
  time: number,
  language: Language,
): LibraryEntry {
  const view = viewsAt(replay, replay.steps.length)[seat];
  const scene = replayPresenters(replay)[language].scene({ view });
  return {
    game,
    seat,
    time,
    kind: scene.game,
    sides: scene.game === 'kards' ? [scene.own.name, scene.enemy.name] : [scene.opponent.name],
    opponent: replay.players[seat] === PLAYER_NAME ? nameOf(replay, enemyOf(seat), language) : null,
    progress: scene.title,
    length: replay.steps.length,
    result: scene.ending?.result ?? null,
  };
}

/** The games that a page can go back to. Each has a number, so that a page never names a file. */
export class Library {
  private count: number = 0;
  private readonly finished: Map<number, FinishedGame> = new Map();
  /** A saved game's number is its index here. */
  private readonly files: string[] = [];
  private readonly analyzer: Analyzer;

  /** `gameOf` gives a game with a replay's rules. */
  constructor(gameOf: (replay: Replay) => Game) {
    this.analyzer = new Analyzer(gameOf);
  }

  /** Returns the game's number. */
  addReplay(replay: Replay, seat: Player | null): number {
    this.finished.set(this.count, { reviewer: new Reviewer(replay), seat, time: Date.now() });
    const [oldest] = this.finished.keys();
    if (this.finished.size > MAX_LISTED) this.finished.delete(oldest);
    return this.count++;
  }

  /** For a saved game that may lie outside the save folder. */
  addFile(path: string): void {
    if (!this.files.includes(resolve(path))) this.files.push(resolve(path));
  }

  reviewer(game: number): Reviewer | undefined {
    return this.finished.get(game)?.reviewer;
  }

  require(game: number): Reviewer {
    return this.reviewer(game) ?? noSuchGame();
  }

  path(game: number): string {
    return this.files.at(game) ?? noSuchGame();
  }

  /** The file reader does not check a game's own views and events, so any of a replay's may be damaged. */
  review(client: Client, position: ReviewPosition, isOpening: boolean = false): void {
    const { reviewer, seat = null } = this.finished.get(position.game) ?? {};
    if (reviewer === undefined || position.index > reviewer.replay.steps.length)
      return refuse(client, 'unavailable');
    try {
      const ownSeat = seat === null ? null : seatOfLink(client.link, seat);
      client.send({ type: 'review', review: reviewer.review(position, client.language, ownSeat), isOpening });
    } catch {
      refuse(client, 'unavailable', DAMAGED_VIEWS);
    }
  }

  /** Starts a game's analysis, the first time, and tells the page how far that has come. */
  analyze(client: Client, game: number): void {
    const reviewer = this.reviewer(game);
    if (reviewer === undefined) return refuse(client, 'unavailable');
    const { ratings, failure, progress } = (reviewer.analysis ??= this.analyzer.analyze(reviewer.replay));
    client.send({ type: 'analysis', game, progress: (ratings ?? failure) === undefined ? progress : 1 });
  }

  close(): void {
    this.analyzer.stop();
  }

  /** The games that have ended on this server, the latest first. */
  listReplays({ link, language }: Client): LibraryEntry[] {
    return Array.from(this.finished, ([game, { reviewer, seat, time }]) =>
      describe(game, reviewer.replay, seatOfLink(link, seat ?? 0), time, language),
    ).reverse();
  }

  /** The files that can be resumed, the latest first, apart from `current`. */
  async listSaves({ language }: Client, current: string): Promise<LibraryEntry[]> {
    for (const path of savePaths()) this.addFile(path);
    const paths = this.files.filter((path) => path !== resolve(current) && existsSync(path));
    const entries: LibraryEntry[] = [];
    for (const path of newestFirst(paths).slice(0, MAX_LISTED)) {
      try {
        const { replay, settings } = asSavedGame(await readReplay(path), path);
        entries.push(
          describe(this.files.indexOf(path), replay, settings.seat, statSync(path).mtimeMs, language),
        );
      } catch {
        // A file that is finished, damaged or gone has no game to go on with.
      }
    }
    return entries;
  }
}
