/** What users' cards and decks may hold. docs/cards.md states these. */

export const MAX_CARDS = 20_000;
export const MAX_ABILITIES = 8;
export const MAX_EFFECTS = 8;
export const MAX_STAT = 99;
export const MAX_NAME_LENGTH = 64;
export const MAX_DECKS = 1_000;
