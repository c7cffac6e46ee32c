import type { Agent } from '../../env/core/agent.js';
import { Pacer } from '../../runtime/pacer.js';
import { type SerializedGame, deserializeGame } from '../../runtime/workers/serialized-game.js';
import { Archive } from './archive.js';
import { ArenaStats, type Programme } from './stats.js';
import { Room } from './room.js';
import { type Block, Schedule, type Share } from './schedule.js';

/** An arena's whole work, the same for every worker. */
export interface Plan {
  readonly game: SerializedGame;
  /** The game in which every deal is played again. */
  readonly variant?: SerializedGame;
  readonly agents: readonly (string | Agent)[];
  readonly programme: Programme;
  readonly share: Share;
  /** The folder for replays. */
  readonly record?: string;
  /** Deal n is seeded with `firstSeed + n`. */
  readonly firstSeed: number;
  /** Counters that the workers share, by `Count`. */
  readonly counts: Int32Array;
}

export const enum Count {
  BlocksTaken,
  DealsPlayed,
  Size,
}

export async function start(plan: Plan): Promise<Referee> {
  const open = async (game: SerializedGame): Promise<Room> =>
    Room.open(await deserializeGame(game), plan.agents, plan.programme.agents);
  return new Referee(plan, await open(plan.game), plan.variant && (await open(plan.variant)));
}

/** One worker's share of an arena. Each block of deals goes to whichever worker is free. */
export class Referee {
  readonly stats: ArenaStats;
  readonly schedule: Schedule;
  onPause: (() => void) | undefined;
  private readonly archive: Archive | undefined;
  private stopped = false;

  constructor(
    private readonly plan: Plan,
    private readonly room: Room,
    private readonly variantRoom: Room | undefined,
  ) {
    this.stats = new ArenaStats(plan.programme);
    const { scoreboard, designBoard } = this.stats;
    const batched = room.contestants.some((contestant) => contestant.actsInBatches);
    const deals = plan.programme.games / 2;
    this.schedule = new Schedule(
      deals,
      room.matchups.length,
      scoreboard.seatings.length,
      batched,
      plan.share,
    );
    if (plan.record !== undefined)
      this.archive = new Archive(plan.record, room.contestants, scoreboard.seatings);
    room.beforeDeal = (game) => {
      designBoard?.watch(game);
      this.archive?.watch(game);
    };
  }

  /** Plays until no block is left, and gives the sums of the games that it played. */
  async play(): Promise<number[]> {
    const { counts } = this.plan;
    const pacer = new Pacer();
    while (!this.stopped) {
      const block = this.schedule.block(Atomics.add(counts, Count.BlocksTaken, 1));
      if (block === undefined) break;
      this.playBlock(block);
      Atomics.add(counts, Count.DealsPlayed, block.deals.length);
      if (!pacer.isDue) continue;
      // The calling thread must get to show progress, and to hear of another worker's failure.
      this.onPause?.();
      await pacer.pause();
    }
    return this.stats.ledger.sums();
  }

  stop(): void {
    this.stopped = true;
  }

  private playBlock(block: Block): void {
    const { scoreboard, designBoard } = this.stats;
    const { seatings } = scoreboard;
    const matchup = this.room.matchups[block.matchup];
    const games = this.room.play(block, seatings, this.plan.firstSeed);
    const replays = this.variantRoom?.play(block, seatings, this.plan.firstSeed);
    block.deals.forEach((deal, place) => {
      scoreboard.add(deal, games, place);
      this.archive?.add(
        deal,
        games.map((played) => played[place]),
      );
      if (designBoard === undefined) return;
      seatings.forEach((seating, index) =>
        designBoard.add(deal, matchup, seating, games[index][place], replays?.[index][place]),
      );
    });
  }
}
