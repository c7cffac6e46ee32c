import { UsageError } from '../../env/core/checks.js';
import type { Player } from '../../env/core/header.js';
import type { Replay, Viewer } from '../../env/core/recording/replay.js';
import { DAMAGED_VIEWS } from '../text/replay-words.js';
import type { ReviewPosition } from './protocol/messages.js';
import type { Request } from './protocol/requests.js';
import { Reviewer } from './reviewer.js';
import { refuse, type Controller, type Client } from './controller.js';

/** Serves a replay file. The file reader does not check game-specific views and events, so any may be damaged. */
export class ReplayController implements Controller {
  readonly seats: readonly Player[] = [0];
  private readonly reviewer: Reviewer;
  private readonly opening: ReviewPosition;

  constructor(
    readonly replay: Replay,
    viewer: Viewer,
  ) {
    this.opening = { index: 0, seat: viewer === 1 ? 1 : 0, showsAll: viewer === 'all' };
    try {
      this.reviewer = new Reviewer(replay);
      this.reviewer.review(this.opening, 'en');
    } catch (cause) {
      throw cause instanceof UsageError ? cause : new UsageError(DAMAGED_VIEWS, { cause });
    }
  }

  connect(client: Client): void {
    this.reviewer.answer(client, this.opening, true);
  }

  leave(): void {}

  handle(client: Client, request: Request): void {
    if (request.type !== 'review') return refuse(client, 'unavailable');
    try {
      this.reviewer.answer(client, request);
    } catch {
      refuse(client, 'unavailable', DAMAGED_VIEWS);
    }
  }
}
