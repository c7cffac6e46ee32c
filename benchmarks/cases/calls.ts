import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import { repeat, sink, type Work } from '../case.js';

const POSITIONS = 256;
const MOVES_BETWEEN = 7;

/** Games in every stage of random play. With only one position, the processor would predict every branch. */
export function samplePositions(game: Game): Game[] {
  let seed = 0;
  game.reset(seed);
  return Array.from({ length: POSITIONS }, () => {
    for (let move = 0; move < MOVES_BETWEEN; move++) {
      game.apply(game.seat().randomAction());
      if (game.over) game.reset(++seed);
    }
    return game.clone();
  });
}

export function callInPositions(game: Game, call: (position: Game, count: number) => unknown): Work {
  const positions = samplePositions(game);
  return repeat(POSITIONS, (count) => call(positions[count % POSITIONS], count));
}

export const actOneAtATime = (game: Game, agent: Agent): Work =>
  callInPositions(game, (position) => agent.act(position.seat()));

export function actInBatches(game: Game, agent: Required<Pick<Agent, 'actBatch'>>): Work {
  const seats = samplePositions(game).map((position) => position.seat());
  return () => {
    sink.last = agent.actBatch(seats);
    return seats.length;
  };
}

/** The calls of `Game` that take a position, by their cases' names. */
export const GAME_CALLS: Readonly<Record<string, (position: Game, count: number) => unknown>> = {
  reset: (position, count) => position.reset(count),
  clone: (position) => position.clone(),
  'save-restore': (position) => position.restore(position.save()),
  resample: (position, count) => position.resample(position.player, count),
  'legal-actions': (position) => position.legalActions(),
  observation: (position) => position.observation(position.player),
  view: (position) => position.view(position.player),
  render: (position) => position.render(position.player),
};
