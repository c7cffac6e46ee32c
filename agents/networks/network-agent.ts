import type { Agent } from '../../env/core/agent.js';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Encoding } from '../../env/core/layout.js';
import { noMove, requireSeat, type Seat } from '../../env/core/seat.js';
import { InputBatch } from './inputs.js';
import type { Evaluator, Outputs } from './network.js';
import { sample, softmax } from './softmax.js';

export interface Assessment {
  /** A probability for each action, 0 where illegal. */
  readonly policy: Float64Array;
  /** The reward that the seat can expect: from -1 to 1, roughly, unless rewards were shaped. */
  readonly value: number;
}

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

  /** The policy and the value from one pass, as a search wants them. */
  assess(seat: Seat): Assessment {
    return this.assessBatch([seat])[0];
  }

  /** What `assess` gives for each seat, in less time. */
  assessBatch(seats: readonly Seat[]): Assessment[] {
    const { logits, values } = this.evaluate(seats);
    const { batch, probabilities } = this;
    const { actions, actionStarts } = batch;
    const size = probabilities.length;
    const policies = new Float64Array(seats.length * size);
    return seats.map((_, row) => {
      const first = actionStarts[row];
      const count = actionStarts[row + 1] - first;
      const policy = policies.subarray(row * size, (row + 1) * size);
      softmax(logits, first, count, probabilities);
      for (let index = 0; index < count; index++) policy[actions[first + index]] = probabilities[index];
      return { policy, value: values[row] };
    });
  }

  private evaluate(seats: readonly Seat[]): Outputs<Float32Array> {
    const { batch } = this;
    batch.clear();
    for (const seat of seats) {
      if (batch.add(requireSeat(seat)) === 0) throw noMove();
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
