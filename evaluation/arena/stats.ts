import type { Seed } from '../../env/core/random.js';
import { AgentStats, type PairResult, type Standing } from './agent-stats.js';
import { type DesignNames, type DesignResult, DesignStats } from './design/design-stats.js';
import { type PairAcrossSeeds, pairsAcrossSeeds } from './across-seeds.js';
import { Counters } from './tally.js';

/** An arena's labels and sizes. With its counters, they are all that its result is made from. */
export interface ArenaSpec {
  readonly game: string;
  /** The game's options, with any plug-ins by name. A shard of version 1 has none. */
  readonly options?: Readonly<Record<string, unknown>>;
  readonly seed: Seed;
  /** Games for each pair. */
  readonly games: number;
  readonly agents: readonly string[];
  /** Given if figures are kept for KARDS decks and cards. */
  readonly design?: DesignNames;
}

export interface ArenaResult extends Omit<ArenaSpec, 'agents' | 'design'>, Partial<DesignResult> {
  /** The version of kards-gym that played the games. */
  readonly version: string;
  readonly pairs: readonly PairResult[];
  readonly standings: readonly Standing[];
  /** Given if some agents are the runs of several seeds. */
  readonly acrossSeeds?: readonly PairAcrossSeeds[];
}

/** All that is counted in an arena, or in a part of one. */
export class ArenaStats {
  readonly counters: Counters = new Counters();
  readonly agents: AgentStats;
  readonly design: DesignStats | undefined;

  constructor(readonly spec: ArenaSpec) {
    this.agents = new AgentStats(spec.agents, this.counters);
    this.design = spec.design && new DesignStats(spec.design, spec.agents, this.counters);
  }

  async result(version: string): Promise<ArenaResult> {
    // Its matrix library is slow to load, and no worker or shard needs it.
    const { rateAgents } = await import('./elo.js');
    const { game, options, seed, games } = this.spec;
    const pairs = this.agents.pairResults();
    const acrossSeeds = pairsAcrossSeeds(this.spec.agents, pairs);
    return {
      version,
      game,
      options,
      seed,
      games,
      pairs,
      standings: this.agents.standings(rateAgents(this.agents.crosstable())),
      ...(acrossSeeds.length > 0 && { acrossSeeds }),
      ...this.design?.results(),
    };
  }
}
