import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import { PLAYERS } from '../../env/core/header.js';
import type { Encoding } from '../../env/core/layout.js';
import type { Seat } from '../../env/core/seat.js';
import { QTables } from '../tabular/q-tables.js';
import { Trace } from '../tabular/trace.js';
import type { WorkerGroup } from './worker-group.js';

/** These never fall, since the policy that it answers keeps changing. */
const LEARNING_RATE = 0.1;
const EXPLORATION = 0.1;

/**
 * An opponent that learns to exploit the policy, and so leads it to the positions that it plays worst.
 * All workers share its tables. These change only between rollouts, so that a seed still gives one run.
 */
export class LeagueResponse implements Agent {
  private readonly tables: QTables;
  private readonly inPlay = new Map<Seat, Trace>();
  private ended: { trace: Trace; outcome: number }[] = [];
  private readonly createTrace = (): Trace => new Trace(this.tables);

  constructor(encoding: Encoding, values: Float32Array) {
    this.tables = new QTables(encoding, values, encoding.symmetry);
  }

  act(seat: Seat): number {
    const { tables, inPlay } = this;
    const best = tables.act(seat);
    const action = seat.random() < EXPLORATION ? seat.randomAction() : best;
    // A game that ends before the learner's first move never reaches `endGame`, so the game holds the trace.
    const trace = seat.memory(this, this.createTrace);
    inPlay.set(seat, trace);
    trace.add(action, best);
    return action;
  }

  /** Call it for each game that ends or is cut off, and for every game at the end of a rollout. */
  endGame(game: Game): void {
    for (const player of PLAYERS) {
      const seat = game.seatOf(player);
      const trace = this.inPlay.get(seat);
      if (trace === undefined) continue;
      this.inPlay.delete(seat);
      this.ended.push({ trace, outcome: game.over ? game.reward(player) : trace.pop() });
    }
  }

  /** Every worker calls this after its rollout. They write to the tables one after another. */
  async learn(workers: WorkerGroup): Promise<void> {
    for (let turn = 0; turn < workers.count; turn++) {
      await workers.barrier();
      if (turn !== workers.index) continue;
      for (const { trace, outcome } of this.ended) trace.learn(outcome, LEARNING_RATE);
    }
    this.ended = [];
    await workers.barrier();
  }
}
