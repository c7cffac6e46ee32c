import type { Agent } from '../../env/core/agent.js';
import type { WeightedOpponent } from '../../env/core/env-options.js';
import type { Game } from '../../env/core/game.js';
import { BUILT_IN, namesBotOrPretrained } from '../agent-name.js';
import { loadAgent } from '../load-agent.js';

/** The opponents that only training knows. */
export const OWN_OPPONENTS: readonly unknown[] = ['league', 'self', 'past'];

/** How the games that are not self-play are split. The default bot has a part, and all bots share the last. */
const OTHERS = { past: 0.5, defaultBot: 0.25, bots: 0.25 };

const SNAPSHOTS = 6;
/** A snapshot is taken whenever the steps have grown by this factor, so they span the last 80% of a run. */
const SNAPSHOT_SPACING = 1.3;

/** How many past policies a run against these opponents keeps. */
export const snapshotsFor = (opponents: readonly unknown[]): number =>
  opponents.includes('league') || opponents.includes('past') ? SNAPSHOTS : 0;

/** The number of the snapshot that stands for this many steps. */
export const snapshotAt = (steps: number): number =>
  Math.floor(Math.log(1 + steps) / Math.log(SNAPSHOT_SPACING));

function league(
  { ruleset: { bots, defaultOpponent } }: Game,
  past: Agent,
  share: number,
): WeightedOpponent[] {
  const scripted = [...new Set(Object.values(bots))];
  return [
    { agent: null, share: 1 - share },
    { agent: past, share: share * OTHERS.past },
    { agent: bots[defaultOpponent], share: share * OTHERS.defaultBot },
    ...scripted.map((agent) => ({ agent, share: (share * OTHERS.bots) / scripted.length })),
  ];
}

/** Each of the opponents gets an even share of the games, which a league splits among its members. */
export async function loadOpponents(
  opponents: readonly (string | Agent)[],
  game: Game,
  past: Agent,
  leagueShare: number,
): Promise<WeightedOpponent[]> {
  async function expand(given: string | Agent): Promise<WeightedOpponent[]> {
    if (given === 'league') return league(game, past, leagueShare);
    if (given === 'self' || given === 'past') return [{ agent: given === 'past' ? past : null, share: 1 }];
    if (typeof given !== 'string') return [{ agent: given, share: 1 }];
    // A run stores other runs by their full paths, so a bare name here is the built-in agent.
    const name = namesBotOrPretrained(given, game) ? BUILT_IN + given : given;
    return [{ agent: await loadAgent(name, game), share: 1 }];
  }
  const members = (await Promise.all(opponents.map(expand))).flat();
  return members.map(({ agent, share }) => ({ agent, share: share / opponents.length }));
}
