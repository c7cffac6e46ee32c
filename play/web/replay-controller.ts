import { UsageError } from '../../env/core/checks.js';
import type { Replay, Viewer } from '../../env/core/recording/replay.js';
import { DAMAGED_VIEWS } from '../text/replay-words.js';
import { type Client, type Controller, type PageRequest, refuse } from './controller.js';
import { GameController } from './game-controller.js';
import { Library } from './library.js';
import { GameFactory } from './new-game.js';
import type { ReviewPosition } from './protocol/messages.js';

/** Serves a replay file, and hands its pages over to a game once one of them plays on from it. */
export class ReplayController implements Controller {
  readonly linkCount: number = 1;
  private fail!: (error: unknown) => void;
  readonly failure: Promise<never> = new Promise((_, reject) => (this.fail = reject));
  game: GameController | undefined;
  private readonly library: Library = new Library();
  private readonly clients: Set<Client> = new Set();
  private readonly opening: ReviewPosition;
  private isDealing: boolean = false;

  constructor(
    private readonly recorded: Replay,
    viewer: Viewer,
  ) {
    const seat = viewer === 1 ? 1 : 0;
    try {
      this.opening = {
        game: this.library.addReplay(recorded, seat),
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
    if (request.type !== 'playOn' || this.isDealing) return refuse(client, 'unavailable');
    this.playOn(client, request).catch(this.fail);
  }

  private async playOn(
    client: Client,
    { index, seat }: Extract<PageRequest, { type: 'playOn' }>,
  ): Promise<void> {
    const games = new GameFactory({ locale: client.language });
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
