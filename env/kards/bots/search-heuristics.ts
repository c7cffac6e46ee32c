import { includes, lowest, withoutLowest } from '../../core/bits.js';
import type { SearchHeuristics } from '../../core/game.js';
import { enemyOf } from '../../core/header.js';
import { CardType } from '../state/card.js';
import { Global, Group, hqOf, Side, Stage } from '../state/cells.js';
import { Keyword } from '../state/keywords.js';
import type { KardsState } from '../state/state.js';
import { choiceKind, ChoiceKind, isChoicePending } from '../rules/choices.js';
import { disarm } from '../rules/countermeasures.js';
import { attacksLeft } from '../rules/readiness.js';
import { inReachOfHq } from '../rules/targeting.js';
import { Lookahead, type Position } from './lookahead.js';

/** The lead, in the points of `evaluate`, that counts as half a win. */
const HALF_WIN = 300;

/** It falls with damage to the HQ and to what stands in the way, and rises as kredits and attacks are used up. */
function distanceToWin(state: KardsState): number {
  const player = state.active;
  const enemy = enemyOf(player);
  const inReach = inReachOfHq(state);
  let distance = 3 * state.defenseOf(hqOf(enemy)) - state.side(player, Side.Kredits);
  const attackers = state.unitsOf(player) & (inReach | state.ofType(CardType.Tank));
  for (let rest = attackers; rest !== 0; rest = withoutLowest(rest)) {
    const unit = lowest(rest);
    distance -= (attacksLeft(state, unit, 0) * state.attackOf(unit)) << +includes(inReach, unit);
  }
  const obstacles = state.unitsOf(enemy) & (state.withKeyword(Keyword.Guard) | state.group(Group.AtFront));
  for (let rest = obstacles; rest !== 0; rest = withoutLowest(rest))
    distance += 1 + state.defenseOf(lowest(rest));
  return distance;
}

export function searchHeuristics(game: Position): SearchHeuristics {
  const lookahead = new Lookahead(game);
  return {
    bot: game.ruleset.bots.greedy,
    actions: lookahead.actions[0],
    list(): number {
      lookahead.begin();
      return lookahead.list(0);
    },
    repaysSearch: (): boolean => game.state.global(Global.Stage) !== Stage.Mulligan,
    hasUnobservedChoice: ({ state }: Position): boolean =>
      isChoicePending(state) && choiceKind(state) !== ChoiceKind.Target,
    estimate(): number {
      lookahead.begin();
      const lead = lookahead.evaluate(0);
      return lead / (Math.abs(lead) + HALF_WIN);
    },
    damageToWin: (): number => game.state.defenseOf(hqOf(enemyOf(game.player))),
    distanceToWin: (): number => distanceToWin(game.state),
    disarmEnemy: (): void => disarm(game.state, enemyOf(game.player)),
  };
}
