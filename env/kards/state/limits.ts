import { Capacity } from './cells.js';

export const HQ_DEFENSE = 20;
export const MAX_SLOTS = 12;
export const MAX_KREDITS = 24;
export const MAX_ACTIONS_IN_PHASE = 200;
export const LINE_SIZE: number = Capacity.Line;
export const HAND_SIZE: number = Capacity.Hand;
export const MAX_DECK_CARDS: number = Capacity.Deck;
export const DISCARDS_LISTED: number = Capacity.Discards;
export const MAX_TRIGGERS_IN_ACTION: number = Capacity.Queue;
export const MAX_EXTRA_SLOTS = 24;

// These keep the extended language from hanging a game or overflowing a cell.
export const MAX_STEPS_IN_ACTION = 4096;
export const MAX_WORK_IN_ACTION = 1_000_000;
export const MAX_TURNS = 100;
export const MAX_AMOUNT = 9999;
export const MAX_GROWTH = 100_000_000;
/** These two leave places aside for the cards that move. */
export const MAX_LINKED_ASIDE = 24;
export const MAX_ASIDE_FOR_COPIES = 36;

/** One for each of the actions that answer a choice. */
export const MAX_OFFERS = 3 * LINE_SIZE;
