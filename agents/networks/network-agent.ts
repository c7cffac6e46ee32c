import type { Agent } from '../../env/core/agent.js';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Encoding } from '../../env/core/layout.js';
import { noMove, requireSeat, type Seat } from '../../env/core/seat.js';
import { type Assessment, RowAssessment, type SearchAssessment } from './assessment.js';
import { InputBatch } from './inputs.js';
import type { Evaluator, Outputs } from './network.js';
import { sample, softmax } from './softmax.js';

/** Seats go through the network this many at a time, which keeps its layers in the cache. */
const GROUP_SIZE = 256;

/** Plays by sampling a network's policy: always taking the likeliest action would be easy to exploit. */
export class NetworkAgent implements Agent {
  private readonly batch: InputBatch;
  private readonly probabilities: Float64Array;

  constructor(
    private readonly evaluator: Pick<Evaluator, 'evaluate' | 'encoding'>,
    encoding: Encoding,
    private readonly temperature: number = 1,
  ) {
    this.batch = new InputBatch(evaluator.encoding ?? encoding);
    this.probabilities = new Float64Array(encoding.actions.length);
  }

  /** The same network, with its logits divided by `temperature`. Above 1 it plays more randomly. */
  withTemperature(temperature: number): NetworkAgent {
    return new NetworkAgent(this.evaluator, this.batch.encoding, temperature);
  }

  act(seat: Seat): number {
    return this.choose(seat, 0, this.evaluate([seat]).logits);
  }

  actBatch(seats: readonly Seat[]): number[] {
    if (!Array.isArray(seats)) throw new UsageError(`actBatch takes a list of seats, not ${quote(seats)}.`);
    const actions: number[] = [];
    for (let first = 0; first < seats.length; first += GROUP_SIZE) {
      const group = seats.slice(first, first + GROUP_SIZE);
      const { logits } = this.evaluate(group);
      group.forEach((seat, row) => actions.push(this.choose(seat, row, logits)));
    }
    return actions;
  }

  policy(seat: Seat): Float64Array {
    return this.assess(seat).policy;
  }

  /** The policy and the value from one pass. */
  assess(seat: Seat): Assessment {
    const [{ policy, value }] = this.assessBatch([seat]);
    return { policy, value };
  }

  /** `assess` for a search. Where `needsPolicy` is false, the actions are not scored, and only the value holds. */
  assessBatch(seats: readonly Seat[], needsPolicy?: readonly boolean[]): SearchAssessment[] {
    const { logits, values } = this.evaluate(seats, needsPolicy);
    const { actions, actionStarts, encoding } = this.batch;
    const scores = {
      actions: actions.slice(0, logits.length),
      logits: logits.slice(),
      actionCount: encoding.actions.length,
    };
    return seats.map(
      (_, row) => new RowAssessment(scores, actionStarts[row], actionStarts[row + 1], values[row]),
    );
  }

  /** Whether the default observation and the legal actions are all that it reads. A lookahead is not. */
  get readsOnlyObservation(): boolean {
    return this.batch.encoding.actionFeatures === undefined;
  }

  private evaluate(seats: readonly Seat[], needsPolicy?: readonly boolean[]): Outputs<Float32Array> {
    const { batch } = this;
    batch.clear();
    for (let row = 0; row < seats.length; row++) {
      if (batch.add(requireSeat(seats[row])) === 0) throw noMove();
      if (needsPolicy?.[row] === false) batch.dropOtherActions();
    }
    const outputs = this.evaluator.evaluate(batch, batch.rowsFrom(0));
    for (let index = 0; index < outputs.logits.length; index++) outputs.logits[index] /= this.temperature;
    return outputs;
  }

  private choose(seat: Seat, row: number, logits: Float32Array): number {
    const { actions, actionStarts } = this.batch;
    const first = actionStarts[row];
    const count = actionStarts[row + 1] - first;
    softmax(logits, first, count, this.probabilities);
    return actions[first + sample(this.probabilities, count, seat.random())];
  }
}
