import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import { BUILT_IN, PRETRAINED } from '../agent-name.js';
import { loadAgent } from '../load-agent.js';

/** Null stands for the policy being trained, which then learns from both seats. */
export type Opponent = Agent | null;

/** An opponent, and its share of the games. */
export interface Rival {
  readonly opponent: Opponent;
  readonly share: number;
}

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

function league({ ruleset: { bots, defaultOpponent } }: Game, past: Agent, share: number): Rival[] {
  const scripted = [...new Set(Object.values(bots))];
  return [
    { opponent: null, share: 1 - share },
    { opponent: past, share: share * OTHERS.past },
    { opponent: bots[defaultOpponent], share: share * OTHERS.defaultBot },
    ...scripted.map((opponent) => ({ opponent, share: (share * OTHERS.bots) / scripted.length })),
  ];
}

/** Each of the opponents gets an even share of the games, which a league splits among its members. */
export async function gatherRivals(
  opponents: readonly (string | Agent)[],
  game: Game,
  past: Agent,
  leagueShare: number,
): Promise<Rival[]> {
  async function rivalsOf(given: string | Agent): Promise<Rival[]> {
    if (given === 'league') return league(game, past, leagueShare);
    if (given === 'self' || given === 'past') return [{ opponent: given === 'past' ? past : null, share: 1 }];
    if (typeof given !== 'string') return [{ opponent: given, share: 1 }];
    // A run stores other runs by their full paths, so a bare name here is the built-in agent.
    const isBuiltIn = given === PRETRAINED || Object.hasOwn(game.ruleset.bots, given);
    return [{ opponent: await loadAgent(isBuiltIn ? BUILT_IN + given : given, game), share: 1 }];
  }
  const rivals = (await Promise.all(opponents.map(rivalsOf))).flat();
  return rivals.map(({ opponent, share }) => ({ opponent, share: share / opponents.length }));
}
