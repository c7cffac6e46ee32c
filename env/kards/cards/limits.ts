/** What users' cards and decks may hold. docs/cards.md states these. */

export const MAX_CARDS = 20_000;
export const MAX_ABILITIES = 8;
export const MAX_EFFECTS = 8;
export const MAX_STAT = 99;
export const MAX_NAME_LENGTH = 64;
export const MAX_DECKS = 1_000;
export const MAX_TAGS = 8;
/** How deep blocks and given abilities may nest, and how many effects a card may have in all. */
export const MAX_DEPTH = 3;
export const MAX_EFFECTS_ON_CARD = 128;
export const MAX_REPEATS = 30;
/** How much the selectors, amounts and conditions of a card may look at, in the worst case. */
export const MAX_WORK_ON_CARD = 100_000;
