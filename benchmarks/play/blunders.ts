import type { KardsGame } from '../../env/kards/game.js';
import { Action } from '../../env/kards/rules/actions.js';
import { winsThisTurn } from './puzzles.js';

// Blunders that are found and confirmed by `greedy` alone, without the analysis that they test.

/** A blunder loses this much of the chance to win, in games that `greedy` plays to the end. */
const MIN_COST = 0.2;
/** A few games rule most moves out, and new ones confirm the rest. */
const GAME_COUNTS = [12, 48];
/** A move is worth those games if it lowers `greedy`'s estimate at the end of the turn by this much. */
const MIN_DROP = 0.1;

function resultAfter(game: KardsGame, action: number, seed: number, trial: KardsGame): number {
  game.resample(game.player, seed, trial).apply(action);
  while (!trial.over) winsThisTurn(trial, game.ruleset.bots.greedy);
  return (trial.reward(game.player) + 1) / 2;
}

/** A blunder for the mover to make, or null if none is found. */
export function findBlunder(game: KardsGame, mayEndTurn: boolean): number | null {
  const { greedy } = game.ruleset.bots;
  const trial = game.clone();
  const heuristics = game.ruleset.searchHeuristics!(trial);
  const actions = [...heuristics.actions.subarray(0, heuristics.list())];
  if (actions.length === 1) return null;
  const scores = actions.map((action) => {
    game.resample(game.player, 0, trial).apply(action);
    if (trial.player === game.player) winsThisTurn(trial, greedy);
    return trial.over ? trial.reward(game.player) : -heuristics.estimate!();
  });
  const allowed = scores.map((score, index) =>
    mayEndTurn || actions[index] !== Action.End ? score : Infinity,
  );
  const [highest, lowest] = [Math.max(...scores), Math.min(...allowed)];
  if (highest - lowest < MIN_DROP) return null;
  const [good, bad] = [actions[scores.indexOf(highest)], actions[allowed.indexOf(lowest)]];

  // The analysis's own samples have small seeds.
  let seed = 1_000_000;
  for (const games of GAME_COUNTS) {
    let cost = 0;
    for (const end = seed + games; seed < end; seed++)
      cost += resultAfter(game, good, seed, trial) - resultAfter(game, bad, seed, trial);
    if (cost < MIN_COST * games) return null;
  }
  return bad;
}
