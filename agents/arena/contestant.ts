import type { Agent } from '../../env/core/agent.js';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import { describeThrown } from '../describe-thrown.js';

/** An agent with a name, so that what it does wrong is put down to it. */
export class Contestant {
  constructor(
    private readonly name: string,
    private readonly agent: Agent,
  ) {}

  get actsInBatches(): boolean {
    return this.agent.actBatch !== undefined;
  }

  /** Moves in each game until it is over or the other seat's move. */
  takeTurns(games: readonly Game[], player: Player): void {
    if (!this.actsInBatches) {
      for (const game of games) while (awaits(game, player)) this.move(game, this.act(game));
      return;
    }
    let waiting = games;
    while ((waiting = waiting.filter((game) => awaits(game, player))).length > 0) {
      const actions = this.actBatch(waiting);
      waiting.forEach((game, index) => this.move(game, actions?.[index]));
    }
  }

  private act(game: Game): number {
    try {
      return this.agent.act(game.seat());
    } catch (cause) {
      throw this.failure(cause);
    }
  }

  private actBatch(games: readonly Game[]): ArrayLike<number> | undefined {
    try {
      return this.agent.actBatch?.(games.map((game) => game.seat()));
    } catch (cause) {
      throw this.failure(cause);
    }
  }

  private move(game: Game, action: unknown): void {
    if (typeof action === 'number' && game.legal.has(action)) return game.applyLegal(action);
    const reason =
      action instanceof Promise
        ? 'It gave a promise, but act may not be async.'
        : game.refusal(action as number);
    throw new UsageError(
      `The agent ${quote(this.name)} made an illegal move. ${reason} Choose from seat.legalActions().`,
    );
  }

  private failure(cause: unknown): UsageError {
    return new UsageError(`The agent ${quote(this.name)} failed: ${describeThrown(cause)}`, { cause });
  }
}

const awaits = (game: Game, player: Player): boolean => !game.over && game.player === player;

/** Plays all these games to the end side by side, so that an agent can decide for many at once. */
export function playOut(games: readonly Game[], first: Contestant, second: Contestant): void {
  while (games.some((game) => !game.over)) {
    first.takeTurns(games, 0);
    second.takeTurns(games, 1);
  }
}
