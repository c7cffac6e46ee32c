import type { Game } from '../../env/core/game.js';
import { Recorder } from '../../env/core/recording/recorder.js';
import { numberedReplay, writeReplay } from '../../runtime/files/replay-file.js';
import type { Contestant } from './contestant.js';
import type { Seating } from './scoreboard.js';

/** Writes an arena's games as replays. A game's number does not depend on the worker or shard that played it. */
export class Archive {
  private readonly recorders: WeakMap<Game, Recorder> = new WeakMap();

  constructor(
    private readonly folder: string,
    private readonly contestants: readonly Contestant[],
    private readonly seatings: readonly Seating[],
  ) {}

  /** Call it before the game is dealt. */
  watch(game: Game): void {
    if (!this.recorders.has(game)) this.recorders.set(game, new Recorder(game));
  }

  /** One deal's finished games, by seating. */
  add(deal: number, games: readonly Game[]): void {
    const { contestants, seatings } = this;
    seatings.forEach(({ agents: [first, second] }, index) => {
      const replay = this.recorders
        .get(games[index])!
        .replay({ players: [contestants[first], contestants[second]] });
      writeReplay(numberedReplay(this.folder, deal * seatings.length + index + 1), replay);
    });
  }
}
