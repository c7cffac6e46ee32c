import { withoutPrefix } from '../../agents/agent-name.js';
import { gameOf, type GameOrEnv, type ResultSetup, setupOf } from '../../agents/game-for-agents.js';
import { type Agent, isAgent } from '../../env/core/agent.js';
import { quote, requireInteger, requireKnownKeys, requireOneOf, UsageError } from '../../env/core/checks.js';
import type { Player } from '../../env/core/header.js';
import { type Seed, seedToInteger } from '../../env/core/random.js';
import { createGame } from '../../env/games.js';
import type { KardsView } from '../../env/kards/encoding/view.js';
import { KardsGame } from '../../env/kards/game.js';
import { deriveSeed } from '../../runtime/derive-seed.js';
import { workerCount, WorkerPool } from '../../runtime/workers/pool.js';
import { canLeaveThread, serializeGame } from '../../runtime/workers/serialized-game.js';
import { MAX_GAMES } from '../arena/limits.js';
import { DEFAULT_DECK_MINUTES, DEFAULT_PILOT } from './defaults.js';
import type { OrderedDeck } from './ordered-deck.js';
import { deckTask } from './task.js';
import { type DeckGame, type DeckWorker, type GameResult, shareGames } from './worker.js';

/** The options of every job on decks and cards. */
export interface DeckJobOptions {
  /** A KARDS game or env gives the cards, and its decks are the field. With `'kards'`, those are the starters. */
  game: 'kards' | GameOrEnv<KardsView>;
  /** The pilot, which plays both sides: a name, a path or an agent. */
  agent?: string | Agent<KardsView>;
  /** The budget. With `games`, a seed gives the same result for any number of workers. */
  minutes?: number;
  games?: number;
  seed?: Seed;
  workers?: number;
  /** Plays no game on the calling thread, which a server needs for its requests. */
  background?: boolean;
  /** Ends the job with its best answer so far, which is still rated for up to two seconds. */
  signal?: AbortSignal;
  onProgress?(progress: DeckProgress): void;
}

export interface DeckProgress {
  readonly stage: Stage['name'];
  /** Of the budget, from 0 to 1. */
  readonly fraction: number;
  /** Played in the whole job. */
  readonly games: number;
  /** In a job that spends its budget once in each round. Round 0 prepares for the others. */
  readonly round?: number;
}

/** What the result of every such job states. */
export interface DeckJobResult extends ResultSetup {
  readonly agent: string;
  readonly seed: Seed;
  /** Games in the whole job. */
  readonly played: number;
  readonly interrupted: boolean;
}

/** A deck and its opponent. */
export type Pairing = readonly [deck: OrderedDeck, opponent: OrderedDeck];

/** Games that count only together. They are all played on one deal. */
export interface Trial {
  /** The deck has seat 0 in an even deal, and seat 1 in an odd one. */
  readonly deal: number;
  readonly pairings: readonly Pairing[];
  count(results: readonly GameResult[]): void;
}

export interface Stage {
  readonly name: 'searching' | 'rating';
  /** Its part of the budget. */
  readonly span: readonly [from: number, to: number];
  /** Deal n has the seed `firstSeed + n`. */
  readonly firstSeed: number;
  /** An endless supply. Hundreds of trials are taken before the first of them is counted. */
  readonly trials: Iterator<Trial>;
}

const OPTION_NAMES = [
  'game',
  'agent',
  'minutes',
  'games',
  'seed',
  'workers',
  'background',
  'signal',
  'onProgress',
];
const RATING_MS_AFTER_STOP = 2000;
const CHECK_EVERY_MS = 50;
/** A batch is this share of the stage so far, so that a search learns early, and workers seldom wait later. */
const BATCH_SHARE = 0.02;
const MIN_BATCH = 128;
const MAX_BATCH = 8192;

/** Checks the options that all jobs have. `ownNames` are the job's other options. */
export function checkJobOptions(
  what: string,
  options: DeckJobOptions,
  ownNames: readonly string[],
): KardsGame {
  requireKnownKeys(`${what} option`, options, [...OPTION_NAMES, ...ownNames]);
  const { agent = DEFAULT_PILOT, minutes, games, seed = 0, background = false } = options;
  if (typeof agent !== 'string' && !isAgent(agent))
    throw new UsageError(`agent must be a name, a path or { act(seat) }, not ${quote(agent)}.`);
  if (games !== undefined && minutes !== undefined) throw new UsageError('Give games or minutes, not both.');
  if (games !== undefined) requireInteger('games', games, 1, MAX_GAMES);
  if (minutes !== undefined && !(Number.isFinite(minutes) && minutes > 0))
    throw new UsageError(`minutes must be a number above 0, not ${quote(minutes)}.`);
  seedToInteger(seed);
  requireOneOf('background', background, [true, false]);
  const game = options.game === 'kards' ? createGame('kards', { decks: 'starters' }) : gameOf(options.game);
  if (game instanceof KardsGame && game.ruleset.decks.length > 0 && !('position' in game.ruleset.options))
    return game;
  throw new UsageError('game must be a KARDS game that is dealt from decks.');
}

/** Plays a job's trials on every core, within its budget. */
export class DeckRunner {
  round: number | undefined;
  private played = 0;
  private stoppedAt = Infinity;

  private constructor(
    private readonly pool: WorkerPool<DeckWorker>,
    private readonly options: DeckJobOptions,
  ) {}

  /** Runs `work` with a runner, and adds to its result how it was made. `playedIn` may have more cards than `game`. */
  static async run<Result>(
    game: KardsGame,
    options: DeckJobOptions,
    work: (runner: DeckRunner) => Promise<Result>,
    playedIn: KardsGame = game,
  ): Promise<DeckJobResult & Result> {
    const { agent = DEFAULT_PILOT, seed = 0 } = options;
    const agentName = typeof agent === 'string' ? withoutPrefix(agent) : 'given';
    const workers = workerCount(options.workers);
    const canShare = canLeaveThread(game, [agent]);
    const background = canShare && options.background === true;
    const job = { game: serializeGame(playedIn), agent: agent as string | Agent, agentName, background };
    const pool = await WorkerPool.start(deckTask, job, canShare ? workers + +background : 1);
    try {
      // The budget starts once every worker has loaded.
      await pool.call('play', shareGames([]));
      const runner = new DeckRunner(pool, options);
      const result = await work(runner);
      const { played, isStopped: interrupted } = runner;
      return { ...setupOf(game), agent: agentName, seed, played, interrupted, ...result };
    } finally {
      await pool.close();
    }
  }

  get isStopped(): boolean {
    return this.options.signal?.aborted ?? false;
  }

  /** Each purpose, in each round, has deals and random numbers of its own. */
  seedFor(purpose: string): number {
    return deriveSeed(this.options.seed ?? 0, 'decks', purpose, this.round ?? 0);
  }

  async play({ name, span: [from, to], firstSeed, trials }: Stage): Promise<void> {
    const { games: allGames, minutes = DEFAULT_DECK_MINUTES, onProgress } = this.options;
    const maxGames =
      allGames === undefined
        ? Infinity
        : Math.max(1, Math.round(to * allGames) - Math.round(from * allGames));
    const maxMs = allGames === undefined ? (to - from) * minutes * 60_000 : Infinity;
    const startedAt = performance.now();
    const playedBefore = this.played;
    const isOver = (): boolean => {
      const now = performance.now();
      if (this.isStopped) this.stoppedAt = Math.min(this.stoppedAt, now);
      const spent = Math.min(1, Math.max((now - startedAt) / maxMs, (this.played - playedBefore) / maxGames));
      onProgress?.({
        stage: name,
        fraction: from + spent * (to - from),
        games: this.played,
        round: this.round,
      });
      return spent === 1 || now >= this.stoppedAt + (name === 'rating' ? RATING_MS_AFTER_STOP : 0);
    };
    while (!isOver()) {
      const soFar = this.played - playedBefore;
      const size = Math.min(Math.max(MIN_BATCH, soFar * BATCH_SHARE), MAX_BATCH, maxGames - soFar);
      const batch: Trial[] = [];
      const games: DeckGame[] = [];
      while (games.length < size) {
        const trial: Trial = trials.next().value;
        batch.push(trial);
        for (const [deck, opponent] of trial.pairings)
          games.push({ seed: firstSeed + trial.deal, seat: (trial.deal % 2) as Player, deck, opponent });
      }
      const results = await this.playGames(games, isOver);
      let next = 0;
      for (const trial of batch) {
        const own = trial.pairings.map(() => results.get(next++));
        if (own.every((result) => result !== undefined)) trial.count(own);
      }
      this.played += results.size;
    }
  }

  /** The results by index, without those of games that were unfinished when the stage ended. */
  private async playGames(
    games: readonly DeckGame[],
    isOver: () => boolean,
  ): Promise<Map<number, GameResult>> {
    const shared = shareGames(games);
    const stop = (): void => void Atomics.store(shared.stopped, 0, 1);
    let timer: NodeJS.Timeout | undefined;
    // An error in `onProgress` must reach the caller, and not end the process from a timer.
    const failure = new Promise<never>((_, reject) => {
      const check = async (): Promise<void> => void (isOver() && stop());
      timer = setInterval(() => check().catch(reject), CHECK_EVERY_MS);
    });
    try {
      return new Map((await Promise.race([this.pool.call('play', shared), failure])).flat());
    } finally {
      clearInterval(timer);
      stop();
    }
  }
}
