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
