import { BUILT_IN, PRETRAINED_V1 } from '../../agents/agent-name.js';
import type { Floor } from '../../env/boss/options.js';
import type { Game } from '../../env/core/game.js';
import { createGame } from '../../env/games.js';
import type { ExploitOptions } from '../exploit/exploit.js';
import type { Tactic } from './tactics.js';

// People quote these suites by name. A change to a suite, or to its data, needs a new name.

export interface Opponent {
  /** A built-in agent that no release changes. */
  readonly agent: string;
  readonly games: number;
}

export interface Suite {
  readonly name: string;
  readonly game: Game;
  /** From weak to strong. */
  readonly opponents: readonly Opponent[];
  /** A game of cards that no shipped agent has trained on. */
  readonly unseen?: Opponent & { readonly game: Game };
  readonly tactics: readonly Tactic[];
  readonly response: Pick<ExploitOptions, 'method' | 'from'> & {
    readonly steps: number;
    readonly games: number;
  };
}

export async function kardsSuite(): Promise<Suite> {
  const { cards } = (await import('./unseen-cards.json', { with: { type: 'json' } })).default;
  const tactics = (await import('./tactics/kards.json', { with: { type: 'json' } })).default;
  return {
    name: 'kards-v1',
    game: createGame('kards', { decks: 'starters' }),
    opponents: ['random', 'greedy', PRETRAINED_V1].map((agent) => ({ agent, games: 1000 })),
    unseen: { game: createGame('kards', { cards, decks: 'random' } as object), agent: 'greedy', games: 200 },
    tactics,
    response: { method: 'ppo', from: BUILT_IN + PRETRAINED_V1, steps: 2 ** 17, games: 1000 },
  };
}

const BOSS_TACTICS: Readonly<Record<Floor, () => Promise<{ default: readonly Tactic[] }>>> = {
  4: () => import('./tactics/boss-4.json', { with: { type: 'json' } }),
  7: () => import('./tactics/boss-7.json', { with: { type: 'json' } }),
  10: () => import('./tactics/boss-10.json', { with: { type: 'json' } }),
};

export async function bossSuite(floor: Floor): Promise<Suite> {
  return {
    name: `boss-${floor}-v1`,
    game: createGame('boss', { floor }),
    opponents: ['random', 'boss4', 'honest', 'boss7', 'boss10'].map((agent) => ({ agent, games: 4000 })),
    tactics: (await BOSS_TACTICS[floor]()).default,
    response: { method: 'tabular', steps: 2 ** 22, games: 4000 },
  };
}
