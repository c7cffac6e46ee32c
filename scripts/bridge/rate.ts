import { gameForAgents } from '../../agents/game-for-agents.js';
import type { Seed } from '../../env/core/random.js';
import { createGame } from '../../env/games.js';
import { arena } from '../../evaluation/arena/arena.js';
import type { Channel } from './channel.js';
import { ClientAgents } from './client-agents.js';
import { type Keywords, readGameOptions } from './options.js';

interface RateCall {
  readonly id?: string;
  readonly agent?: unknown;
  readonly opponent?: unknown;
  readonly games?: number;
  readonly seed?: Seed;
  readonly options: Keywords;
  /** The options of the env that the client's model trained in. */
  readonly trainedWith?: Keywords;
}

/** With one of these, nothing is taken from the model's env. */
const WHOLE_GAME_KEYWORDS = ['floor', 'decks', 'cards', 'position'];

/** Runs an arena of two agents for the client. */
export async function rate(channel: Channel, call: RateCall): Promise<object> {
  const { id, agent, opponent, games, seed, options: given } = call;
  const isWholeGame = WHOLE_GAME_KEYWORDS.some((keyword) => given[keyword] !== undefined);
  const trainedWith = isWholeGame ? undefined : call.trainedWith;
  const { plugins, observation: _, ...data } = trainedWith ?? {};
  const { name, options } = await readGameOptions(id, plugins ? { plugins, ...given } : given);
  const game = trainedWith
    ? createGame(name, { ...data, ...options })
    : await gameForAgents(name, [agent, opponent], options);
  const agents = new ClientAgents(channel, game);
  return arena({ game, agents: [agents.read(agent), agents.read(opponent)], games, seed });
}
