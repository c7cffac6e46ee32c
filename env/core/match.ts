import type { Agent } from './agent.js';
import { UsageError } from './checks.js';
import type { Game } from './game.js';
import type { Player } from './header.js';

/** A game, and the agent in each seat. The caller moves for a seat whose agent is null. */
export class Match<View = unknown> {
  constructor(
    readonly game: Game<View>,
    readonly agents: [Agent<View> | null, Agent<View> | null],
  ) {}

  /** Null when the game is over or waits for the caller. */
  get agentToMove(): Agent<View> | null {
    return this.game.over ? null : this.agents[this.game.player];
  }
}

export class IllegalMoveError extends UsageError {
  readonly reason: string;
  /** The seat that made the move. */
  readonly player: Player;

  constructor(game: Game, action: unknown) {
    const reason =
      action instanceof Promise
        ? 'It gave a promise, but act may not be async.'
        : game.refusal(action as number);
    super(`The opponent's move was refused. ${reason}`);
    this.reason = reason;
    this.player = game.player;
  }
}

export function applyOpponentAction(game: Game, action: number): void {
  if (!game.legal.has(action)) throw new IllegalMoveError(game, action);
  game.applyLegal(action);
}

/**
 * Lets the agents move until every game is over or waits for the caller. An agent with `actBatch` decides
 * for all its games at once. `shouldPause` is asked after each move. If it says yes, this returns false, and
 * a later call continues from there.
 */
export function playMatches<View>(matches: readonly Match<View>[], shouldPause?: () => boolean): boolean {
  for (let unfinished = matches; ;) {
    let batches: Map<Agent<View>, Match<View>[]> | undefined;
    for (let index = 0; index < unfinished.length; index++) {
      const match = unfinished[index];
      let agent = match.agentToMove;
      while (agent !== null && (agent.actBatch === undefined || matches.length === 1)) {
        applyOpponentAction(match.game, agent.act(match.game.seat()));
        if (shouldPause?.()) return false;
        agent = match.agentToMove;
      }
      if (agent === null) continue;
      batches ??= new Map();
      if (!batches.has(agent)) batches.set(agent, []);
      batches.get(agent)!.push(match);
    }
    if (batches === undefined) return true;
    for (const [agent, batch] of batches) {
      playBatch(agent, batch);
      if (shouldPause?.()) return false;
    }
    unfinished = ([] as Match<View>[]).concat(...batches.values());
  }
}

function playBatch<View>(agent: Agent<View>, matches: readonly Match<View>[]): void {
  const actions = agent.actBatch!(matches.map(({ game }) => game.seat()));
  matches.forEach(({ game }, index) => applyOpponentAction(game, actions[index]));
}
