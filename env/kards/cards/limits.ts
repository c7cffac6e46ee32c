/** What users' cards and decks may hold. docs/cards.md states these. */

export const MOST_CARDS = 20_000;
export const MOST_ABILITIES = 8;
export const MOST_EFFECTS = 8;
export const MOST_STAT = 99;
export const LONGEST_NAME = 64;
export const MOST_DECKS = 1_000;
