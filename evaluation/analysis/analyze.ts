import { gameFromBattle, gameOf, type GameOrEnv } from '../../agents/game-for-agents.js';
import { heuristicsFor } from '../../agents/search/policy.js';
import { quote, requireInteger, requireKnownKeys, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { Replay } from '../../env/core/recording/replay.js';
import { startDeal } from '../../env/core/recording/transcribe.js';
import { verifyReplay } from '../../env/core/recording/verify.js';
import { BattleGame } from '../../env/kards/battle/battle-game.js';
import type { Plugin } from '../../env/kards/language/vocabulary/plugin.js';
import { gameOfReplay } from '../../env/replays.js';
import { DEFAULT_SECONDS, MAX_SAMPLES, MAX_SECONDS } from './limits.js';
import { foreseenPosition } from './next-position.js';
import { blockSize, type Budget, Rater, type RaterOptions } from './rater.js';
import { Rating } from './rating.js';
import type { GameAnalysis, LineMove, PositionAnalysis } from './results.js';
import { reviewGame } from './review.js';

export interface AnalysisOptions extends RaterOptions {
  /** The most guesses at the hidden cards that a move is played out on. With it alone, the result is always the same. */
  samples?: number;
  /** The most time to take. With it alone, all of it is used. */
  seconds?: number;
  /** How much is done, from 0 to 1. */
  onProgress?(fraction: number): void;
}

export interface GameAnalysisOptions extends AnalysisOptions {
  /** Those that the game was played with. */
  plugins?: readonly Plugin[];
}

const OPTION_NAMES = ['samples', 'seconds', 'network', 'workers', 'signal', 'onProgress'];

/** The default samples, in blocks. */
const POSITION_BLOCKS = 64;
const REVIEW_BLOCKS = 16;

/** The share of the time that the first move gets. Each later move of the line gets a share of what is then left. */
const FIRST_MOVE_SHARE = 0.6;
const LATER_MOVE_SHARE = 0.35;
const MAX_LINE_LENGTH = 30;

function budgetOf({ samples, seconds }: AnalysisOptions, defaultSamples: number): Budget {
  if (seconds !== undefined && !(typeof seconds === 'number' && seconds > 0 && seconds <= MAX_SECONDS))
    throw new UsageError(`seconds must be a number above 0 and up to ${MAX_SECONDS}, not ${quote(seconds)}.`);
  const count = samples ?? (seconds === undefined ? defaultSamples : MAX_SAMPLES);
  return {
    samples: requireInteger('samples', count, 1, MAX_SAMPLES),
    deadline: performance.now() + 1000 * (seconds ?? (samples === undefined ? DEFAULT_SECONDS : Infinity)),
  };
}

function withShareOfTime({ samples, deadline }: Budget, share: number): Budget {
  const now = performance.now();
  return { samples, deadline: now + share * (deadline - now) };
}

/** Ranks the mover's legal moves, from what the mover knows. The game is left as it is. */
export async function analyzePosition(
  gameOrEnv: GameOrEnv,
  options: AnalysisOptions = {},
): Promise<PositionAnalysis> {
  requireKnownKeys('analysis option', options, OPTION_NAMES);
  const given = gameOf(gameOrEnv);
  if (given.over) throw new UsageError('This game is over, so it has no move to analyze.');
  // Workers make their games from the options, and a battle's state is larger than those give.
  const game = given instanceof BattleGame ? gameFromBattle(given) : given;
  const budget = budgetOf(options, POSITION_BLOCKS * blockSize(game));
  const rating = new Rating(game);
  const { player } = game;
  const rater = await Rater.start(rating.known, options);
  try {
    const report = (fraction: number): void => options.onProgress?.(FIRST_MOVE_SHARE * fraction);
    await rater.rate([rating], withShareOfTime(budget, mayGoOn(rating) ? FIRST_MOVE_SHARE : 1), report);
    const moves = rating.moves();
    const line = await findLine(
      rater,
      rating,
      { ...budget, samples: Math.ceil(budget.samples / 2) },
      options,
    );
    options.onProgress?.(1);
    return { player, winChance: moves[0].winChance, moves, line, stopped: options.signal?.aborted ?? false };
  } finally {
    await rater.close();
  }
}

/** Whether the line may have a second move. */
const mayGoOn = ({ known }: Rating): boolean =>
  known.legalActions().some((action) => positionInLine(known, action) !== null);

/** A line takes it that no countermeasure fires, or it would end at nearly every attack. */
function positionInLine(game: Game, action: number): Game | null {
  const sample = game.clone();
  return foreseenPosition(game, action, sample, heuristicsFor(sample).disarmEnemy);
}

async function findLine(
  rater: Rater,
  first: Rating,
  budget: Budget,
  options: AnalysisOptions,
): Promise<LineMove[]> {
  const line: LineMove[] = [];
  let shareLeft = 1 - FIRST_MOVE_SHARE;
  const report = (fraction: number): void =>
    options.onProgress?.(1 - shareLeft * (1 - LATER_MOVE_SHARE * fraction));
  for (let rating = first; ; shareLeft *= 1 - LATER_MOVE_SHARE) {
    const [{ action, text }] = rating.moves();
    line.push({ action, text });
    const next = positionInLine(rating.known, action);
    if (next === null || line.length === MAX_LINE_LENGTH || options.signal?.aborted) return line;
    rating = new Rating(next);
    const samples = next.legal.size === 1 ? 1 : budget.samples;
    await rater.rate([rating], withShareOfTime({ ...budget, samples }, LATER_MOVE_SHARE), report);
  }
}

/** Rates every move of both sides, each from what its mover knew. */
export async function analyzeGame(replay: Replay, options: GameAnalysisOptions = {}): Promise<GameAnalysis> {
  requireKnownKeys('analysis option', options, [...OPTION_NAMES, 'plugins']);
  const game = gameOfReplay(replay, options.plugins);
  const budget = budgetOf(options, REVIEW_BLOCKS * blockSize(game));
  const difference = verifyReplay(replay, game);
  if (difference !== null) throw new UsageError(`This game cannot be played again. ${difference}`);

  const ratings: Rating[] = [];
  startDeal(game, replay);
  const rater = await Rater.start(game.resample(0, 0), options);
  try {
    for (const { action } of replay.steps) {
      if (action === null) break;
      ratings.push(new Rating(game, action));
      game.applyLegal(action);
    }
    await rater.rate(ratings, budget, (fraction) => options.onProgress?.(fraction));
  } finally {
    await rater.close();
  }
  options.onProgress?.(1);
  return reviewGame(replay, ratings, options.signal?.aborted ?? false);
}
