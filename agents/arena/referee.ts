import { setImmediate } from 'node:timers/promises';
import type { Agent } from '../../env/core/agent.js';
import type { KardsGame } from '../../env/kards/game.js';
import { type PackedGame, unpackGame } from '../workers/packed-game.js';
import { DesignBoard } from './design-board.js';
import { Room } from './room.js';
import { type Block, Schedule } from './schedule.js';
import { Scoreboard } from './scoreboard.js';
import { Ledger, type Sums } from './tally.js';

/** An arena's whole work, the same for every worker. */
export interface Plan {
  readonly game: PackedGame;
  /** The game in which every deal is played again. */
  readonly variant?: PackedGame;
  /** Whether to keep figures for KARDS decks and cards. */
  readonly design: boolean;
  readonly agents: readonly (string | Agent)[];
  readonly names: readonly string[];
  readonly deals: number;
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

const PAUSE_EVERY_MS = 50;

export async function start(plan: Plan): Promise<Referee> {
  const open = async (game: PackedGame): Promise<Room> =>
    Room.open(await unpackGame(game), plan.agents, plan.names);
  return new Referee(plan, await open(plan.game), plan.variant && (await open(plan.variant)));
}

/** One worker's share of an arena. Each block of deals goes to whichever worker is free. */
export class Referee {
  readonly ledger: Ledger = new Ledger();
  readonly scoreboard: Scoreboard;
  readonly designBoard: DesignBoard | undefined;
  onPause: (() => void) | undefined;
  private readonly schedule: Schedule;
  private stopped = false;

  constructor(
    private readonly plan: Plan,
    private readonly room: Room,
    private readonly variantRoom: Room | undefined,
  ) {
    this.scoreboard = new Scoreboard(plan.names, this.ledger);
    const batched = room.contestants.some((contestant) => contestant.actsInBatches);
    this.schedule = new Schedule(plan.deals, room.matchups.length, this.scoreboard.seatings.length, batched);
    if (!plan.design) return;
    const board = (this.designBoard = new DesignBoard(room.game as KardsGame, plan.names, this.ledger));
    room.beforeDeal = (game) => board.watch(game);
  }

  /** Plays until no block is left, and gives the sums of the games that it played. */
  async play(): Promise<Sums[]> {
    const { counts } = this.plan;
    let nextPause = 0;
    while (!this.stopped) {
      const block = this.schedule.block(Atomics.add(counts, Count.BlocksTaken, 1));
      if (block === undefined) break;
      this.playBlock(block);
      Atomics.add(counts, Count.DealsPlayed, block.deals.length);
      if (performance.now() < nextPause) continue;
      // The calling thread must get to show progress, and to hear of another worker's failure.
      this.onPause?.();
      await setImmediate();
      nextPause = performance.now() + PAUSE_EVERY_MS;
    }
    return this.ledger.sums();
  }

  stop(): void {
    this.stopped = true;
  }

  private playBlock(block: Block): void {
    const { seatings } = this.scoreboard;
    const matchup = this.room.matchups[block.matchup];
    const games = this.room.play(block, seatings, this.plan.firstSeed);
    const replays = this.variantRoom?.play(block, seatings, this.plan.firstSeed);
    block.deals.forEach((deal, place) => {
      seatings.forEach((seating, index) => {
        const game = games[index][place];
        for (const [tally, seat] of seating.counts) tally.addResult(deal, game.reward(seat));
        this.designBoard?.add(deal, matchup, seating, game, replays?.[index][place]);
      });
    });
  }
}
