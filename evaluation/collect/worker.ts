import { loadAgent } from '../../agents/load-agent.js';
import type { Agent } from '../../env/core/agent.js';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { PLAYERS } from '../../env/core/header.js';
import type { ObservationKind } from '../../env/core/layout.js';
import { Match } from '../../env/core/match.js';
import type { Seat } from '../../env/core/seat.js';
import { Pacer } from '../../runtime/signals.js';
import { deserializeGame, type SerializedGame } from '../../runtime/workers/serialized-game.js';
import type { WorkerPlace } from '../../runtime/workers/task.js';
import { pairsBelow } from '../arena/agent-stats.js';
import { callAgent, isBot, namedAgent, playNamed } from '../arena/named-agent.js';
import { type ColumnName, writeRows } from './dataset.js';
import { Episode } from './episode.js';
import type { Column } from './npy.js';

export interface CollectJob {
  readonly game: SerializedGame;
  readonly agents: readonly (string | Agent)[];
  readonly names: readonly string[];
  readonly observation: ObservationKind;
  readonly columns: readonly Column<ColumnName>[];
  readonly out: string;
  /** Deal n is seeded with `firstSeed + n`. */
  readonly firstSeed: number;
  /** Once it is not 0, `play` drops its games and returns. */
  readonly stop: Int32Array;
}

/** A run of games, by their numbers. */
export type GameRange = readonly [first: number, end: number];

/** A game in play, and each seat's decisions in it. */
interface Slot {
  readonly game: Game;
  readonly episodes: readonly Episode[];
}

export async function start(job: CollectJob, { index }: WorkerPlace): Promise<CollectWorker> {
  const game = await deserializeGame(job.game);
  const agents: Agent[] = [];
  for (const given of job.agents)
    agents.push(typeof given === 'string' ? await loadAgent(given, game) : given);
  return new CollectWorker(job, index, game, agents);
}

/** One thread's part in `collect`. It plays some games, and is then told where in the files they go. */
export class CollectWorker {
  private readonly agents: readonly Agent[];
  /** The agents' numbers by seat. As in the arena, every deal is played in each seating. */
  private readonly seatings: readonly (readonly number[])[];
  private readonly slots: Slot[] = [];
  private readonly episodes = new Map<Seat, Episode>();
  private readonly pacer = new Pacer();
  private readonly shouldPause: (() => boolean) | undefined;

  constructor(
    private readonly job: CollectJob,
    private readonly index: number,
    private readonly game: Game,
    agents: readonly Agent[],
  ) {
    this.agents = agents.map((agent, number) => this.recording(job.names[number], agent));
    this.seatings =
      agents.length === 1 ? [[0, 0]] : pairsBelow(agents.length).flatMap((pair) => [pair, pair.toReversed()]);
    this.shouldPause = agents.every((agent) => isBot(agent, game)) ? undefined : () => this.pacer.isDue;
  }

  /** Plays this worker's range, and gives the steps of each game. */
  async play(ranges: readonly GameRange[]): Promise<number[] | undefined> {
    const { job, seatings, slots } = this;
    const [first, end] = ranges[this.index];
    const matches = seatings.map((): Match[] => []);
    for (let number = first; number < end; number++) {
      const { game, episodes } = (slots[number - first] ??= this.createSlot());
      game.reset(job.firstSeed + Math.floor(number / seatings.length));
      for (const episode of episodes) episode.length = 0;
      const [one, other] = seatings[number % seatings.length];
      matches[number % seatings.length].push(new Match(game, [this.agents[one], this.agents[other]]));
    }
    for (const [seating, agents] of seatings.entries()) {
      const names = agents.map((agent) => job.names[agent]);
      while (!playNamed(matches[seating], names, this.shouldPause)) {
        await this.pacer.pause();
        if (Atomics.load(job.stop, 0) !== 0) return undefined;
      }
    }
    return slots.slice(0, end - first).map(({ game, episodes }, place) => {
      const agents = seatings[(first + place) % seatings.length];
      for (const seat of PLAYERS) episodes[seat].finish(first + place, seat, agents[seat], game.reward(seat));
      return episodes[0].length + episodes[1].length;
    });
  }

  /** Writes as many of the games just played as this worker's order says. */
  write(orders: readonly { readonly games: number; readonly firstRow: number }[]): void {
    const { games, firstRow } = orders[this.index];
    const episodes = this.slots.slice(0, games).flatMap((slot) => slot.episodes);
    for (const column of this.job.columns) {
      writeRows(
        this.job.out,
        column,
        firstRow,
        episodes.map((episode) => episode.bytes(column)),
      );
    }
  }

  private createSlot(): Slot {
    const { game, job } = this;
    const { length } = game.encodingOf(job.observation).observation;
    const episodes = PLAYERS.map(() => new Episode(job.columns, job.observation, length, game.actionCount));
    return { game: game.clone(), episodes };
  }

  private episodeOf(seat: Seat): Episode {
    let episode = this.episodes.get(seat);
    if (episode !== undefined) return episode;
    episode = this.slots.find(({ game }) => game.seat() === seat)!.episodes[seat.player];
    this.episodes.set(seat, episode);
    return episode;
  }

  /** The same agent, which adds each decision to its seat's episode. */
  private recording(name: string, given: Agent): Agent {
    const agent = isBot(given, this.game) ? given : namedAgent(name, given);
    const asksPolicy =
      given.policy !== undefined && this.job.columns.some((column) => column.name === 'policies');
    /** It is copied, since an agent may use one array for every answer. */
    function policyOf(seat: Seat, ask: () => ArrayLike<number> = () => given.policy!(seat)): Float32Array {
      const policy = callAgent(name, ask);
      if (policy?.length === seat.actionCount) return new Float32Array(policy);
      throw new UsageError(
        `The policy of the agent ${quote(name)} must be a list of ${seat.actionCount} probabilities.`,
      );
    }
    function policiesOf(seats: readonly Seat[]): Float32Array[] {
      if (given.policyBatch === undefined) return seats.map((seat) => policyOf(seat));
      const policies = callAgent(name, () => given.policyBatch!(seats));
      return seats.map((seat, at) => policyOf(seat, () => policies?.[at]));
    }
    return {
      act: (seat) => {
        // The policy comes first, since an agent that remembers has moved on once it has acted.
        const policy = asksPolicy ? policyOf(seat) : undefined;
        const action = agent.act(seat);
        this.episodeOf(seat).add(seat, action, policy);
        return action;
      },
      actBatch:
        agent.actBatch &&
        ((seats) => {
          const policies = asksPolicy ? policiesOf(seats) : [];
          const actions = agent.actBatch!(seats);
          seats.forEach((seat, at) => this.episodeOf(seat).add(seat, actions[at], policies[at]));
          return actions;
        }),
    };
  }
}
