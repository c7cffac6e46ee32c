import type { Game } from '../../env/core/game.js';
import type { Seat } from '../../env/core/seat.js';
import type { SearchNetwork } from './assessor.js';
import { findWin } from './sure-win.js';
import { TurnSearch } from './turn-search.js';

/** A network's value from which it is far ahead: a chance of 90%. */
export const FAR_AHEAD = 0.8;

/**
 * Makes a network finish its games. It is trained to win and not to win soon, so when it is far ahead,
 * all moves look alike to it.
 */
export class Finisher {
  private readonly turn: TurnSearch;
  private readonly sample: Game;

  constructor(
    game: Game,
    private readonly network: SearchNetwork,
  ) {
    this.turn = new TurnSearch(game);
    this.sample = game.clone();
  }

  /** The action that hastens a win, or null to leave the choice to the agent. */
  act(seat: Seat): number | null {
    if (seat.legalActions().length <= 1) return null;
    const win = findWin(seat);
    if (win?.chance === 1) return win.line[0];
    // The samples ignore what the enemy's moves reveal, so in a bluffing game only a sure win can be trusted.
    if (this.turn.heuristics.damageToWin === undefined) return null;
    const { value } = this.network.assess(seat);
    // A line that fails may still win later, so it is worth at least its own chance.
    if (win !== null && 2 * win.chance - 1 >= value) return win.line[0];
    return value >= FAR_AHEAD ? this.attack(seat) : null;
  }

  /** Starts the line that deals the most damage, if the network is still far ahead at its end. */
  private attack(seat: Seat): number | null {
    const sample = seat.resample(0, this.sample);
    const line = this.turn.mostDamage(sample);
    if (line.length === 0) return null;
    for (const action of line) sample.applyLegal(action);
    const isSafe = sample.over || sample.player !== seat.player;
    return isSafe || this.network.assess(sample.seat()).value >= FAR_AHEAD ? line[0] : null;
  }
}
