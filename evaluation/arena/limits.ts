export const DEFAULT_GAMES = 2_000;
export const DEFAULT_COLLECT_STEPS = 100_000;
export const MAX_GAMES = 1_000_000_000;
export const MAX_AGENTS = 64;
export const MAX_SHARDS = 100_000;
export const MAX_SHARD_MEGABYTES = 64;
