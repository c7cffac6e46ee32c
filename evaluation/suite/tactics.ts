import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import { Match } from '../../env/core/match.js';
import type { Position } from '../../env/core/position.js';
import type { Seat } from '../../env/core/seat.js';
import { Pacer } from '../../runtime/signals.js';
import { namedAgent, playNamed } from '../arena/named-agent.js';
import { Tally } from '../arena/tally.js';

/** A position in which the mover has a sure win. */
export type Tactic = { readonly position: Position } & (
  | {
      /** The shortest way to win within this turn. Any other way counts too. */
      readonly line: readonly number[];
    }
  | {
      /** The moves that keep the win. */
      readonly best: readonly number[];
    }
);

/** An agent may sample its moves, so it tries each position this many times. */
const TRIES = 4;

/** Scores 1 for each try that solves its position. */
export async function solveTactics(
  game: Game,
  tactics: readonly Tactic[],
  name: string,
  agent: Agent,
  report: (fraction: number) => void,
): Promise<Tally> {
  const firstMoves = new Map<Seat, number>();
  const player = notingFirstMoves(namedAgent(name, agent), firstMoves);
  const tries = tactics.flatMap((tactic, index) =>
    Array.from({ length: TRIES }, (_, attempt) => {
      const copy = game.clone();
      copy.reset(index * TRIES + attempt, { position: tactic.position });
      const match = new Match(copy, copy.player === 0 ? [player, null] : [null, player]);
      return { tactic, index, seat: copy.seat(), match };
    }),
  );
  const matches = tries.map(({ match }) => match);
  const pacer = new Pacer();
  while (!playNamed(matches, [name, name], () => pacer.isDue)) {
    report(matches.filter((match) => match.agentToMove === null).length / matches.length);
    await pacer.pause();
  }
  const tally = new Tally();
  for (const { tactic, index, seat, match } of tries) {
    const isSolved =
      'best' in tactic ? tactic.best.includes(firstMoves.get(seat)!) : match.game.winner === seat.player;
    tally.add(index, +isSolved);
  }
  return tally;
}

function notingFirstMoves(agent: Agent, firstMoves: Map<Seat, number>): Agent {
  function note(seat: Seat, action: number): number {
    if (!firstMoves.has(seat)) firstMoves.set(seat, action);
    return action;
  }
  return {
    act: (seat) => note(seat, agent.act(seat)),
    actBatch:
      agent.actBatch &&
      ((seats) => Array.from(agent.actBatch!(seats), (action, at) => note(seats[at], action))),
  };
}
