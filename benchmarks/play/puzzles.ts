import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import { enemyOf } from '../../env/core/header.js';
import type { KardsGame } from '../../env/kards/game.js';
import { Action } from '../../env/kards/rules/actions.js';
import { hqOf, Stat } from '../../env/kards/state/cells.js';

// Positions with a sure win, made without the search that they test.

const RANDOM_LINES = 300;
const SAMPLES = 300;
/** The search's own samples have small seeds. */
const FIRST_SEED = 1_000_000;

/** Lets `agent` play to the end of the mover's turn, and returns whether that won. */
export function winsThisTurn(game: Game, agent: Agent): boolean {
  const { player } = game;
  while (!game.over && game.player === player) game.apply(agent.act(game.seat()));
  return game.winner === player;
}

function winsEverySample(game: Game, line: readonly number[]): boolean {
  const sample = game.clone();
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SAMPLES; seed++) {
    game.resample(game.player, seed, sample);
    for (const action of line) if (sample.legal.has(action)) sample.apply(action);
    if (sample.winner !== game.player) return false;
  }
  return true;
}

/** The position with the enemy HQ lowered to the most damage that any of many random lines deals, if that is sure. */
function puzzleFrom(game: KardsGame): KardsGame | null {
  const hq = hqOf(enemyOf(game.player));
  const trial = game.clone();
  let best = { damage: 0, line: [] as number[] };
  for (let seed = 0; seed < RANDOM_LINES; seed++) {
    game.resample(game.player, FIRST_SEED - 1 - seed, trial);
    const line: number[] = [];
    while (trial.legal.size > +trial.legal.has(Action.End)) {
      const action = trial.seat().randomAction();
      if (action === Action.End) continue;
      trial.apply(action);
      line.push(action);
      const damage = game.state.defenseOf(hq) - trial.state.defenseOf(hq);
      if (damage > best.damage) best = { damage, line: [...line] };
    }
  }
  if (best.line.length < 2) return null;
  const puzzle = game.clone();
  puzzle.state.setStat(hq, Stat.Defense, Math.min(best.damage, game.state.defenseOf(hq)));
  puzzle.updateLegalActions();
  return winsEverySample(puzzle, best.line) ? puzzle : null;
}

/** From the starts of turns in `greedy`'s games against itself. */
export function makePuzzles(game: KardsGame, count: number): KardsGame[] {
  const puzzles: KardsGame[] = [];
  for (let seed = 0; puzzles.length < count; seed++) {
    for (game.reset(seed); !game.over && puzzles.length < count;) {
      const puzzle = game.view(game.player).turn >= 5 ? puzzleFrom(game) : null;
      if (puzzle !== null) puzzles.push(puzzle);
      winsThisTurn(game, game.ruleset.bots.greedy);
    }
  }
  return puzzles;
}
