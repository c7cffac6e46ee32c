export type { RunSet } from './core/action-set.js';
export type { Agent } from './core/agent.js';
export { UsageError } from './core/checks.js';
export { Env, type Info, type SingleEnvOptions, type StepResult } from './core/env.js';
export type { EnvOptions, OpponentOption } from './core/env-options.js';
export { Game, type Ruleset } from './core/game.js';
export type { Player } from './core/header.js';
export type { Language } from './core/text/language.js';
export type { ActionField, CardZone, Encoding, ObservationField, ObservationKind } from './core/layout.js';
export { type Position, positionOf } from './core/position.js';
export type { Seed } from './core/random.js';
export { Recorder } from './core/recording/recorder.js';
export {
  eventsSeenBy,
  type Replay,
  type ReplayStep,
  type Thought,
  viewsAt,
} from './core/recording/replay.js';
export { formatReplay, parseReplay } from './core/recording/format.js';
export type { Seat } from './core/seat.js';
export { Box, Discrete } from './core/spaces.js';
export { VectorEnv, type VectorEnvOptions } from './core/vector-env.js';
export { verifyReplay } from './core/recording/verify.js';
export type { GameName } from './game-names.js';
export { createGame, type EnvId, make, makeVec } from './games.js';
export { gameOfReplay, positionAt } from './replays.js';

export type { BattleCommand } from './boss/actions.js';
export { type CardCounts, CardType } from './boss/cards.js';
export { BossFightEnv } from './boss/env.js';
export {
  BossFight,
  type BossFightOptions,
  type DisplayState,
  type FightResult,
  type HintContext,
  HINTS_PER_FIGHT,
  type SavedFight,
} from './boss/fight.js';
export type { BossGame } from './boss/game.js';
export type { BossOptions, BossResetOptions, Floor } from './boss/options.js';
export type { BossMove, BossView } from './boss/view.js';

export { BattleEngine } from './kards/battle/battle-engine.js';
export type { BattleOptions, SandboxOptions } from './kards/battle/battle-game.js';
export { Battlefield } from './kards/battle/battlefield.js';
export type { ActionResult, RefusalReason } from './kards/battle/results.js';
export { UnitCombatRules } from './kards/battle/unit-combat-rules.js';
export type { AbilityDefinition, CardDefinition, Nation, UnitDefinition } from './kards/cards/definition.js';
export type { DeckDefinition, DeckList, DeckOption } from './kards/decks/deck-options.js';
export { KardsEnv } from './kards/env.js';
export type { KardsEvent } from './kards/state/events.js';
export type { KardsGame, KardsResetOptions } from './kards/game.js';
export type { KardsOptions } from './kards/options.js';
export type { Hq, KardsView, Unit } from './kards/encoding/view.js';
export type { UnitRef } from './kards/state/cells.js';
export { abilityText, cardText } from './kards/language/text/card-text.js';
export { cardName, keywordName, keywordReminder } from './kards/language/text/terms.js';
export type { BattleActions } from './kards/language/vocabulary/battle-actions.js';
export type { BattleReader } from './kards/language/vocabulary/battle-reader.js';
export type {
  EffectSpec,
  KeywordSpec,
  Parameter,
  Plugin,
  SelectorSpec,
  Traits,
  TriggerSpec,
  Wording,
} from './kards/language/vocabulary/plugin.js';
