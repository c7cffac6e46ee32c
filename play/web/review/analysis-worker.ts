import { setTimeout } from 'node:timers/promises';
import type { Game } from '../../../env/core/game.js';
import type { Replay } from '../../../env/core/recording/replay.js';
import { startDeal, takeStep } from '../../../env/core/recording/transcribe.js';
import type { KardsView } from '../../../env/kards/encoding/view.js';
import type { Plugin } from '../../../env/kards/language/vocabulary/plugin.js';
import { analyzeGame, analyzePosition } from '../../../evaluation/analysis/analyze.js';
import type { GameAnalysis } from '../../../evaluation/analysis/results.js';
import { deserializeGame, pluginsOf, type SerializedGame } from '../../../runtime/workers/serialized-game.js';

export interface AnalysisSetup {
  /** A game with the replay's rules. */
  readonly game: SerializedGame;
  readonly replay: Replay;
}

/** The choice of a target that completes a move, with the mover's view as it is asked for. */
export interface FollowUp {
  readonly view: unknown;
  readonly action: number;
}

export interface Ratings extends GameAnalysis {
  /** By the step of a mistake, how the better move goes on. */
  readonly followUps: ReadonlyMap<number, FollowUp>;
}

export interface AnalysisWorker {
  /** The result, or after a short wait how much is done. */
  poll(): Promise<Ratings | number>;
}

const POLL_MS = 200;
/** Of the progress. The follow-ups take the rest. */
const RATING_SHARE = 0.9;
const MAX_FOLLOW_UPS = 10;
const FOLLOW_UP_BUDGET = { samples: 16, seconds: 0.5, workers: 1 } as const;

async function findFollowUp(game: Game, action: number): Promise<FollowUp | undefined> {
  const { player } = game;
  const trial = game.resample(player, 0);
  trial.apply(action);
  const view = trial.view(player) as Partial<KardsView>;
  const choice = view.pendingChoice;
  // Offered cards are a matter of luck, so only a target is advised.
  if (trial.over || choice?.player !== player || choice.kind !== undefined) return undefined;
  return { view, action: (await analyzePosition(trial, FOLLOW_UP_BUDGET)).moves[0].action };
}

async function rate(game: Game, replay: Replay, report: (fraction: number) => void): Promise<Ratings> {
  const analysis = await analyzeGame(replay, {
    plugins: pluginsOf<Plugin>(game.ruleset.options),
    onProgress: (fraction) => report(RATING_SHARE * fraction),
  });
  const followUps = new Map<number, FollowUp>();
  for (const step of analysis.worst) {
    if (followUps.size === MAX_FOLLOW_UPS) break;
    startDeal(game, replay);
    for (const { action } of replay.steps.slice(0, step)) takeStep(game, action);
    const followUp = await findFollowUp(game, analysis.moves.find((move) => move.step === step)!.best.action);
    if (followUp !== undefined) followUps.set(step, followUp);
  }
  return { ...analysis, followUps };
}

export async function start({ game, replay }: AnalysisSetup): Promise<AnalysisWorker> {
  let progress = 0;
  const result = rate(await deserializeGame(game), replay, (fraction) => (progress = fraction));
  // A poll reports the failure.
  result.catch(() => {});
  return { poll: () => Promise.race([result, setTimeout(POLL_MS).then(() => progress)]) };
}
