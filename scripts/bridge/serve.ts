import * as z from 'zod/mini';
import { Autoreset, MAX_ENVS } from '../../env/core/batch.js';
import { quote, requireInteger, UsageError } from '../../env/core/checks.js';
import { describeThrown } from '../../env/core/describe-thrown.js';
import type { Player } from '../../env/core/header.js';
import type { Seed } from '../../env/core/random.js';
import { Channel, Kind, type Streams } from './channel.js';
import { EnvServer } from './env-server.js';
import { openEnv, withKeywordNames } from './options.js';

/** A value from the user. The code that takes it checks it, and has the better message. */
const unchecked = <Value>(): z.ZodMiniOptional<z.ZodMiniCustom<Value, Value>> =>
  z.optional(z.custom<Value>());
const KEYWORDS = z.record(z.string(), z.unknown());
const START = { seed: unchecked<Seed>(), options: unchecked<object>() };

const CALL = z.discriminatedUnion('call', [
  z.object({
    call: z.literal('open'),
    id: unchecked<string>(),
    count: unchecked<number>(),
    autoreset: z.enum(['Disabled', 'SameStep', 'NextStep']),
    options: KEYWORDS,
  }),
  z.object({ call: z.literal('reset'), ...START, each: z.optional(z.array(z.optional(z.object(START)))) }),
  z.object({ call: z.enum(['view', 'render', 'observe']), index: unchecked(), player: unchecked<Player>() }),
  z.object({ call: z.literal('describe'), index: unchecked(), action: unchecked<number>() }),
  z.object({
    call: z.literal('rate'),
    id: unchecked<string>(),
    agent: z.optional(z.string()),
    opponent: unchecked(),
    games: unchecked<number>(),
    seed: unchecked<Seed>(),
    options: KEYWORDS,
    trainedWith: z.optional(KEYWORDS),
  }),
]);

/** By the names of Gymnasium's modes. */
const AUTORESETS = { Disabled: Autoreset.Never, SameStep: Autoreset.SameStep, NextStep: Autoreset.NextStep };

/** Answers each request in turn, until the input ends. A request that fails is answered with the reason. */
export async function serve(streams: Streams): Promise<void> {
  const channel = new Channel(streams);
  const reply = (result: unknown): void => channel.sendText(Kind.Json, JSON.stringify(result));
  let server: EnvServer | undefined;
  function envs(): EnvServer {
    if (server === undefined) throw new UsageError('No environment is open.');
    return server;
  }

  async function answer(call: z.infer<typeof CALL>): Promise<void> {
    if (call.call === 'reset') return envs().reset(call.each ?? { seed: call.seed, options: call.options });
    if (call.call === 'rate') return reply(await (await import('./rate.js')).rate(channel, call));
    if (call.call === 'open') {
      const count = requireInteger('num_envs', call.count, 1, MAX_ENVS);
      const { game, options, ...keywords } = await openEnv(call.id, call.options);
      server = new EnvServer(channel, game, options, count, AUTORESETS[call.autoreset]);
      return reply({
        observationLayout: server.batch.observationLayout,
        actionCount: game.actionCount,
        ...keywords,
      });
    }
    const [game, observer] = envs().gameAt(call.index);
    if (call.call === 'describe') return reply(game.describe(call.action as number));
    const player = call.player ?? observer;
    reply(
      call.call === 'observe'
        ? [...game.observation(player, envs().batch.observationKind)]
        : game[call.call](player),
    );
  }

  for (let kind = channel.receive(); kind !== undefined; kind = channel.receive()) {
    try {
      if (kind === Kind.Actions) envs().step();
      else if (kind === Kind.Json) await answer(parseCall(channel.text()));
      else throw new UsageError(`The bridge takes no message of kind ${kind}.`);
    } catch (error) {
      if (error instanceof UsageError) channel.sendText(Kind.UsageError, withKeywordNames(error.message));
      else channel.sendText(Kind.Failure, describeThrown(error));
    }
  }
}

function parseCall(text: string): z.infer<typeof CALL> {
  try {
    // Python's None asks for the default, as undefined does here.
    return CALL.parse(JSON.parse(text, (_, value: unknown) => value ?? undefined));
  } catch (cause) {
    throw new UsageError(`The bridge has no call like ${quote(text)}.`, { cause });
  }
}
