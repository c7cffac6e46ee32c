import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import { loadAgent } from '../../agents/load-agent.js';
import { Contestant, playOut } from './contestant.js';
import { listMatchups, type Matchup } from './matchups.js';
import type { Block } from './schedule.js';
import type { Seating } from './scoreboard.js';

/** One version of the rules, with the agents loaded for it. */
export class Room {
  readonly matchups: readonly Matchup[];
  /** Sees each game just before it is dealt. */
  beforeDeal: ((game: Game) => void) | undefined;
  /** By seating, then by place in the block. They are used again until the matchup changes. */
  private games: Game[][] = [];
  private lastMatchup = 0;

  private constructor(
    readonly game: Game,
    readonly contestants: readonly Contestant[],
  ) {
    this.matchups = listMatchups(game);
  }

  static async open(
    game: Game,
    agents: readonly (string | Agent)[],
    names: readonly string[],
  ): Promise<Room> {
    const contestants: Contestant[] = [];
    for (const [index, agent] of agents.entries()) {
      contestants.push(
        contestants[agents.indexOf(agent)] ??
          new Contestant(names[index], typeof agent === 'string' ? await loadAgent(agent, game) : agent),
      );
    }
    return new Room(game, contestants);
  }

  /** Plays the block's deals in each seating, and gives the finished games, good until the next call. */
  play({ matchup, deals }: Block, seatings: readonly Seating[], firstSeed: number): Game[][] {
    if (matchup !== this.lastMatchup) this.games = [];
    this.lastMatchup = matchup;
    const played: Game[][] = [];
    for (const [seating, { agents }] of seatings.entries()) {
      const [first, second] = agents.map((agent) => this.contestants[agent]);
      // An agent that changes seats with itself would only make the same moves again.
      const repeats = first === second && agents[0] > agents[1];
      played.push(repeats ? played[seating - 1] : this.deal(matchup, deals, seating, firstSeed));
      playOut(played[seating], first, second);
    }
    return played;
  }

  private deal(matchup: number, deals: readonly number[], seating: number, firstSeed: number): Game[] {
    const kept = (this.games[seating] ??= []);
    return deals.map((deal, place) => {
      const game = (kept[place] ??= this.matchups[matchup].game.clone());
      this.beforeDeal?.(game);
      game.reset(firstSeed + deal);
      return game;
    });
  }
}
