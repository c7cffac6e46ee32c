import type { Assessor, Pausing } from '../../agents/search/assessor.js';
import { BossGame } from '../../env/boss/game.js';
import { startFight } from '../../env/boss/rules.js';
import { BOSS, Cell, moveAt, PLAYER, Side } from '../../env/boss/state.js';
import type { Game } from '../../env/core/game.js';

/** The share of its moves that the enemy is taken to make at random, so that no hand is ruled out. */
const RANDOM_SHARE = 0.1;

/**
 * How likely the network would have been to make the enemy's moves so far, with the hand in `sample`.
 * In the boss fight a claim says much about a hand. A KARDS state has no history, so there all samples weigh the same.
 */
export function* likelihoodOf(sample: Game, assessor: Assessor): Pausing<number> {
  if (!(sample instanceof BossGame)) return 1;
  const { cells } = sample;
  const fight = sample.clone();
  startFight(fight.cells, sample.ruleset.options, cells[Side.Dealt | PLAYER], cells[Side.Dealt | BOSS]);
  fight.updateLegalActions();
  let likelihood = 1;
  for (let index = 0; index < cells[Cell.MoveCount]; index++) {
    const action = moveAt(cells, index);
    if (fight.player !== sample.player) {
      const request = assessor.request(fight);
      if (request.assessment === undefined) yield;
      // Relative to a random move, which keeps a long fight's product within a number's range.
      likelihood *= (1 - RANDOM_SHARE) * request.assessment!.policy[action] * fight.legal.size + RANDOM_SHARE;
    }
    fight.applyLegal(action);
  }
  return likelihood;
}
