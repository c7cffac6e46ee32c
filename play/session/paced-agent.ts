import { isHidden } from '../../agents/hidden-action.js';
import type { DirectAgent } from '../../agents/levels.js';
import type { Agent } from '../../env/core/agent.js';
import type { Seat } from '../../env/core/seat.js';

const QUICK_PAUSE_MS = 5;
const SEARCH_PAUSE_MS = 1000;
/** A search leaves the rest of the pause for the next decision, in case its move is a hidden one. */
const SEARCH_SHARE = 0.75;
/** This is kept for the work around the searches, and for a search that overshoots its limit. */
const SEARCH_RESERVE_MS = 70;
/** A measured pause has room for two hidden moves and a visible one. */
const DECISIONS_PER_PAUSE = 3;

const NEVER_NOTIFIED = new Int32Array(new SharedArrayBuffer(4));

/**
 * Makes each visible move after the same pause. Otherwise a longer wait would tell a person that the agent had
 * first armed a countermeasure, and a shorter one that it had no choice.
 */
export class PacedAgent implements Agent {
  private pauseStart: number | undefined;

  private constructor(
    private readonly decide: (seat: Seat, msLeft: number, followsHiddenMove: boolean) => number,
    private pauseMs: number,
    private readonly isMeasured: boolean = false,
  ) {}

  /** For a bot or a network, whose decisions take far less than the pause. */
  static quick(agent: Agent): PacedAgent {
    return new PacedAgent((seat) => agent.act(seat), QUICK_PAUSE_MS);
  }

  /** For a level that does not search, apart from a short look for a win. */
  static direct(agent: DirectAgent): PacedAgent {
    return new PacedAgent((seat, _, followsHiddenMove) => agent.act(seat, followsHiddenMove), QUICK_PAUSE_MS);
  }

  /** For a search that takes a time limit. */
  static timed(search: (ms: number) => Agent): PacedAgent {
    const limit = (msLeft: number): number =>
      Math.max(1, Math.round(SEARCH_SHARE * (msLeft - SEARCH_RESERVE_MS)));
    return new PacedAgent((seat, msLeft) => search(limit(msLeft)).act(seat), SEARCH_PAUSE_MS);
  }

  /** For an agent of unknown speed. The pause follows its slowest decision so far, and never shrinks. */
  static measured(agent: Agent): PacedAgent {
    return new PacedAgent((seat) => agent.act(seat), QUICK_PAUSE_MS, true);
  }

  act(seat: Seat): number {
    const now = performance.now();
    const followsHiddenMove = this.pauseStart !== undefined;
    const start = (this.pauseStart ??= now);
    const action = this.decide(seat, start + this.pauseMs - now, followsHiddenMove);
    if (this.isMeasured)
      this.pauseMs = Math.max(this.pauseMs, DECISIONS_PER_PAUSE * (performance.now() - now));
    if (isHidden(seat, action)) return action;
    this.pauseStart = undefined;
    // It blocks as thinking does. With a timer, the server's replies would show when the thinking had ended.
    Atomics.wait(NEVER_NOTIFIED, 0, 0, start + this.pauseMs - performance.now());
    return action;
  }
}
