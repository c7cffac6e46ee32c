import type { Agent } from '../../env/core/agent.js';
import { UsageError } from '../../env/core/checks.js';
import type { OpponentOption } from '../../env/core/env-options.js';
import type { Game } from '../../env/core/game.js';

/** What another thread needs to load an agent again. Two loads of one path may differ, so each has its own id. */
export interface AgentSource {
  readonly id: number;
  readonly name: string;
}

/** A name as the user gave it, one of the game's bots, or an agent to load. */
export type SerializedOpponent = string | { readonly bot: string } | AgentSource;

export type LoadAgent = (name: string, game: Game) => Promise<Agent>;

const sources: WeakMap<object, AgentSource> = new WeakMap();
let loads = 0;

export function rememberSource<Loaded extends object>(agent: Loaded, name: string): Loaded {
  sources.set(agent, { id: ++loads, name });
  return agent;
}

export function serializeOpponents(given: OpponentOption, { ruleset }: Game): SerializedOpponent[] {
  return [given].flat().map((opponent) => {
    if (typeof opponent === 'string') return opponent;
    const bot = Object.keys(ruleset.bots).find((name) => ruleset.bots[name] === opponent);
    const source = bot === undefined ? sources.get(opponent) : { bot };
    if (source !== undefined) return source;
    throw new UsageError(
      "Other threads cannot call this opponent. Give a bot's name or what loadAgent gives, or leave out workers and background.",
    );
  });
}
