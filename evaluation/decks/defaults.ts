export const DEFAULT_PILOT = 'greedy';
export const DEFAULT_DECK_MINUTES = 1;
export const DEFAULT_ROUND_MINUTES = 0.5;
export const DEFAULT_SWAPS = 3;
export const MAX_SWAPS = 20;
export const DEFAULT_ROUNDS = 40;
export const MAX_ROUNDS = 200;
