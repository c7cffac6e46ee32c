import type { Agent } from '../../env/core/agent.js';
import { UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { ObservationKind } from '../../env/core/layout.js';
import { ObservationBuffer } from '../../env/core/observation-buffer.js';
import { noMove, requireSeat, type Seat } from '../../env/core/seat.js';
import { makeSnapshot } from '../../env/core/snapshot.js';
import { canLeaveThread, serializeGame } from '../../runtime/workers/serialized-game.js';
import { jsonBeforeArrays, toWords } from './messages.js';

export const AGENT_METHODS = ['act', 'probabilities', 'values'] as const;

type Method = (typeof AGENT_METHODS)[number];

/** What Python's `_agents.py` says of an agent. */
export interface AgentTraits {
  /** Its number among the agents of its Python process. */
  readonly number: number;
  /** Without `act`, its moves are drawn from its probabilities. */
  readonly methods: readonly Method[];
  readonly takesMemories: boolean;
  readonly takesGames: boolean;
  readonly observation: ObservationKind;
}

/** A call to Python has a high fixed cost, so a vector env hands over this many seats at once. */
const BATCH_SIZE = 4096;
const SEEDS = 2 ** 31;

/** The text from which Python opens a game of these rules, or null if they cannot leave this thread. */
export const rulesText = (game: Game): string | null =>
  canLeaveThread(game) ? JSON.stringify(serializeGame(game)) : null;

/** The rules that an agent may know. Positions hold hidden cards, and a sample has none. */
export const rulesOf = (game: Game): string | null => rulesText(game.resample(0, 0));

/** An agent that Python plays. `ask` sends the parts of a `Decisions` message, and gives the body of the answer. */
export class PythonAgent implements Agent {
  readonly batchSize: number = BATCH_SIZE;
  readonly policy?: (seat: Seat) => Float64Array;
  readonly policyBatch?: (seats: readonly Seat[]) => Float32Array[];
  readonly assess?: (seat: Seat) => { policy: Float64Array; value: number };
  /** Python keeps the memories, under these numbers. Each seat's `memory` holds the number for its game. */
  private readonly memoryNumbers: Map<Seat, number> = new Map();
  private nextMemory = 0;
  private nextSweep = BATCH_SIZE;
  private readonly observationSize: number;
  private readonly rules: string | null;
  private readonly legal: Int32Array;
  private buffer: ObservationBuffer = new ObservationBuffer(0);
  private sample: Game | undefined;

  constructor(
    readonly traits: AgentTraits,
    private readonly game: Game,
    private readonly ask: (parts: readonly Uint8Array[]) => Uint8Array,
  ) {
    const { methods, observation, takesGames, takesMemories } = traits;
    this.observationSize = game.encodingOf(observation).observation.length;
    this.rules = takesGames ? rulesOf(game) : null;
    this.legal = new Int32Array(game.actionCount);
    // Python cannot tell a question from a move, so a question would change what the agent remembers.
    if (takesMemories || !methods.includes('probabilities')) return;
    this.policy = (seat) => new Float64Array(this.askNumbers('probabilities', [seat]));
    this.policyBatch = (seats) => {
      const table = this.askNumbers('probabilities', seats);
      return seats.map(({ actionCount }, row) => table.subarray(row * actionCount, (row + 1) * actionCount));
    };
    if (methods.includes('values'))
      this.assess = (seat) => ({ policy: this.policy!(seat), value: this.askNumbers('values', [seat])[0] });
  }

  act(seat: Seat): number {
    return this.actBatch([seat])[0];
  }

  actBatch(seats: readonly Seat[]): Int32Array {
    if (seats.length === 0) return new Int32Array(0);
    if (this.traits.methods.includes('act')) return this.askWords('act', seats);
    const table = this.askNumbers('probabilities', seats);
    return Int32Array.from(seats, (seat, row) => this.drawAction(seat, table, row * seat.actionCount));
  }

  private askNumbers(method: Method, seats: readonly Seat[]): Float32Array {
    return new Float32Array(this.askWords(method, seats).buffer);
  }

  /** The message has JSON, and then all the masks, all the observations, and any games. */
  private askWords(method: Method, seats: readonly Seat[]): Int32Array {
    const { number, takesMemories, takesGames } = this.traits;
    const rows = [this.writeMasks(seats), this.writeObservations(seats)];
    const header = jsonBeforeArrays({
      number,
      method,
      shape: [seats.length, this.game.actionCount, this.observationSize],
      ...(takesMemories && this.numberMemories(seats)),
      ...(takesGames && { rules: this.rules }),
    });
    const games = takesGames ? seats.map((seat) => this.resample(seat)) : [];
    return toWords(this.ask([header, ...rows, ...games]));
  }

  private writeMasks(seats: readonly Seat[]): Uint8Array {
    const { legal } = this;
    const masks = new Uint8Array(seats.length * legal.length);
    for (let row = 0; row < seats.length; row++) {
      if (requireSeat(seats[row]).actionCount !== legal.length)
        throw new UsageError('This agent was loaded for another game.');
      const count = seats[row].writeLegalActions(legal, 0);
      if (count === 0) throw noMove();
      for (let index = 0; index < count; index++) masks[row * legal.length + legal[index]] = 1;
    }
    return masks;
  }

  private writeObservations(seats: readonly Seat[]): Uint8Array {
    const size = this.observationSize;
    const kind = this.traits.observation;
    if (this.buffer.bytes.length < seats.length * size)
      this.buffer = new ObservationBuffer(seats.length * size);
    const observations = this.buffer.bytes.subarray(0, seats.length * size).fill(0);
    for (let row = 0; row < seats.length; row++) {
      if (kind === 'default') seats[row].writeObservation(this.buffer, row * size);
      else observations.set(seats[row].observation(kind), row * size);
    }
    return observations;
  }

  /** Each row's memory, and those that Python may drop because their games have ended. */
  private numberMemories(seats: readonly Seat[]): { memories: number[]; ended: number[] } {
    const { memoryNumbers } = this;
    const ended: number[] = [];
    const memories = seats.map((seat) => {
      const number = seat.memory(this, () => this.nextMemory++);
      const last = memoryNumbers.get(seat) ?? number;
      if (last !== number) ended.push(last);
      memoryNumbers.set(seat, number);
      return number;
    });
    if (memoryNumbers.size >= this.nextSweep) {
      for (const [seat, number] of memoryNumbers)
        if (seat.over && memoryNumbers.delete(seat)) ended.push(number);
      this.nextSweep = Math.max(BATCH_SIZE, 2 * memoryNumbers.size);
    }
    return { memories, ended };
  }

  /** An arena narrows the list of decks for each deal. The state holds its decks, so it fits the whole list too. */
  private resample(seat: Seat): Uint8Array {
    this.sample = seat.resample(seat.randomBelow(SEEDS), this.sample);
    return makeSnapshot(this.sample.cells, this.game.ruleset.fingerprint);
  }

  /** The seat's own stream makes the games the same for any number of threads. */
  private drawAction(seat: Seat, table: Float32Array, at: number): number {
    const { legal } = this;
    const count = seat.writeLegalActions(legal, 0);
    let action = legal[0];
    for (let index = 0, rest = seat.random(); index < count && rest >= 0; index++) {
      // Rounding may leave a rest, which must not go to an action with no chance.
      if (table[at + legal[index]] > 0) action = legal[index];
      rest -= table[at + legal[index]];
    }
    return action;
  }
}
