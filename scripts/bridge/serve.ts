import { describeThrown } from '../../env/core/describe-thrown.js';
import { UsageError } from '../../env/core/checks.js';
import type { Player } from '../../env/core/header.js';
import type { Seed } from '../../env/core/random.js';
import { type Call, parseCall } from './calls.js';
import { Channel, Kind, type Streams } from './channel.js';
import { withKeywordNames } from './options.js';
import { ServedBatch } from './served-batch.js';

/** Answers each request in turn, until the input ends. A request that fails is answered with the reason. */
export async function serve(streams: Streams): Promise<void> {
  const channel = new Channel(streams);
  const server = new Server(channel);
  for (let kind = channel.receive(); kind !== undefined; kind = channel.receive()) {
    try {
      if (kind === Kind.Actions) server.envs.step();
      else if (kind === Kind.Json) await server.answer(parseCall(channel.text()));
      else throw new UsageError(`The bridge takes no message of kind ${kind}.`);
    } catch (error) {
      if (error instanceof UsageError) channel.sendText(Kind.Refusal, withKeywordNames(error.message));
      else channel.sendText(Kind.Fault, describeThrown(error));
    }
  }
}

class Server {
  private opened: ServedBatch | undefined;

  constructor(private readonly channel: Channel) {}

  get envs(): ServedBatch {
    if (this.opened === undefined) throw new UsageError('No environment is open.');
    return this.opened;
  }

  async answer(call: Call): Promise<void> {
    if (call.call !== 'reset')
      return this.channel.sendText(Kind.Json, JSON.stringify(await this.resultOf(call)));
    this.envs.reset({ seed: call.seed as Seed, options: call.options as object });
  }

  private async resultOf(call: Exclude<Call, { call: 'reset' }>): Promise<unknown> {
    if (call.call === 'rate') return (await import('./rate.js')).rate(this.channel, call);
    if (call.call === 'open') return (this.opened = await ServedBatch.open(this.channel, call)).describe();

    const [game, observer] = this.envs.row(call.index);
    if (call.call === 'describe') return game.describe(call.action as number);
    const player = (call.player ?? observer) as Player;
    return call.call === 'observe' ? [...game.observation(player)] : game[call.call](player);
  }
}
