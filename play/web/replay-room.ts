import { UsageError } from '../../env/core/checks.js';
import type { Player } from '../../env/core/header.js';
import type { Replay, Viewer } from '../../env/core/recording/replay.js';
import { DAMAGED_VIEWS } from '../terminal/replay/words.js';
import type { Vantage } from './protocol.js';
import type { Request } from './requests.js';
import { Reviewer } from './reviewer.js';
import { refuse, type Room, type Visitor } from './room.js';

/** A replay from a file. Its views and events are the game's own, so reading the file did not check them. */
export class ReplayRoom implements Room {
  readonly seats: readonly Player[] = [0];
  private readonly reviewer: Reviewer;
  private readonly opening: Vantage;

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

  greet(visitor: Visitor): void {
    this.reviewer.answer(visitor, this.opening, true);
  }

  leave(): void {}

  handle(visitor: Visitor, request: Request): void {
    if (request.type !== 'review') return refuse(visitor, 'unavailable');
    try {
      this.reviewer.answer(visitor, request);
    } catch {
      refuse(visitor, 'unavailable', DAMAGED_VIEWS);
    }
  }
}
