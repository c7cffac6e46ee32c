import { UsageError } from '../checks.js';
import { Game } from '../game.js';
import { Header } from '../header.js';
import type { Deal, Replay } from './replay.js';
import { type ReplayDetails, startDeal, takeStep, Transcript } from './transcribe.js';
import { verifyReplay } from './verify.js';

/**
 * Records one game, from each `reset` on, whoever makes its moves. It stands in for the methods of that one
 * object, so a game that is not recorded runs no code of it. Clones are not recorded.
 */
export class Recorder<View = unknown> {
  private deal: Deal | undefined;
  private actions: (number | null)[] = [];

  constructor(private readonly game: Game<View>) {
    const { start, applyLegal, forfeit } = game;
    game.start = (low, high, swapSides, options) => {
      start.call(game, low, high, swapSides, options);
      // A replay holds its own position, and not the whole list that it came from.
      const position = game.positionFor(low, high, options)?.position;
      const resetOptions = structuredClone(position === undefined ? options : { ...options, position });
      this.deal = { seed: high * 2 ** 32 + (low >>> 0), swapSides, resetOptions };
      this.actions = [];
    };
    game.applyLegal = (action) => {
      applyLegal.call(game, action);
      this.actions.push(action);
    };
    game.forfeit = () => {
      if (!game.over) this.actions.push(null);
      forfeit.call(game);
    };
    // A game's own way with a batch or a playout may go round `applyLegal`.
    game.applyAll = Game.prototype.applyAll;
    game.playout = Game.prototype.playout;
  }

  /** The game so far, finished or not. The work is done here, on a copy, and leaves the game as it is. */
  replay(details: ReplayDetails<View> = {}): Replay<View> {
    const { game, deal } = this;
    if (deal === undefined) throw new UsageError('Nothing is recorded yet. Reset the game first.');
    const copy = game.clone();
    const transcript = new Transcript(copy, deal);
    for (const action of this.actions) {
      if (action !== null && !copy.legal.has(action)) break;
      transcript.add(action, details.players?.[copy.player].agent);
    }
    copy.cells.set(game.cells.subarray(Header.SeatStreams, Header.Size), Header.SeatStreams);
    if (transcript.steps.length < this.actions.length || !showSame(copy, game)) {
      throw new UsageError(
        'This game cannot be replayed: something other than its moves changed it, such as restore().',
      );
    }
    return transcript.finish(details);
  }

  /** Puts the game where the replay ends, and records on from there. A replay that does not verify is refused. */
  resume(replay: Replay): void {
    const { game } = this;
    const difference = verifyReplay(replay, game);
    if (difference !== null) throw new UsageError(`This game cannot be resumed. ${difference}`);
    startDeal(game, replay);
    for (const { action } of replay.steps) takeStep(game, action);
    game.cells.set(replay.seatStreams, Header.SeatStreams);
  }
}

/** Cells are no guide, since an earlier game may have left some that mean nothing now. */
function showSame(...games: [Game, Game]): boolean {
  const [first, second] = games.map((game) => JSON.stringify([game.view(0), game.view(1)]));
  return first === second;
}
