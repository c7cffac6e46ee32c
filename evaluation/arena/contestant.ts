import type { Agent } from '../../env/core/agent.js';
import { quote, UsageError } from '../../env/core/checks.js';
import { describeThrown } from '../../env/core/describe-thrown.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import { type Encounter, playOpponent, IllegalMoveError } from '../../env/core/opponent.js';
import { PluginError } from '../../env/kards/language/vocabulary/plugin-error.js';

/** An agent with a name, so that what it does wrong is put down to it. */
export class Contestant {
  constructor(
    readonly name: string,
    readonly agent: Agent,
  ) {}

  get actsInBatches(): boolean {
    return this.agent.actBatch !== undefined;
  }

  /** Moves in each game until it is over or the other seat's move. */
  takeTurns(places: readonly Encounter[]): void {
    try {
      playOpponent(this.agent, places);
    } catch (cause) {
      if (cause instanceof PluginError) throw cause;
      const fault =
        cause instanceof IllegalMoveError
          ? `made an illegal move. ${cause.reason} Choose from seat.legalActions().`
          : `failed: ${describeThrown(cause)}`;
      throw new UsageError(`The agent ${quote(this.name)} ${fault}`, { cause });
    }
  }
}

/** A contestant's seat at one game. */
class Place implements Encounter {
  constructor(
    readonly game: Game,
    private readonly player: Player,
  ) {}

  get awaitsOpponent(): boolean {
    return !this.game.over && this.game.player === this.player;
  }
}

export const placesAt = (games: readonly Game[], player: Player): Encounter[] =>
  games.map((game) => new Place(game, player));

/** Plays all these games to the end side by side, so that an agent can decide for many at once. */
export function playOut(games: readonly Game[], first: Contestant, second: Contestant): void {
  const firstPlaces = placesAt(games, 0);
  const secondPlaces = placesAt(games, 1);
  while (games.some((game) => !game.over)) {
    first.takeTurns(firstPlaces);
    second.takeTurns(secondPlaces);
  }
}
