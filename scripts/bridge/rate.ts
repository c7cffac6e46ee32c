import { gameForAgents } from '../../agents/game-for-agents.js';
import { arena } from '../../evaluation/arena/arena.js';
import type { AgentWithMemory } from '../../evaluation/arena/worker.js';
import { UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { ObservationKind } from '../../env/core/layout.js';
import type { Seed } from '../../env/core/random.js';
import type { Seat } from '../../env/core/seat.js';
import { createGame } from '../../env/games.js';
import { type Channel, HEADER_SIZE, Kind } from './channel.js';
import { type Keywords, readGameOptions, requireAgentName } from './options.js';

interface RateCall {
  readonly id?: string;
  /** Without this, the client's own policy plays. */
  readonly agent?: string;
  readonly opponent?: unknown;
  readonly games?: number;
  readonly seed?: Seed;
  readonly options: Keywords;
  /** The options of the env that the client's model trained in. */
  readonly trainedWith?: Keywords;
}

/** With one of these, nothing is taken from the model's env. */
const WHOLE_GAME_KEYWORDS = ['floor', 'decks', 'cards'];

/** Runs an arena of two agents for the client. */
export async function rate(channel: Channel, call: RateCall): Promise<object> {
  const { id, agent, games, seed } = call;
  const opponent = requireAgentName(call.opponent);
  const { observation = call.trainedWith?.observation ?? 'default', ...given } = call.options;
  const isWholeGame = WHOLE_GAME_KEYWORDS.some((keyword) => given[keyword] !== undefined);
  const trainedWith = isWholeGame ? undefined : call.trainedWith;
  const { plugins, observation: _, ...data } = trainedWith ?? {};
  const { name, options } = await readGameOptions(id, plugins ? { plugins, ...given } : given);
  const game = trainedWith
    ? createGame(name, { ...data, ...options })
    : await gameForAgents(name, [agent, opponent], options);
  const policy = clientPolicy(channel, game, observation as ObservationKind);
  return arena({ game, agents: [agent ?? policy, opponent], games, seed });
}

/**
 * An agent that asks the client. A `Decisions` message has the number of rows and an observation's size.
 * Each row then has an observation, a mask, a number for its game, and 1 if the client has not yet seen that game.
 */
function clientPolicy(channel: Channel, game: Game, kind: ObservationKind): AgentWithMemory {
  const { actionCount } = game;
  const observationSize = game.encodingOf(kind).observation.length;
  const width = observationSize + actionCount + 5;
  const numbers = new Map<Seat, number>();
  const actBatch = (seats: readonly Seat[]): Int32Array => {
    const message = Buffer.alloc(HEADER_SIZE + 8 + seats.length * width);
    let at = message.writeUInt32LE(observationSize, message.writeUInt32LE(seats.length, HEADER_SIZE));
    for (const seat of seats) {
      message.set(seat.observation(kind), at);
      for (const action of seat.legalActions()) message[at + observationSize + action] = 1;
      const number = numbers.get(seat) ?? numbers.size;
      at = message.writeUInt32LE(number, at + observationSize + actionCount);
      message[at++] = numbers.has(seat) ? 0 : 1;
      numbers.set(seat, number);
    }
    channel.send(Kind.Decisions, message);
    if (channel.receive() !== Kind.Actions) throw new UsageError('The client sent no actions.');
    return channel.readActions(new Int32Array(seats.length));
  };
  return { act: (seat) => actBatch([seat])[0], actBatch, startGames: () => numbers.clear() };
}
