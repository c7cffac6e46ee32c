import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Level, loadLevel } from '../../agents/levels.js';
import { loadAgent, MODULE_EXTENSION, PRETRAINED } from '../../agents/load-agent.js';
import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';

/** The pretrained agent at a level, or a name or path for `loadAgent`. */
export type Opponent = { readonly level: Level } | { readonly agent: string };

export interface LoadedOpponent {
  readonly agent: Agent;
  /** Whose odds a replay shows. A search has none of its own, so the network that guides it stands in. */
  readonly thinker: Agent;
}

export async function loadOpponent(opponent: Opponent, game: Game): Promise<LoadedOpponent> {
  const agent = await ('level' in opponent
    ? loadLevel(opponent.level, game)
    : loadAgent(opponent.agent, game));
  const isSearch = 'level' in opponent && agent.policy === undefined;
  return { agent, thinker: isSearch ? await loadAgent(PRETRAINED, game) : agent };
}

export const opponentName = (opponent: Opponent): string =>
  'level' in opponent ? `${PRETRAINED} (${opponent.level})` : opponent.agent;

/** Loading such an opponent runs its code, so only the user may name it, never a file. */
export const isCode = (opponent: Opponent): opponent is { agent: string } =>
  'agent' in opponent && MODULE_EXTENSION.test(opponent.agent);

/** The same opponent, by a name that holds in any folder. */
export function anchored(opponent: Opponent, { ruleset }: Game): Opponent {
  if ('level' in opponent) return opponent;
  const { agent } = opponent;
  const isPath = existsSync(agent) && agent !== PRETRAINED && !Object.hasOwn(ruleset.bots, agent);
  return isPath ? { agent: resolve(agent) } : opponent;
}
