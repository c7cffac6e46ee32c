import type { TrainOptions } from '../../agents/ppo/options.js';
import type { Floor } from '../../env/boss/options.js';
import type { Game } from '../../env/core/game.js';
import { createGame } from '../../env/games.js';
import { digest } from '../../evaluation/arena/shards/provenance.js';
import { generatedCards } from './training-cards.js';
import { variedCards } from './varied-cards.js';

const boss = (floor: Floor, steps: number): TrainOptions => ({ game: createGame('boss', { floor }), steps });

/** A long run gains from larger batches. Without a discount, a win next turn is as good as a win now. */
const KARDS = { batchSize: 2048, rollout: 16_384, learningRate: 0.02, discount: 0.998 };

/**
 * How each folder of agents/pretrained was trained. Here `from` names another recipe. Generating cards takes
 * seconds, so such a game is made only when it is read.
 */
export const RECIPES: Readonly<Record<string, TrainOptions>> = {
  'kards-base': {
    ...KARDS,
    get game(): Game {
      const cards = [...variedCards(2100), ...generatedCards(10, { basic: true })];
      return createGame('kards', { cards, decks: ['starters', 'random', 'random', 'random'] });
    },
    width: 128,
    steps: 26_000_000,
  },
  // Games with the larger language take several times as long, so they come last.
  kards: {
    ...KARDS,
    from: 'kards-base',
    get game(): Game {
      const cards = [...variedCards(630), ...generatedCards(10, {})];
      return createGame('kards', { cards, decks: ['starters', 'expansion', 'random', 'random'] });
    },
    opponent: ['league', 'greedy'],
    seed: 1,
    entropy: 0.01,
    steps: 9_000_000,
  },
  'boss-4': boss(4, 40_000_000),
  'boss-7': { ...boss(7, 18_000_000), from: 'boss-4' },
  'boss-10': { ...boss(10, 12_000_000), from: 'boss-7' },
};

/** A shipped agent keeps only a digest of the cards that it trained on: they would take longer to load than its weights. */
export function shippedOptions({ cards, ...options }: Record<string, unknown>): Record<string, unknown> {
  if (cards === undefined) return options;
  return { ...options, cardsDigest: digest(JSON.stringify(cards)) };
}
