import * as z from 'zod/mini';
import { loadAgent } from '../../agents/load-agent.js';
import { AGENT_METHODS, PythonAgent } from '../../agents/python/python-agent.js';
import type { Agent } from '../../env/core/agent.js';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { ObservationKind } from '../../env/core/layout.js';
import type { Channel } from './channel.js';

const TRAITS = z.object({
  number: z.number(),
  methods: z.array(z.enum(AGENT_METHODS)),
  takesMemories: z.boolean(),
  takesGames: z.boolean(),
  observation: z.custom<ObservationKind>(),
});

/** Turns what the client sends for an agent into one. That is a name, or the traits of one that the client plays. */
export class ClientAgents {
  private readonly played: Map<number, PythonAgent> = new Map();

  constructor(
    private readonly channel: Channel,
    private readonly game: Game,
  ) {}

  /** A name stays as it is. */
  read(given: unknown): string | Agent {
    if (typeof given === 'string') return given;
    const { data: traits } = TRAITS.safeParse(given);
    if (traits === undefined) {
      throw new UsageError(
        `opponent must be an agent's name or path, such as "random", or a function, not ${quote(given)}.`,
      );
    }
    const { played, game, channel } = this;
    if (!played.has(traits.number))
      played.set(traits.number, new PythonAgent(traits, game, (parts) => channel.ask(parts)));
    return played.get(traits.number)!;
  }

  /** One opponent or a list, for an env. Names are loaded anew, since a run may have trained on. */
  async loadOpponents(given: unknown): Promise<('self' | Agent)[]> {
    const list = [given].flat().map((one) => this.read(one));
    const loaded = new Map<string | Agent, 'self' | Agent>([['self', 'self']]);
    for (const one of list)
      if (!loaded.has(one)) loaded.set(one, typeof one === 'string' ? await loadAgent(one, this.game) : one);
    return list.map((one) => loaded.get(one)!);
  }

  /** Forgets the client's other agents, and gives the numbers of those that are left. */
  keepOnly(inUse: ReadonlySet<unknown>): number[] {
    for (const [number, agent] of this.played) if (!inUse.has(agent)) this.played.delete(number);
    return [...this.played.keys()];
  }
}
