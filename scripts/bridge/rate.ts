import { arena } from '../../evaluation/arena/arena.js';
import type { PairResult } from '../../evaluation/arena/scoreboard.js';
import type { Agent } from '../../env/core/agent.js';
import { UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { Seed } from '../../env/core/random.js';
import type { Seat } from '../../env/core/seat.js';
import type { CallNamed } from './calls.js';
import { type Channel, HEADER_SIZE, Kind } from './channel.js';
import { openGame, requireAgentName } from './options.js';

/** A `Decisions` message has the number of seats, an observation's size, and then each one's observation and mask. */
const ROWS_AT = HEADER_SIZE + 8;

/** Runs the arena with the client's policy as one of the agents. */
export async function rate(channel: Channel, call: CallNamed<'rate'>): Promise<PairResult> {
  const game = await openGame(call.id, call.options);
  const agents = [clientPolicy(channel, game), requireAgentName(call.opponent)];
  const { pairs } = await arena({ game, agents, games: call.games as number, seed: call.seed as Seed });
  return pairs[0];
}

/** An agent that asks the client. */
function clientPolicy(channel: Channel, { observationSize, actionCount }: Game): Agent {
  const width = observationSize + actionCount;
  const actBatch = (seats: readonly Seat[]): Int32Array => {
    const message = Buffer.alloc(ROWS_AT + seats.length * width);
    message.writeUInt32LE(observationSize, message.writeUInt32LE(seats.length, HEADER_SIZE));
    seats.forEach((seat, row) => {
      const at = ROWS_AT + row * width;
      message.set(seat.observation(), at);
      for (const action of seat.legalActions()) message[at + observationSize + action] = 1;
    });
    channel.send(Kind.Decisions, message);
    if (channel.receive() !== Kind.Actions) throw new UsageError('The client sent no actions.');
    return channel.readActions(new Int32Array(seats.length));
  };
  return { act: (seat) => actBatch([seat])[0], actBatch };
}
