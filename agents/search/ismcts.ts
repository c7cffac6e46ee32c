import type { Agent } from '../../env/core/agent.js';
import { quote, requireInteger, requireKnownKeys, UsageError } from '../../env/core/checks.js';
import { noMove, requireSeat, type Seat } from '../../env/core/seat.js';
import { canAssess } from './assessor.js';
import { type SearchLimits, Search, SEEDS } from './search.js';

export interface IsmctsOptions {
  /** The most iterations for one decision. The default is 1,000, unless `ms` is given. */
  iterations?: number;
  /** The most milliseconds for one decision. With it, a seed no longer fixes the game. */
  ms?: number;
  /** A trained agent, as `loadAgent` gives it, to supply priors, playouts and values. */
  network?: Agent;
}

export const ISMCTS_OPTION_NAMES = ['iterations', 'ms', 'network'];
const DEFAULT_ITERATIONS = 1000;
const MAX_ITERATIONS = 10_000_000;
const MAX_MS = 600_000;

function resolveLimits({ iterations, ms }: IsmctsOptions): SearchLimits {
  const count = iterations ?? (ms === undefined ? DEFAULT_ITERATIONS : MAX_ITERATIONS);
  return {
    iterations: requireInteger('ismcts iterations', count, 1, MAX_ITERATIONS),
    ms: ms === undefined ? Infinity : requireInteger('ismcts ms', ms, 1, MAX_MS),
  };
}

/** An information-set Monte Carlo tree search, for any game. It sees only what `seat.resample` deals it. */
export function ismcts(options: IsmctsOptions = {}): Agent {
  requireKnownKeys('ismcts setting', options, ISMCTS_OPTION_NAMES);
  const limits = resolveLimits(options);
  const { network } = options;
  if (network !== undefined && !canAssess(network)) {
    throw new UsageError(
      `ismcts network must be a trained agent, as loadAgent gives for a run's folder, not ${quote(network)}.`,
    );
  }
  let search: Search | undefined;
  return {
    act(seat: Seat): number {
      const world = requireSeat(seat).resample((seat.random() * SEEDS) | 0, search?.world);
      if (world.over || world.player !== seat.player) throw noMove();
      if (search?.world !== world) search = new Search(world, limits, network);
      return search.decide(seat);
    },
  };
}
