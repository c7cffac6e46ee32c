export type { GameOrEnv } from '../../agents/game-for-agents.js';
export { loadAgent } from '../../agents/load-agent.js';
export { arena, type ArenaOptions, type ArenaProgress, arenaShard } from '../../evaluation/arena/arena.js';
export type { ArenaResult } from '../../evaluation/arena/stats.js';
export { mergeShards } from '../../evaluation/arena/shards/merge.js';
export type { ArenaShard } from '../../evaluation/arena/shards/format.js';
export type { CardResult } from '../../evaluation/arena/design/card-stats.js';
export type { DeckResult } from '../../evaluation/arena/design/design-stats.js';
export type { Change, Variant, VariantResult } from '../../evaluation/arena/design/variant.js';
export type { PairResult, Standing } from '../../evaluation/arena/agent-stats.js';
export type { WinRecord } from '../../evaluation/arena/tally.js';
export {
  evaluate,
  type EvaluateOptions,
  type EvaluateProgress,
  type EvaluateResult,
} from '../../evaluation/suite/evaluate.js';
export {
  collect,
  type CollectOptions,
  type CollectProgress,
  type CollectResult,
} from '../../evaluation/collect/collect.js';
export { buildDeck, type BuildOptions, type BuildResult } from '../../evaluation/decks/build.js';
export {
  improveDeck,
  type ImproveOptions,
  type ImproveResult,
  type Swap,
} from '../../evaluation/decks/improve.js';
export { findMeta, type MetaOptions, type MetaResult } from '../../evaluation/decks/meta.js';
export {
  type CardRating,
  rateCards,
  type RateOptions,
  type RateResult,
} from '../../evaluation/decks/rate-cards.js';
export type { DeckRating } from '../../evaluation/decks/rating.js';
export type { DeckJobOptions, DeckProgress } from '../../evaluation/decks/runner.js';
export type { Transition } from '../../agents/ppo/rollout.js';
export type { TrainOptions } from '../../agents/ppo/options.js';
export type { Metrics, Progress, Status } from '../../agents/ppo/progress.js';
export { train } from '../../agents/ppo/train.js';
export type { TrainResult } from '../../agents/ppo/trainer.js';
export type { ModelBuilder } from '../../agents/networks/layers-model.js';
export { exportModel, type ExportOptions, type ExportResult } from '../../agents/export/export.js';
export { logToTensorBoard } from '../../agents/export/tensorboard.js';
export { readCards } from '../../runtime/files/card-file.js';
export { readDeck, readOwned } from '../../runtime/files/deck-file.js';
export { readPositions } from '../../runtime/files/position-file.js';
export { readReplay, recordTo, writeReplay } from '../../runtime/files/replay-file.js';
export { loadPlugin } from '../../runtime/files/kards-files.js';
export type { ExploitProgress } from '../../evaluation/exploit/response.js';
export {
  exploit,
  type ExploitOptions,
  type ExploitResult,
  type TrainedResponse,
} from '../../evaluation/exploit/exploit.js';
export {
  solve,
  type SolveOptions,
  type SolveProgress,
  type SolveResult,
} from '../../agents/solvers/solve.js';
export { ismcts, type IsmctsOptions } from '../../agents/search/ismcts.js';
export {
  type AnalysisOptions,
  analyzeGame,
  analyzePosition,
  type GameAnalysisOptions,
} from '../../evaluation/analysis/analyze.js';
export type {
  GameAnalysis,
  PositionAnalysis,
  RatedMove,
  ReviewedMove,
  SideReview,
  Verdict,
} from '../../evaluation/analysis/results.js';
