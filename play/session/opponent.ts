import { resolve } from 'node:path';
import {
  BUILT_IN,
  builtInName,
  namesSearch,
  PRETRAINED,
  SEARCH_NAME,
  searchSettings,
  withoutPrefix,
} from '../../agents/agent-name.js';
import { type Level, loadLevel } from '../../agents/levels.js';
import { loadAgent, MODULE_EXTENSION } from '../../agents/load-agent.js';
import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import { PacedAgent } from './paced-agent.js';

/** The pretrained agent at a level, or a name or path for `loadAgent`. */
export type Opponent = { readonly level: Level } | { readonly agent: string };

export interface LoadedOpponent {
  readonly agent: Agent;
  /** Supplies a replay's probabilities and values. For a level that searches, it is the search's network. */
  readonly assessor: Agent;
  /** Whether it is a search, whose decisions take long enough to hold up a server. */
  readonly searches?: boolean;
}

export async function loadOpponent(opponent: Opponent, game: Game): Promise<LoadedOpponent> {
  if ('level' in opponent) {
    const { network, direct, search } = await loadLevel(opponent.level, game);
    const agent = search ? PacedAgent.timed(search) : PacedAgent.direct(direct);
    return { agent, assessor: network, searches: search !== undefined };
  }
  const agent = await loadAgent(opponent.agent, game);
  const searches = namesSearch(withoutPrefix(opponent.agent));
  const mayBeSlow = searches || MODULE_EXTENSION.test(opponent.agent);
  return {
    agent: mayBeSlow ? PacedAgent.measured(agent) : PacedAgent.quick(agent),
    assessor: agent,
    searches,
  };
}

export const opponentName = (opponent: Opponent): string =>
  'level' in opponent ? `${PRETRAINED} (${opponent.level})` : withoutPrefix(opponent.agent);

/** Loading a module runs its code, so only the user may name one, never a saved game. */
export const isModule = (opponent: Opponent): opponent is { agent: string } =>
  'agent' in opponent && MODULE_EXTENSION.test(opponent.agent);

const isBuiltIn = (agent: string, game: Game): boolean =>
  builtInName(BUILT_IN + withoutPrefix(agent), game) !== undefined;

function absoluteName(agent: string, game: Game): string {
  if (!isBuiltIn(agent, game)) return resolve(agent);
  const name = withoutPrefix(agent);
  const { network, ...limits } = namesSearch(name) ? searchSettings(name) : { network: undefined };
  if (network === undefined || isBuiltIn(network, game)) return name;
  const settings = Object.entries({ ...limits, network: resolve(network) });
  return `${SEARCH_NAME}:${settings.map((setting) => setting.join('=')).join()}`;
}

/** A saved game holds a built-in agent's name or an absolute path, so it resumes from any folder. */
export function storeOpponent(opponent: Opponent, game: Game): Opponent {
  return 'level' in opponent ? opponent : { agent: absoluteName(opponent.agent, game) };
}

/** A stored name means the built-in agent, even where a run has that name too. */
export const restoreOpponent = (stored: Opponent, game: Game): Opponent =>
  'agent' in stored && isBuiltIn(stored.agent, game)
    ? { agent: BUILT_IN + withoutPrefix(stored.agent) }
    : stored;
