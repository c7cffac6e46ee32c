import { isDeepStrictEqual } from 'node:util';
import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import type { Seat } from '../../env/core/seat.js';
import type { Assessment, SearchAssessment } from '../networks/assessment.js';
import { knowledgeKey, observationKey } from './keys.js';

/** An agent that also gives its policy and value, as a trained one does. The rest is as `NetworkAgent` has it. */
export interface SearchNetwork extends Agent {
  assess(seat: Seat): Assessment;
  assessBatch?(seats: readonly Seat[], needsPolicy: readonly boolean[]): SearchAssessment[];
  readonly readsOnlyObservation?: boolean;
}

export const canAssess = (agent: Agent): agent is SearchNetwork =>
  typeof (agent as SearchNetwork | null)?.assess === 'function';

/** It is empty until the network has run. */
export interface Request {
  assessment: SearchAssessment | undefined;
}

/** Work that pauses whenever it has to wait for the network. */
export type Pausing<Result = void> = Generator<void, Result, void>;

/** At most about 30 MB of KARDS policies. */
const MAX_KEPT = 2 ** 14;

function assessAlone(network: SearchNetwork, seat: Seat): SearchAssessment {
  const { policy, value } = network.assess(seat);
  const likeliest = seat
    .legalActions()
    .reduce((best, action) => (policy[action] > policy[best] ? action : best));
  return { policy, value, likeliest };
}

/** Runs a network on many positions at once, and only once on each. */
export class Assessor {
  private kept = new Map<number, Request>();
  /** What was kept before `moveOn`, and the requests that it answers. */
  private earlier = new Map<number, Request>();
  private recalled: [Request, SearchAssessment][] = [];
  private waiting: Request[] = [];
  private seats: Seat[] = [];
  private needsPolicy: boolean[] = [];
  private sample: Game | undefined;

  constructor(readonly network: SearchNetwork) {}

  /** Unless the result is known already, `game` must stay as it is until `flush`. */
  request(game: Game, needsPolicy: boolean = true): Request {
    const key = needsPolicy ? this.keyOf(game) : -this.keyOf(game);
    let request = this.kept.get(key);
    if (request !== undefined) return request;
    this.kept.set(key, (request = { assessment: undefined }));
    const known = this.earlier.get(key)?.assessment;
    // This waits too, so that earlier decisions cannot change the order in which the tasks end.
    if (known !== undefined) {
      this.recalled.push([request, known]);
      return request;
    }
    this.waiting.push(request);
    this.seats.push(game.seat());
    this.needsPolicy.push(needsPolicy);
    return request;
  }

  flush(): void {
    const { network, recalled, waiting, seats, needsPolicy } = this;
    this.forgetWaiting();
    if (this.kept.size > MAX_KEPT) this.kept.clear();
    for (const [request, known] of recalled) request.assessment = known;
    if (seats.length === 0) return;
    const assessments =
      network.assessBatch?.(seats, needsPolicy) ?? seats.map((seat) => assessAlone(network, seat));
    waiting.forEach((request, index) => (request.assessment = assessments[index]));
  }

  /** Starts on another decision. The last one's results are reused if the network still agrees with them on `game`. */
  moveOn(game: Game): void {
    const { kept, network } = this;
    const known = kept.get(this.keyOf(game))?.assessment;
    this.clear();
    if (known === undefined) return;
    const { policy, value } = network.assess(game.seat());
    if (value === known.value && isDeepStrictEqual(policy, known.policy)) this.earlier = kept;
  }

  clear(): void {
    this.kept = new Map();
    this.earlier = new Map();
    // An error in a plug-in may have left some behind.
    this.forgetWaiting();
  }

  /** Takes the tasks in turn until all have ended, and runs the network whenever all of them wait. */
  runTogether(tasks: readonly Pausing<unknown>[]): void {
    for (let running = tasks; running.length > 0; this.flush())
      running = running.filter((task) => !task.next().done);
  }

  /** It covers all that the network may read, which unless it says otherwise is all that the mover knows. */
  private keyOf(game: Game): number {
    if (this.network.readsOnlyObservation) return observationKey(game);
    return knowledgeKey(game, (this.sample ??= game.resample(game.player, 0)));
  }

  private forgetWaiting(): void {
    this.recalled = [];
    this.waiting = [];
    this.seats = [];
    this.needsPolicy = [];
  }
}
