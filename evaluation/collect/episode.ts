import type { ObservationKind } from '../../env/core/layout.js';
import { ObservationBuffer } from '../../env/core/observation-buffer.js';
import type { Seat } from '../../env/core/seat.js';
import type { ColumnName } from './dataset.js';
import { type Column, DTYPES, rowBytes } from './npy.js';

const FIRST_CAPACITY = 16;

type Arrays = Record<ColumnName, Uint8Array | Int32Array | Float32Array>;

/** One player's decisions in one game. Its memory serves game after game. */
export class Episode {
  length = 0;
  private capacity = 0;
  private observations = new ObservationBuffer(0);
  private arrays = {} as Arrays;
  private readonly legal: Int32Array;

  constructor(
    private readonly columns: readonly Column<ColumnName>[],
    private readonly kind: ObservationKind,
    private readonly observationSize: number,
    actionCount: number,
  ) {
    this.legal = new Int32Array(actionCount);
    this.grow();
  }

  /** Adds a decision, before its action is applied. Without a policy, the action gets all the probability. */
  add(seat: Seat, action: number, policy: ArrayLike<number> | undefined): void {
    if (this.length === this.capacity) this.grow();
    const row = this.length++;
    const { observations, legal, observationSize } = this;
    const { masks, policies, actions } = this.arrays;

    observations.bytes.fill(0, row * observationSize, (row + 1) * observationSize);
    if (this.kind === 'full') seat.writeFullObservation(observations, row * observationSize);
    else if (this.kind === 'default') seat.writeObservation(observations, row * observationSize);
    else observations.bytes.set(seat.observation(this.kind), row * observationSize);

    const first = row * legal.length;
    masks.fill(0, first, first + legal.length);
    for (let index = seat.writeLegalActions(legal, 0) - 1; index >= 0; index--)
      masks[first + legal[index]] = 1;
    actions[row] = action;

    if (policies === undefined) return;
    if (policy !== undefined) return policies.set(policy, first);
    policies.fill(0, first, first + legal.length);
    policies[first + actions[row]] = 1;
  }

  finish(game: number, seat: number, agent: number, reward: number): void {
    const { arrays, length } = this;
    arrays.games.fill(game, 0, length);
    arrays.seats.fill(seat, 0, length);
    arrays.agents.fill(agent, 0, length);
    arrays.rewards.fill(0, 0, length)[length - 1] = reward;
    arrays.ends.fill(0, 0, length)[length - 1] = 1;
  }

  bytes(column: Column<ColumnName>): Uint8Array {
    return new Uint8Array(this.arrays[column.name].buffer, 0, this.length * rowBytes(column));
  }

  private grow(): void {
    this.capacity = Math.max(FIRST_CAPACITY, 2 * this.capacity);
    this.observations = new ObservationBuffer(this.capacity * this.observationSize);
    const entries = this.columns.map(({ name, dtype, width = 1 }) => {
      const array =
        name === 'observations' ? this.observations.bytes : new DTYPES[dtype](this.capacity * width);
      array.set(this.arrays[name] ?? []);
      return [name, array];
    });
    this.arrays = Object.fromEntries(entries);
  }
}
