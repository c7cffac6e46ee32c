export const DEFAULT_GAMES = 2_000;
export const MOST_GAMES = 1_000_000_000;
export const MOST_AGENTS = 64;
