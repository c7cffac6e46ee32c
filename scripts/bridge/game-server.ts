import { loadAgent } from '../../agents/load-agent.js';
import { toWords } from '../../agents/python/messages.js';
import type { Agent } from '../../env/core/agent.js';
import { MAX_ENVS, seedAfter } from '../../env/core/batch.js';
import { quote, requireInteger, UsageError } from '../../env/core/checks.js';
import { type Game, requirePlayer } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import type { ObservationKind } from '../../env/core/layout.js';
import { ObservationBuffer } from '../../env/core/observation-buffer.js';
import { freshSeed, type Seed, seedToInteger } from '../../env/core/random.js';
import { namedAgent } from '../../evaluation/arena/named-agent.js';
import { readResetOptions } from './options.js';

export const GAME_METHODS = [
  'reset',
  'apply',
  'copy',
  'resample',
  'playout',
  'restore',
  'save',
  'masks',
  'observe',
  'act',
  'assess',
] as const;

export interface GamesCall {
  readonly method: (typeof GAME_METHODS)[number];
  readonly count: number;
  /** Whether the caller has one `Game`, and not a batch. */
  readonly single?: boolean;
  readonly seed?: Seed;
  readonly options?: object;
  readonly agent?: string;
}

/** One row for each game, as `playerOf` sees it. */
export function observeAll(
  games: readonly Game[],
  playerOf: (row: number) => Player,
  kind: ObservationKind,
): Uint8Array {
  const size = games[0]?.encodingOf(kind).observation.length ?? 0;
  const buffer = new ObservationBuffer(games.length * size);
  games.forEach((game, row) => {
    game.writeObservationOf(kind, playerOf(row), buffer, row * size);
  });
  return buffer.bytes;
}

/** Holds the client's `Game`s. The client numbers them, and uses a number again when it has dropped that game. */
export class GameServer {
  private readonly games: Game[] = [];
  private readonly agents: Map<string, Agent> = new Map();
  private sample: Game | undefined;

  constructor(
    private readonly game: Game,
    private readonly kind: ObservationKind,
  ) {}

  gameAt(number: unknown): Game {
    const { games } = this;
    const index = requireInteger('index', number, 0, MAX_ENVS - 1);
    while (games.length <= index) games.push(this.game.clone());
    return games[index];
  }

  /** `data` has the games' numbers, and then the method's arguments for each game. */
  async answer(call: GamesCall, data: Uint8Array): Promise<ArrayBufferView> {
    const count = requireInteger('count', call.count, 0, data.length >> 2);
    const games = this.select(toWords(data.subarray(0, 4 * count)));
    const rest = data.subarray(4 * count);
    if (call.method === 'save') return Buffer.concat(games.map((game) => game.save()));
    if (call.method === 'masks') return this.masks(games);
    if (call.method === 'act') return act(games, await this.agentNamed(call.agent));
    if (call.method === 'assess') return this.assess(games, call.agent, await this.agentNamed(call.agent));
    if (call.method === 'observe') {
      const players = toWords(rest);
      return observeAll(games, (row) => requirePlayer(players[row]), this.kind);
    }
    await this.change(call, games, rest);
    const states = new Int8Array(3 * count);
    games.forEach((game, row) => {
      states[3 * row] = game.player;
      states[3 * row + 1] = +game.over;
      states[3 * row + 2] = game.winner ?? -1;
    });
    return states;
  }

  private async change(call: GamesCall, games: readonly Game[], data: Uint8Array): Promise<void> {
    const { method } = call;
    const seed = method === 'apply' || method === 'copy' ? 0 : seedToInteger(call.seed ?? freshSeed());
    if (method === 'reset') {
      const options = await readResetOptions(call.options, this.game);
      return games.forEach((game, row) => game.reset(seedAfter(seed, row), options));
    }
    if (method === 'playout') return games.forEach((game, row) => game.playout(seedAfter(seed, row)));
    if (method === 'restore') {
      const size = data.length / games.length;
      return games.forEach((game, row) => game.restore(data.subarray(row * size, (row + 1) * size)));
    }
    const words = toWords(data);
    if (method === 'apply') return apply(games, words, call.single === true);
    const sources = this.select(words.subarray(0, games.length));
    games.forEach((game, row) => {
      if (method === 'copy') game.copyFrom(sources[row]);
      else game.copyFrom(this.resample(sources[row], words[games.length + row], seedAfter(seed, row)));
    });
  }

  private resample(source: Game, player: number, seed: number): Game {
    return (this.sample = source.resample(player as Player, seed, this.sample));
  }

  private select(numbers: Int32Array): Game[] {
    const games: Game[] = [];
    for (let row = 0; row < numbers.length; row++)
      games.push(this.games[numbers[row]] ?? this.gameAt(numbers[row]));
    return games;
  }

  private masks(games: readonly Game[]): Uint8Array {
    const { actionCount } = this.game;
    const writer = new DataView(new ArrayBuffer(games.length * actionCount));
    games.forEach((game, row) => game.legal.writeMask(writer, row * actionCount));
    return new Uint8Array(writer.buffer);
  }

  /** Each row has a probability for each action, and then the value. A finished game's row is all zeros. */
  private assess(games: readonly Game[], name: unknown, agent: Agent): Float32Array {
    if (agent.assess === undefined && agent.policy === undefined)
      throw new UsageError(`The agent ${quote(name)} gives no probabilities. Ask for its move with act.`);
    const width = this.game.actionCount + 1;
    const table = new Float32Array(games.length * width);
    games.forEach((game, row) => {
      if (game.over) return;
      const { policy, value } = agent.assess?.(game.seat()) ?? {
        policy: agent.policy!(game.seat()),
        value: NaN,
      };
      table.set(policy, row * width);
      table[(row + 1) * width - 1] = value;
    });
    return table;
  }

  private async agentNamed(name: string = ''): Promise<Agent> {
    if (!this.agents.has(name)) this.agents.set(name, namedAgent(name, await loadAgent(name, this.game)));
    return this.agents.get(name)!;
  }
}

/** In a batch, a finished game ignores its action, and one illegal action refuses them all. */
function apply(games: readonly Game[], actions: Int32Array, isSingle: boolean): void {
  if (isSingle) return games[0].apply(actions[0]);
  const refused = games.findIndex((game, row) => !game.legal.has(actions[row]) && !game.over);
  if (refused >= 0) throw new UsageError(`Game ${refused}: ${games[refused].refusal(actions[refused])}`);
  games.forEach((game, row) => game.over || game.apply(actions[row]));
}

/** A finished game gets the action 0. */
function act(games: readonly Game[], agent: Agent): Int32Array {
  const seats = games.filter((game) => !game.over).map((game) => game.seat());
  const chosen = agent.actBatch?.(seats) ?? seats.map((seat) => agent.act(seat));
  let next = 0;
  return Int32Array.from(games, (game) => (game.over ? 0 : chosen[next++]));
}
