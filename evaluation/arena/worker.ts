import { loadAgent } from '../../agents/load-agent.js';
import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import { Match } from '../../env/core/match.js';
import { Recorder } from '../../env/core/recording/recorder.js';
import { KardsGame } from '../../env/kards/game.js';
import { numberedReplay, writeReplay } from '../../runtime/files/replay-file.js';
import { Pacer } from '../../runtime/signals.js';
import { deserializeGame, type SerializedGame } from '../../runtime/workers/serialized-game.js';
import { pairedWith } from './design/deck-variant.js';
import { isBot, namedAgent, playNamed } from './named-agent.js';
import { type Block, Schedule, type ShardIndex } from './schedule.js';
import { type ArenaSpec, ArenaStats } from './stats.js';
import type { CounterEntry } from './tally.js';

/** An arena's whole work, the same for every worker. */
export interface ArenaJob {
  /** The game, and then its variant if there is one. Every deal is played in each. */
  readonly games: readonly SerializedGame[];
  readonly agents: readonly (string | Agent)[];
  readonly spec: ArenaSpec;
  readonly shard: ShardIndex;
  readonly stoppable: boolean;
  /** The folder for replays. */
  readonly record?: string;
  /** Deal n is seeded with `firstSeed + n`. */
  readonly firstSeed: number;
  /** Counters that the workers share. */
  readonly blocksTaken: Int32Array;
  readonly gamesPlayed: BigInt64Array;
}

/** The game or its variant, with the agents loaded for it. */
interface Lineup {
  readonly game: Game;
  readonly agents: readonly Agent[];
  /** By seating, then by place in the block. They are used again until the decks change. */
  matches: Match[][];
}

export async function start(job: ArenaJob): Promise<ArenaWorker> {
  const lineups: Lineup[] = [];
  for (const serialized of job.games) {
    const game = await deserializeGame(serialized);
    const loadFor = lineups.length === 0 ? game : withPretrainedOf(lineups[0].game, game as KardsGame);
    const agents: Agent[] = [];
    for (const [index, given] of job.agents.entries()) {
      const agent =
        agents[job.agents.indexOf(given)] ?? (await loadNamed(job.spec.agents[index], given, loadFor));
      agents.push(agent);
    }
    lineups.push({ game, agents, matches: [] });
  }
  return new ArenaWorker(job, lineups);
}

/** The cards decide which network `pretrained` is, and a variant must change only the cards. */
const withPretrainedOf = ({ ruleset: { pretrained } }: Game, variant: KardsGame): Game =>
  new KardsGame({ ...variant.ruleset, pretrained });

async function loadNamed(name: string, given: string | Agent, game: Game): Promise<Agent> {
  const agent = typeof given === 'string' ? await loadAgent(given, game) : given;
  return isBot(agent, game) ? agent : namedAgent(name, agent);
}

/** One thread's part in an arena. Each block of deals goes to whichever worker is free. */
export class ArenaWorker {
  readonly stats: ArenaStats;
  readonly schedule: Schedule;
  /** Called about every 50 ms. */
  onPause: (() => void) | undefined;
  /** Once set, `play` drops its unfinished block and returns. */
  stopped = false;
  private readonly pacer: Pacer = new Pacer();
  private readonly shouldPause: (() => boolean) | undefined;
  private readonly recorders: WeakMap<Game, Recorder> = new WeakMap();
  private lastDecks: readonly number[] = [];

  constructor(
    private readonly job: ArenaJob,
    private readonly lineups: readonly Lineup[],
  ) {
    const [{ game, agents }] = lineups;
    this.stats = new ArenaStats(job.spec);
    this.shouldPause = agents.every((agent) => isBot(agent, game)) ? undefined : () => this.pacer.isDue;
    this.schedule = new Schedule({
      deals: job.spec.games / 2,
      decks: game instanceof KardsGame ? game.ruleset.decks.length : 0,
      gamesPerDeal: this.stats.agents.seatings.length,
      batched: agents.some((agent) => agent.actBatch !== undefined),
      stoppable: job.stoppable,
      seed: job.firstSeed,
      shard: job.shard,
    });
  }

  /** Plays until no block is left, and gives the counts of the games that it played. */
  async play(): Promise<CounterEntry[]> {
    while (!this.stopped) {
      const block = this.schedule.block(Atomics.add(this.job.blocksTaken, 0, 1));
      if (block === undefined) break;
      const played: Game[][][] = [];
      for (const lineup of this.lineups) played.push(await this.playBlock(block, lineup));
      this.lastDecks = block.decks;
      if (!this.stopped) this.count(block, played[0], played[1]);
      if (this.pacer.isDue) await this.pause();
    }
    return this.stats.counters.entries();
  }

  /** Lets the calling thread show progress, and hear of a signal or of another worker's failure. */
  private pause(): Promise<void> {
    this.onPause?.();
    return this.pacer.pause();
  }

  /** Plays the block's deals in each seating. The finished games are valid until the next block. */
  private async playBlock(block: Block, lineup: Lineup): Promise<Game[][]> {
    if (block.decks.some((deck, seat) => deck !== this.lastDecks[seat])) lineup.matches = [];
    const played: Game[][] = [];
    for (const [seating, { agents }] of this.stats.agents.seatings.entries()) {
      const [first, second] = agents.map((agent) => lineup.agents[agent]);
      // An agent that changes seats with itself would only make the same moves again.
      const repeats = first === second && agents[0] > agents[1];
      const matches = repeats ? [] : this.deal(block, lineup, seating, [first, second]);
      const names = agents.map((agent) => this.job.spec.agents[agent]);
      let counted = 0;
      const countPlayed = (games: number): void => {
        Atomics.add(this.job.gamesPlayed, 0, BigInt(games - counted));
        counted = games;
      };
      while (!this.stopped && !playNamed(matches, names, this.shouldPause)) {
        countPlayed(matches.filter(({ game }) => game.over).length);
        await this.pause();
      }
      countPlayed(block.deals.length);
      played.push(repeats ? played[seating - 1] : matches.map(({ game }) => game));
    }
    return played;
  }

  private deal({ decks, deals }: Block, lineup: Lineup, seating: number, agents: [Agent, Agent]): Match[] {
    const { job, recorders } = this;
    const kept = (lineup.matches[seating] ??= []);
    const isVariant = lineup !== this.lineups[0];
    return deals.map((deal, place) => {
      kept[place] ??= new Match(lineup.matches[0][0]?.game.clone() ?? this.withDecks(lineup, decks), agents);
      const { game } = kept[place];
      if (!isVariant) this.stats.design?.cards.watch(game as KardsGame);
      if (!isVariant && job.record !== undefined && !recorders.has(game))
        recorders.set(game, new Recorder(game));
      game.reset(job.firstSeed + deal);
      return kept[place];
    });
  }

  private withDecks(lineup: Lineup, decks: readonly number[]): Game {
    if (!(lineup.game instanceof KardsGame)) return lineup.game.clone();
    const game = new KardsGame(lineup.game.ruleset.withDecks(decks));
    const [original] = this.lineups;
    return lineup === original ? game : pairedWith(this.withDecks(original, decks) as KardsGame, game);
  }

  /** `games` and `variants` are by seating, then by place in the block. */
  private count({ decks, deals }: Block, games: Game[][], variants: Game[][] | undefined): void {
    const { agents, design } = this.stats;
    deals.forEach((deal, place) => {
      agents.add(deal, games, place);
      if (design === undefined && this.job.record === undefined) return;
      agents.seatings.forEach((seating, index) => {
        const game = games[index][place];
        design?.add(deal, decks, seating.agents, game as KardsGame, variants?.[index][place]);
        // A replay's number does not depend on the worker or shard that played it.
        this.saveReplay(game, seating.agents, deal * games.length + index + 1);
      });
    });
  }

  private saveReplay(game: Game, seated: readonly number[], number: number): void {
    const { record, spec } = this.job;
    if (record === undefined) return;
    const [first, second] = seated.map((at) => ({
      name: spec.agents[at],
      agent: this.lineups[0].agents[at],
    }));
    writeReplay(
      numberedReplay(record, number),
      this.recorders.get(game)!.replay({ players: [first, second] }),
    );
  }
}
