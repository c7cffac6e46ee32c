export const DEFAULT_GAMES = 2_000;
export const MOST_GAMES = 1_000_000_000;
export const MOST_AGENTS = 64;
export const MOST_SHARDS = 100_000;
export const MOST_SHARD_MEGABYTES = 64;
