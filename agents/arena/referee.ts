import { setImmediate } from 'node:timers/promises';
import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import { loadAgent } from '../load-agent.js';
import { type PackedGame, unpackGame } from '../workers/packed-game.js';
import { Contestant, playOut } from './contestant.js';
import { Scoreboard } from './scoreboard.js';
import { Ledger, type Sums } from './tally.js';

/** An arena's whole work, the same for every worker. */
export interface Plan {
  readonly game: PackedGame;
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

const LARGEST_BLOCK = 128;
/** Blocks are small, so that workers finish together, but larger for agents that gain by a batch. */
const FEWEST_BLOCKS = 200;
const FEWEST_BATCHED_BLOCKS = 16;
const PAUSE_EVERY_MS = 50;

export async function start(plan: Plan): Promise<Referee> {
  const game = await unpackGame(plan.game);
  const contestants: Contestant[] = [];
  for (const [index, agent] of plan.agents.entries()) {
    const loaded = typeof agent === 'string' ? await loadAgent(agent, game) : agent;
    contestants.push(new Contestant(plan.names[index], loaded));
  }
  return new Referee(plan, game, contestants);
}

/** One worker's share of an arena. Blocks of deals go to whoever is free, and are cut the same for any number. */
export class Referee {
  readonly ledger: Ledger = new Ledger();
  readonly scoreboard: Scoreboard;
  onPause: (() => void) | undefined;
  private stopped = false;
  private readonly blockSize: number;
  private readonly games: readonly (readonly Game[])[];

  constructor(
    private readonly plan: Plan,
    game: Game,
    private readonly contestants: readonly Contestant[],
  ) {
    this.scoreboard = new Scoreboard(plan.names, this.ledger);
    const blocks = contestants.some((one) => one.actsInBatches) ? FEWEST_BATCHED_BLOCKS : FEWEST_BLOCKS;
    this.blockSize = Math.min(LARGEST_BLOCK, Math.ceil(plan.deals / blocks));
    this.games = this.scoreboard.seatings.map(() =>
      Array.from({ length: this.blockSize }, () => game.clone()),
    );
  }

  /** Plays until no block is left, and gives the sums of the games that it played. */
  async play(): Promise<Sums[]> {
    const { counts, deals } = this.plan;
    let nextPause = 0;
    while (!this.stopped) {
      const first = Atomics.add(counts, Count.BlocksTaken, 1) * this.blockSize;
      if (first >= deals) break;
      const size = Math.min(this.blockSize, deals - first);
      this.playBlock(first, size);
      Atomics.add(counts, Count.DealsPlayed, size);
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

  private playBlock(first: number, size: number): void {
    const { seatings } = this.scoreboard;
    seatings.forEach(({ agents }, seating) => {
      const games = this.games[seating].slice(0, size);
      games.forEach((game, index) => game.reset(this.plan.firstSeed + first + index));
      playOut(games, this.contestants[agents[0]], this.contestants[agents[1]]);
    });
    for (let index = 0; index < size; index++) {
      seatings.forEach(({ counts }, seating) => {
        const game = this.games[seating][index];
        for (const [tally, seat] of counts) tally.addResult(first + index, game.reward(seat));
      });
    }
  }
}
