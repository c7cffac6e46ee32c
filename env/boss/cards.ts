import { lesser } from '../core/bits.js';

export const CardType = { GOOD: 'good', EVIL: 'evil', NEUTRAL: 'neutral' } as const;

export type CardType = (typeof CardType)[keyof typeof CardType];

/** The rules know a type by its place in this list. */
export const CARD_TYPES: readonly CardType[] = Object.values(CardType);

export type CardCounts = Record<CardType, number>;

/**
 * Some cards, as one byte for each type's count, so that `+` and `-` add and remove cards.
 * A count stays below 128, which leaves each byte a spare bit for comparing all three at once.
 */
export type Cards = number;

export const NO_CARDS: Cards = 0;
export const ONE_OF_EACH: Cards = 0x010101;

const SPARE_BITS = 0x808080;

export const cardsOf = (type: number, count: number): Cards => count << (type << 3);

export const countOf = (cards: Cards, type: number): number => (cards >> (type << 3)) & 255;

export const cardCount = (cards: Cards): number => Math.imul(cards, ONE_OF_EACH << 8) >>> 24;

export const makeCards = (good: number, evil: number, neutral: number): Cards =>
  good | (evil << 8) | (neutral << 16);

/** What is left of `cards` once as much of `removed` as it holds is gone. */
export function without(cards: Cards, removed: Cards): Cards {
  const difference = (cards | SPARE_BITS) - removed;
  const enough = difference & SPARE_BITS;
  return difference & (enough - (enough >> 7));
}

/** The lower count of each type. */
export const fewerOf = (some: Cards, others: Cards): Cards => some - without(some, others);

/** The higher count of each type. */
export const moreOf = (some: Cards, others: Cards): Cards => others + without(some, others);

/** How many of the next `count` cards that a hand plays under this claim are true to it. */
export const trueCards = (hand: Cards, claim: number, count: number): number =>
  lesser(countOf(hand, claim), count);

export const countsByType = (cards: Cards): CardCounts => ({
  good: countOf(cards, 0),
  evil: countOf(cards, 1),
  neutral: countOf(cards, 2),
});
