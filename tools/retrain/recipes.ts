import type { TrainOptions } from '../../agents/ppo/options.js';
import type { Floor } from '../../env/boss/options.js';
import type { Game } from '../../env/core/game.js';
import { createGame } from '../../env/games.js';
import type { CardDefinition } from '../../env/kards/cards/definition.js';
import type { DeckName } from '../../env/kards/decks/deck-options.js';
import { digest } from '../../evaluation/arena/shards/provenance.js';
import { generatedCards } from './training-cards.js';
import { variedCards } from './varied-cards.js';

const boss = (floor: Floor, steps: number): TrainOptions => ({
  game: createGame('boss', { floor }),
  batchSize: 8192,
  learningRate: 0.035,
  entropy: 0.14,
  steps,
});

/** The steps behind `from` lower the rate, and another floor has much to learn. */
const LARGER_FIGHT = { learningRate: 0.07, entropy: 0.16 };

/** Generating cards takes seconds, so it is done once, and only if a recipe's game is read. */
function gameWith(generate: () => CardDefinition[]): (decks: DeckName[]) => Game {
  let cards: CardDefinition[] | undefined;
  return (decks) => createGame('kards', { cards: (cards ??= generate()), decks });
}

const basicGame = gameWith(() => [...variedCards(2100), ...generatedCards(10, { basic: true })]);

/** Games with the larger language take several times as long, so they have stages of their own. */
const extendedGame = gameWith(() => [...variedCards(630), ...generatedCards(10, {})]);

/** A long run gains from larger batches. */
const LATE = { batchSize: 4096, rollout: 32_768 };

/** How each folder of agents/pretrained was trained. Here `from` names another recipe. */
export const RECIPES: Readonly<Record<string, TrainOptions>> = {
  'kards-base': {
    get game(): Game {
      return basicGame(['starters', 'random', 'random', 'random']);
    },
    width: 128,
    learningRate: 0.02,
    steps: 26_000_000,
  },
  'kards-extended': {
    from: 'kards-base',
    get game(): Game {
      return extendedGame(['starters', 'expansion', 'random', 'random']);
    },
    opponent: ['league', 'greedy'],
    seed: 1,
    learningRate: 0.02,
    entropy: 0.01,
    steps: 9_000_000,
  },
  kards: {
    ...LATE,
    from: 'kards-extended',
    get game(): Game {
      return basicGame(['starters', 'starters', 'random']);
    },
    seed: 2,
    learningRate: 0.03,
    entropy: 0.03,
    workers: 2,
    steps: 100_000_000,
  },
  // The long stage forgets much of the larger language.
  'kards-expansion-base': {
    ...LATE,
    from: 'kards',
    get game(): Game {
      return extendedGame(['starters', 'expansion', 'expansion', 'expansion', 'random', 'random', 'random']);
    },
    opponent: ['league', 'league', 'greedy'],
    seed: 3,
    learningRate: 0.03,
    entropy: 0.01,
    steps: 17_000_000,
  },
  'kards-expansion': {
    ...LATE,
    from: 'kards-expansion-base',
    get game(): Game {
      return extendedGame([
        'starters',
        'expansion',
        'expansion',
        'expansion',
        'expansion',
        'random',
        'random',
      ]);
    },
    opponent: ['league', 'greedy'],
    seed: 4,
    learningRate: 0.025,
    entropy: 0.004,
    steps: 8_000_000,
  },
  'boss-4': { ...boss(4, 300_000_000), averaging: 0.12 },
  'boss-7': { ...boss(7, 40_000_000), ...LARGER_FIGHT, from: 'boss-4' },
  'boss-10': { ...boss(10, 25_000_000), ...LARGER_FIGHT, from: 'boss-7' },
};

/** A shipped agent keeps only a digest of the cards that it trained on: they would take longer to load than its weights. */
export function shippedOptions({ cards, ...options }: Record<string, unknown>): Record<string, unknown> {
  if (cards === undefined) return options;
  return { ...options, cardsDigest: digest(JSON.stringify(cards)) };
}
