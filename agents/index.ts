export { type GameOrEnv, loadAgent } from './load-agent.js';
export { arena, type ArenaOptions, type ArenaProgress, type ArenaResult } from './arena/arena.js';
export type { PairResult, Standing } from './arena/scoreboard.js';
export type { WinRecord } from './arena/tally.js';
