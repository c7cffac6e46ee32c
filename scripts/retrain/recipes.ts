import type { TrainOptions } from '../../agents/learning/options.js';
import type { Floor } from '../../env/boss/options.js';
import { createGame } from '../../env/games.js';

/** A long run gains from calmer steps. */
const LONG_RUN = { batchSize: 4096, rollout: 32_768 };

const boss = (floor: Floor): TrainOptions => ({
  ...LONG_RUN,
  game: createGame('boss', { floor }),
  entropy: 0.25,
  leagueShare: 0.15,
  steps: 30_000_000,
});

/** How each folder of agents/pretrained was trained. */
export const RECIPES = {
  kards: {
    ...LONG_RUN,
    game: 'kards',
    width: 128,
    opponent: ['league', 'league', 'greedy'],
    steps: 150_000_000,
  },
  'boss-4': boss(4),
  'boss-7': boss(7),
  'boss-10': boss(10),
} satisfies Record<string, TrainOptions>;
