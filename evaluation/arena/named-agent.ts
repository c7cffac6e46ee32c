import { NamedAgentError, withoutPrefix } from '../../agents/agent-name.js';
import { type Agent, isAgent } from '../../env/core/agent.js';
import { quote, UsageError } from '../../env/core/checks.js';
import { describeThrown } from '../../env/core/describe-thrown.js';
import type { Game } from '../../env/core/game.js';
import { IllegalMoveError, type Match, playMatches } from '../../env/core/match.js';
import { PluginError } from '../../env/kards/language/vocabulary/plugin-error.js';
import { MAX_AGENTS } from './limits.js';

/** Checks a user's list of agents, and gives their names for results and errors. */
export function nameAgents(agents: unknown, least: number): string[] {
  if (!Array.isArray(agents) || agents.length < least || agents.length > MAX_AGENTS) {
    throw new UsageError(`Give a list of ${least} to ${MAX_AGENTS} agents: names, paths or objects.`);
  }
  return agents.map((agent, index) => {
    if (typeof agent === 'string') return withoutPrefix(agent);
    if (isAgent(agent)) return `agent ${index + 1}`;
    throw new UsageError(`Agent ${index + 1} must be a name, a path or { act(seat) }, not ${quote(agent)}.`);
  });
}

/** A bot is so quick that it would be slowed by a wrapper, or by a look at the clock after each move. */
export const isBot = (agent: Agent, { ruleset }: Game): boolean =>
  Object.values(ruleset.bots).includes(agent);

/** Calls an agent's method, and names the agent in any error that it throws. */
export function callAgent<Result>(name: string, call: () => Result): Result {
  try {
    return call();
  } catch (cause) {
    if (cause instanceof PluginError || cause instanceof NamedAgentError) throw cause;
    throw new UsageError(`The agent ${quote(name)} failed: ${describeThrown(cause)}`, { cause });
  }
}

/** The same agent, with its name in the errors that it throws. */
export const namedAgent = (name: string, agent: Agent): Agent => ({
  act: (seat) => callAgent(name, () => agent.act(seat)),
  actBatch: agent.actBatch && ((seats) => callAgent(name, () => agent.actBatch!(seats))),
  policy: agent.policy?.bind(agent),
  assess: agent.assess?.bind(agent),
});

export const illegalMove = (name: string, reason: string): UsageError =>
  new UsageError(`The agent ${quote(name)} made an illegal move. ${reason} Choose from seat.legalActions().`);

/** `playMatches`, with the name of the agent that makes an illegal move. `names` is by seat. */
export function playNamed(
  matches: readonly Match[],
  names: readonly string[],
  shouldPause: (() => boolean) | undefined,
): boolean {
  try {
    return playMatches(matches, shouldPause);
  } catch (error) {
    throw error instanceof IllegalMoveError ? illegalMove(names[error.player], error.reason) : error;
  }
}
