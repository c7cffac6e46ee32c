import { quote, requireInteger, requireKnownKeys, requireOneOf, UsageError } from '../core/checks.js';
import type { Position, PositionOption } from '../core/position.js';
import { CARD_TYPES } from './cards.js';

export const BOSS_ID = 'BossFight-v0';

export const FLOORS = [4, 7, 10] as const;

export type Floor = (typeof FLOORS)[number];

export interface BossOptions extends PositionOption {
  /** Picks the boss, and the defaults of the other options. */
  floor?: Floor;
  handSize?: number;
  /** Cards of each type in the deck. */
  copies?: number;
  roundLimit?: number;
}

export type BossSettings = Readonly<Required<Omit<BossOptions, 'position'>>>;

export type FixedHand = readonly [good: number, evil: number, neutral: number];

export interface BossResetOptions {
  /** Fixes the deal. `player` is seat 0, and the other cards fill any hand not given. */
  hands?: { player?: FixedHand; boss?: FixedHand };
  position?: Position;
}

export const BOSS_OPTION_NAMES = ['floor', 'handSize', 'copies', 'roundLimit', 'position'] as const;

const FLOOR_SIZES = {
  4: { handSize: 5, copies: 5, roundLimit: 12 },
  7: { handSize: 7, copies: 7, roundLimit: 16 },
  10: { handSize: 9, copies: 9, roundLimit: 20 },
} as const;

// The size of the deck and the number of rounds must each fit one byte of an observation.
export const MAX_COPIES = 85;
const MAX_ROUNDS = 255;
const LARGEST_HAND = 127;

export const deckSize = (copies: number): number => copies * CARD_TYPES.length;

export function resolveBossOptions(options: BossOptions): BossSettings {
  const floor = requireOneOf('floor', options.floor ?? FLOORS[0], FLOORS);
  const usual = FLOOR_SIZES[floor];
  const handSize = requireInteger('handSize', options.handSize ?? usual.handSize, 1, LARGEST_HAND);
  const copies = requireInteger('copies', options.copies ?? usual.copies, 1, MAX_COPIES);
  const roundLimit = requireInteger('roundLimit', options.roundLimit ?? usual.roundLimit, 1, MAX_ROUNDS);
  if (2 * handSize > deckSize(copies)) {
    throw new UsageError(
      `A deck of ${deckSize(copies)} cards cannot deal two hands of ${handSize}. ` +
        `Lower handSize, or raise copies to ${Math.ceil((2 * handSize) / CARD_TYPES.length)}.`,
    );
  }
  return { floor, handSize, copies, roundLimit };
}

export function checkHands(
  hands: NonNullable<BossResetOptions['hands']>,
  { handSize, copies }: BossSettings,
): void {
  requireKnownKeys('hand', hands, ['player', 'boss']);

  const fixed = Object.entries(hands).filter(([, hand]) => hand !== undefined);
  for (const [side, hand] of fixed) checkFixedHand(`hands.${side}`, hand);
  let left = deckSize(copies);
  CARD_TYPES.forEach((name, type) => {
    const wanted = fixed.reduce((sum, [, hand]) => sum + hand[type], 0);
    if (wanted > copies) {
      throw new UsageError(`These hands take ${wanted} ${name} cards, but the deck has only ${copies}.`);
    }
    left -= wanted;
  });
  if (fixed.length === 1 && left < handSize) {
    throw new UsageError(
      `hands.${fixed[0][0]} leaves ${left} cards, too few for the other hand of ${handSize}. ` +
        'Make it smaller, or fix both hands.',
    );
  }
}

function checkFixedHand(name: string, hand: FixedHand): void {
  if (!Array.isArray(hand) || hand.length !== CARD_TYPES.length) {
    throw new UsageError(`${name} must be three counts, [good, evil, neutral], not ${quote(hand)}.`);
  }
  CARD_TYPES.forEach((typeName, type) => requireInteger(`The ${typeName} count of ${name}`, hand[type], 0));
  if (hand.every((count) => count === 0)) throw new UsageError(`${name} must hold at least one card.`);
}
