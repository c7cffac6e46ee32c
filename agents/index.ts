export type { GameOrEnv } from './given-game.js';
export { loadAgent } from './load-agent.js';
export { arena, type ArenaOptions, type ArenaProgress, arenaShard } from './arena/arena.js';
export type { ArenaResult } from './arena/books.js';
export { mergeShards } from './arena/shards/merge.js';
export type { ArenaShard } from './arena/shards/format.js';
export type { CardResult } from './arena/design/card-board.js';
export type { DeckResult } from './arena/design/deck-board.js';
export type { Change, VariantResult } from './arena/design/variant.js';
export type { PairResult, Standing } from './arena/scoreboard.js';
export type { WinRecord } from './arena/tally.js';
export type { Transition } from './learning/collector.js';
export type { TrainOptions } from './learning/options.js';
export type { Metrics, Progress } from './learning/progress.js';
export { train } from './learning/train.js';
export type { TrainResult } from './learning/trainer.js';
export type { ModelBuilder } from './network/layers-model.js';
export { exportModel, type ExportOptions, type ExportResult } from './export/export.js';
export { logToTensorBoard } from './export/tensorboard.js';
export { readCards } from './files/card-file.js';
export { readDeck } from './files/deck-file.js';
export { readReplay, recordTo, writeReplay } from './files/replay-file.js';
export { loadPlugin } from './files/plugin-file.js';
export {
  exploit,
  type ExploitOptions,
  type ExploitProgress,
  type ExploitResult,
  type TrainedResponse,
} from './solving/exploit.js';
export { solve, type SolveOptions, type SolveProgress, type SolveResult } from './solving/solve.js';
export { ismcts, type IsmctsOptions } from './search/ismcts.js';
