import { availableParallelism } from 'node:os';
import { BUILT_IN } from '../../agents/agent-name.js';
import { Kind } from '../../agents/python/messages.js';
import { rulesText } from '../../agents/python/python-agent.js';
import { Autoreset, MAX_ENVS } from '../../env/core/batch.js';
import { requireInteger, UsageError } from '../../env/core/checks.js';
import { describeThrown } from '../../env/core/describe-thrown.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import type { ObservationKind } from '../../env/core/layout.js';
import { positionOf } from '../../env/core/position.js';
import { createGame } from '../../env/games.js';
import { deserializeGame } from '../../runtime/workers/serialized-game.js';
import { createBatch } from '../../runtime/workers/threaded-batch.js';
import { type Call, parseCall } from './calls.js';
import { Channel, type Streams } from './channel.js';
import { ClientAgents } from './client-agents.js';
import { EnvServer } from './env-server.js';
import { GameServer } from './game-server.js';
import { openEnv, readGameOptions, withKeywordNames } from './options.js';

/** By the names of Gymnasium's modes. */
const AUTORESETS = { Disabled: Autoreset.Never, SameStep: Autoreset.SameStep, NextStep: Autoreset.NextStep };

/** Answers each request in turn, until the input ends. A request that fails is answered with the reason. */
export async function serve(streams: Streams): Promise<void> {
  const channel = new Channel(streams);
  const session = new Session(channel);
  for (let kind = channel.receive(); kind !== undefined; kind = channel.receive()) {
    try {
      if (kind === Kind.Actions) session.envs.step(channel.body());
      else if (kind === Kind.ActionsForSlot) session.envs.stepIntoSlot(channel.body());
      else if (kind === Kind.Json) await session.answer(...parseCall(channel.body()));
      else throw new UsageError(`The bridge takes no message of kind ${kind}.`);
    } catch (error) {
      if (error instanceof UsageError) channel.sendText(Kind.UsageError, withKeywordNames(error.message));
      else channel.sendText(Kind.Failure, describeThrown(error));
    }
  }
}

/** What the client has opened. */
class Session {
  private server: EnvServer | GameServer | undefined;

  constructor(private readonly channel: Channel) {}

  get envs(): EnvServer {
    if (this.server instanceof EnvServer) return this.server;
    throw new UsageError('No environment is open.');
  }

  async answer(call: Call, data: Uint8Array): Promise<void> {
    const { channel, server } = this;
    const reply = (result: unknown): void => channel.sendText(Kind.Json, JSON.stringify(result));
    switch (call.call) {
      case 'open':
        return reply(await this.openEnvs(call));
      case 'reset':
        return this.envs.reset(call.each ?? { seed: call.seed, options: call.options });
      case 'setOpponent':
        return reply(await this.envs.setOpponent(call.opponent));
      case 'opponentIndices':
        return reply(this.envs.opponentIndices());
      case 'stopPolling':
        channel.streams.stopPolling?.();
        return reply(null);
      case 'save':
        return channel.send(Kind.Json, this.envs.save());
      case 'restore':
        return this.envs.restore(call.observers, data);
      case 'state':
        return channel.send(Kind.Arrays, [this.envs.observeBothSeats(call.index)]);
      case 'saveGames':
        return channel.send(
          Kind.Arrays,
          this.envs.games(call.index).map((game) => game.save()),
        );
      case 'openGames':
        return reply(await this.openGames(call));
      case 'games':
        if (!(server instanceof GameServer)) throw new UsageError('No game is open.');
        return channel.send(Kind.Arrays, [await server.answer(call, data)]);
      case 'rate':
        return reply(await (await import('./rate.js')).rate(channel, call));
      case 'describe':
        return reply(this.gameAt(call.index)[0].describe(call.action as number));
      case 'position':
        return reply(positionOf(this.gameAt(call.index)[0]));
      default: {
        const [game, observer] = this.gameAt(call.index);
        return reply(game[call.call](call.player ?? observer));
      }
    }
  }

  private gameAt(index: unknown): [game: Game, observer: Player] {
    if (!(this.server instanceof GameServer)) return this.envs.gameAt(index);
    const game = this.server.gameAt(index);
    return [game, game.player];
  }

  private async openEnvs(call: Call & { call: 'open' }): Promise<object> {
    const count = requireInteger('num_envs', call.count, 1, MAX_ENVS);
    const { game, options, ...keywords } = await openEnv(call.id, call.options);
    const agents = new ClientAgents(this.channel, game);
    const opponent = await agents.loadOpponents(
      call.options.opponent ?? BUILT_IN + game.ruleset.defaultOpponent,
    );
    const autoreset = AUTORESETS[call.autoreset];
    const workers = (call.options.workers ?? 1) as number;
    const batch = createBatch(game, { ...options, opponent }, count, autoreset, workers);
    this.server = new EnvServer(this.channel, game, agents, batch, autoreset, call.sharedFile);
    const spareCores = availableParallelism() - workers;
    return { ...describeGame(game, batch.observationKind), ...keywords, spareCores };
  }

  private async openGames({ id, rules, options: keywords }: Call & { call: 'openGames' }): Promise<object> {
    const read = rules === undefined ? await readGameOptions(id, keywords, ['observation']) : undefined;
    const game = read ? createGame(read.name, read.options) : await deserializeGame(JSON.parse(rules!));
    const kind = (keywords.observation ?? 'default') as ObservationKind;
    const description = describeGame(game, kind);
    this.server = new GameServer(game, kind);
    return description;
  }
}

const describeGame = (game: Game, kind: ObservationKind): object => ({
  id: game.ruleset.id,
  rules: rulesText(game),
  observation: kind,
  observationLayout: game.encodingOf(kind).observation,
  actionCount: game.actionCount,
});
