import type { Agent } from '../../env/core/agent.js';
import type { WeightedOpponent } from '../../env/core/env-options.js';
import type { Game } from '../../env/core/game.js';
import { BUILT_IN, namesBotOrPretrained } from '../agent-name.js';
import type { Settings } from '../checkpoints/settings.js';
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

/** Checkpoints hold the response's tables, so they are no larger than they must be to keep states apart. */
const RESPONSE_ROWS = 2 ** 20;

/** How many values the tables of the league's response have, or 0 if the run has none. */
export function responseSizeFor(
  opponents: readonly unknown[],
  { responseShare }: Settings,
  game: Game,
): number {
  return responseShare > 0 && opponents.includes('league') ? RESPONSE_ROWS * game.actionCount : 0;
}

/** The number of the snapshot that stands for this many steps. */
export const snapshotAt = (steps: number): number =>
  Math.floor(Math.log(1 + steps) / Math.log(SNAPSHOT_SPACING));

/** The league's members that change as the run goes on. */
export interface OwnAgents {
  readonly past: Agent;
  readonly response?: Agent;
}

type Shares = Pick<Settings, 'leagueShare' | 'responseShare'>;

const scaled = (opponents: readonly WeightedOpponent[], factor: number): WeightedOpponent[] =>
  opponents.map(({ agent, share }) => ({ agent, share: share * factor }));

function league(
  { ruleset: { bots, defaultOpponent } }: Game,
  { past, response }: OwnAgents,
  { leagueShare: share, responseShare }: Shares,
): WeightedOpponent[] {
  const scripted = [...new Set(Object.values(bots))];
  const members = [
    { agent: null, share: 1 - share },
    { agent: past, share: share * OTHERS.past },
    { agent: bots[defaultOpponent], share: share * OTHERS.defaultBot },
    ...scripted.map((agent) => ({ agent, share: (share * OTHERS.bots) / scripted.length })),
  ];
  if (response === undefined) return members;
  return [...scaled(members, 1 - responseShare), { agent: response, share: responseShare }];
}

/** Each of the opponents gets an even share of the games, which a league splits among its members. */
export async function loadOpponents(
  opponents: readonly (string | Agent)[],
  game: Game,
  own: OwnAgents,
  shares: Shares,
): Promise<WeightedOpponent[]> {
  async function expand(given: string | Agent): Promise<WeightedOpponent[]> {
    if (given === 'league') return league(game, own, shares);
    if (given === 'self' || given === 'past')
      return [{ agent: given === 'past' ? own.past : null, share: 1 }];
    if (typeof given !== 'string') return [{ agent: given, share: 1 }];
    // A run stores other runs by their full paths, so a bare name here is the built-in agent.
    const name = namesBotOrPretrained(given, game) ? BUILT_IN + given : given;
    return [{ agent: await loadAgent(name, game), share: 1 }];
  }
  const members = (await Promise.all(opponents.map(expand))).flat();
  return members.map(({ agent, share }) => ({ agent, share: share / opponents.length }));
}
