import type { Game } from '../../env/core/game.js';
import { Header } from '../../env/core/header.js';
import { serializeGame } from '../../runtime/workers/serialized-game.js';
import { defineTask, type Task } from '../../runtime/workers/task.js';
import { Thread } from '../../runtime/workers/thread.js';
import type { Decision, OpponentSetup, OpponentWorker } from './opponent-worker.js';
import type { Opponent } from './opponent.js';

export const opponentTask: Task<OpponentSetup, OpponentWorker> = defineTask(
  'opponent',
  () => import('./opponent-worker.js'),
);

/** An opponent that searches in a thread of its own, so that a server can answer its pages meanwhile. */
export class OpponentThread {
  private readonly thread: Thread = new Thread(1, opponentTask.entry);

  constructor(
    private readonly game: Game,
    opponent: Opponent,
  ) {
    const setup: OpponentSetup = { game: serializeGame(game), opponent };
    this.thread.start({ task: opponentTask.name, setup, place: { index: 1, count: 2 } });
  }

  /** Its action in the game as it stands. The game's random streams move on as if it had thought here. */
  async act(): Promise<number> {
    const { action, streams } = (await this.thread.call('decide', [this.game.save()])) as Decision;
    this.game.cells.set(streams, Header.SeatStreams);
    return action;
  }

  /** An `act` that is still waiting fails. */
  stop(): Promise<void> {
    return this.thread.stop();
  }
}
