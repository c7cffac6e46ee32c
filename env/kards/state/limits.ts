export const HQ_DEFENSE = 20;
export const LINE_SIZE = 5;
export const HAND_SIZE = 9;
export const MAX_SLOTS = 12;
export const MAX_KREDITS = 24;
export const MAX_DECK_CARDS = 60;
export const MAX_ACTIONS_IN_PHASE = 200;
export const MAX_TRIGGERS_IN_ACTION = 256;

/** Cards that effects add have no bound, so a discard pile lists only its latest. */
export const DISCARDS_LISTED = 96;
