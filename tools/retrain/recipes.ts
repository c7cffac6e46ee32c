import type { TrainOptions } from '../../agents/ppo/options.js';
import type { Floor } from '../../env/boss/options.js';
import { createGame } from '../../env/games.js';
import { digest } from '../../evaluation/arena/shards/provenance.js';
import { variedCards } from './varied-cards.js';

/** Larger batches give less noisy updates, which a long run gains from. */
const LONG_RUN = { batchSize: 4096, rollout: 32_768 };

const boss = (floor: Floor): TrainOptions => ({ game: createGame('boss', { floor }) });

/** The steps behind `from` lower the rate, and the floor before has made much of the bonuses needless. */
const NEXT_FLOOR = { learningRate: 0.02, entropy: 0.05, barrier: 0.008, steps: 14_000_000 };

/** How each folder of agents/pretrained was trained. Here `from` names another recipe. */
export const RECIPES: Readonly<Record<string, TrainOptions>> = {
  'kards-base': {
    ...LONG_RUN,
    game: 'kards',
    network: 'cards',
    width: 128,
    opponent: ['league', 'league', 'greedy'],
    steps: 150_000_000,
  },
  kards: {
    ...LONG_RUN,
    from: 'kards-base',
    game: createGame('kards', {
      cards: variedCards(4200),
      decks: ['starters', ...Array<'random'>(5).fill('random')],
    }),
    opponent: ['league', 'greedy'],
    seed: 1,
    learningRate: 0.015,
    entropy: 0.01,
    valueLambda: 0.9,
    // Without a discount, a win next turn is as good as a win now.
    discount: 0.997,
    steps: 60_000_000,
  },
  'boss-4': { ...boss(4), steps: 28_000_000 },
  'boss-7': { ...boss(7), ...NEXT_FLOOR, from: 'boss-4' },
  'boss-10': { ...boss(10), ...NEXT_FLOOR, from: 'boss-7' },
};

/** A shipped agent keeps only a digest of the cards that it trained on: they would take longer to load than its weights. */
export function shippedOptions({ cards, ...options }: Record<string, unknown>): Record<string, unknown> {
  if (cards === undefined) return options;
  return { ...options, cardsDigest: digest(JSON.stringify(cards)) };
}
