import { UsageError } from '../../env/core/checks.js';
import { PLAYERS } from '../../env/core/header.js';
import type { Replay, Viewer } from '../../env/core/recording/replay.js';
import type { Plugin } from '../../env/kards/language/vocabulary/plugin.js';
import { PLAYER_NAME } from '../session/saved-game.js';
import { DAMAGED_VIEWS } from '../text/replay-words.js';
import { type Client, type Controller, type PageRequest, refuse } from './controller.js';
import { GameController } from './game-controller.js';
import { Library } from './library.js';
import { GameFactory } from './new-game.js';
import type { ReviewPosition } from './protocol/review.js';

/** Serves a replay file, and hands its pages over to a game once one of them plays on from it. */
export class ReplayController implements Controller {
  readonly linkCount: number = 1;
  private fail!: (error: unknown) => void;
  readonly failure: Promise<never> = new Promise((_, reject) => (this.fail = reject));
  game: GameController | undefined;
  private readonly games: GameFactory;
  private readonly library: Library = new Library((replay) => this.games.gameOf(replay));
  private readonly clients: Set<Client> = new Set();
  private readonly opening: ReviewPosition;
  private isDealing: boolean = false;

  constructor(
    private readonly recorded: Replay,
    viewer: Viewer,
    /** The analysis and a game that plays on need those that the replay names. */
    plugins: readonly Plugin[] = [],
  ) {
    this.games = new GameFactory({ locale: 'en' }, undefined, { plugins });
    const ownSeat = PLAYERS.find((player) => recorded.players[player] === PLAYER_NAME) ?? null;
    const seat = viewer === 'all' ? (ownSeat ?? 0) : viewer;
    try {
      this.opening = {
        game: this.library.addReplay(recorded, ownSeat),
        index: 0,
        seat,
        showsAll: viewer === 'all',
      };
      this.library.require(this.opening.game).review(this.opening, 'en');
    } catch (cause) {
      throw cause instanceof UsageError ? cause : new UsageError(DAMAGED_VIEWS, { cause });
    }
  }

  replay(game: number): Replay | undefined {
    return this.library.reviewer(game)?.replay;
  }

  connect(client: Client): void {
    if (this.game) return this.game.connect(client);
    this.clients.add(client);
    this.library.review(client, this.opening, true);
  }

  leave(client: Client): void {
    this.clients.delete(client);
    this.game?.leave(client);
  }

  handle(client: Client, request: PageRequest): void {
    if (this.game) return this.game.handle(client, request);
    if (request.type === 'review') return this.library.review(client, request);
    if (request.type === 'analyze') return this.library.analyze(client, request.game);
    if (request.type !== 'playOn' || this.isDealing) return refuse(client, 'unavailable');
    this.playOn(client, request).catch(this.fail);
  }

  close(): void {
    (this.game ?? this.library).close();
  }

  private async playOn(
    client: Client,
    { index, seat }: Extract<PageRequest, { type: 'playOn' }>,
  ): Promise<void> {
    const { games } = this;
    this.isDealing = true;
    try {
      this.game = new GameController(
        await games.playOn(undefined, this.recorded, index, seat),
        games,
        this.library,
      );
    } catch (error) {
      if (error instanceof UsageError) return refuse(client, 'unavailable', error.message);
      throw error;
    } finally {
      this.isDealing = false;
    }
    this.game.failure.catch(this.fail);
    for (const each of this.clients) this.game.connect(each);
  }
}
