import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import type { Seat } from '../../env/core/seat.js';
import type { Assessment } from '../networks/network-agent.js';
import { observationKey } from './keys.js';

/** An agent that also gives its policy and value, as a trained one does. */
export interface SearchNetwork extends Agent {
  assess(seat: Seat): Assessment;
  assessBatch?(seats: readonly Seat[]): Assessment[];
}

export const canAssess = (agent: Agent): agent is SearchNetwork =>
  typeof (agent as SearchNetwork | null)?.assess === 'function';

/** It is empty until the network has run. */
export interface Request {
  assessment: Assessment | undefined;
}

/** Work that pauses whenever it has to wait for the network. */
export type Pausing<Result = void> = Generator<void, Result, void>;

/** About 30 MB of KARDS policies. */
const MAX_KEPT = 2 ** 14;

/** Runs a network on many positions at once, and only once on each. */
export class Assessor {
  private readonly kept = new Map<number, Request>();
  private waiting: Request[] = [];
  private seats: Seat[] = [];

  constructor(readonly network: SearchNetwork) {}

  /** Unless the result is known already, `game` must stay as it is until `flush`. */
  request(game: Game): Request {
    const key = observationKey(game);
    let request = this.kept.get(key);
    if (request !== undefined) return request;
    this.kept.set(key, (request = { assessment: undefined }));
    this.waiting.push(request);
    this.seats.push(game.seat());
    return request;
  }

  flush(): void {
    const { network, waiting, seats } = this;
    if (seats.length === 0) return;
    this.waiting = [];
    this.seats = [];
    const assessments = network.assessBatch?.(seats) ?? seats.map((seat) => network.assess(seat));
    waiting.forEach((request, index) => (request.assessment = assessments[index]));
    if (this.kept.size > MAX_KEPT) this.clear();
  }

  clear(): void {
    this.kept.clear();
    // An error in a plug-in may have left some behind.
    this.waiting = [];
    this.seats = [];
  }

  /** Takes the tasks in turn until all have ended, and runs the network whenever all of them wait. */
  runTogether(tasks: readonly Pausing<unknown>[]): void {
    for (let running = tasks; running.length > 0; this.flush())
      running = running.filter((task) => !task.next().done);
  }
}
