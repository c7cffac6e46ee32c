import { firstFew } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { CardType } from '../cards/card.js';
import { Keyword } from '../cards/keywords.js';
import { FRONT, Group, type UnitRef } from '../state/cells.js';
import { LINE_SIZE } from '../state/limits.js';
import { besidePositions, type Line, occupiedPositions, type Positions, positionsOf } from '../state/line.js';
import type { KardsState } from '../state/state.js';

/** Section 5: who may attack whom. */

/** The ten places that a player can attack, one bit each: the front line's, then the enemy support line's. */
export type Targets = number;

const targetsOn = (front: Positions, support: Positions): Targets => front | (support << LINE_SIZE);

const WHOLE_FRONT = targetsOn(firstFew(LINE_SIZE), 0);
const WHOLE_SUPPORT = targetsOn(0, firstFew(LINE_SIZE));

function smokescreenedIn(state: KardsState, line: Line): Positions {
  return positionsOf(line, state.withKeyword(Keyword.Smokescreen));
}

export function guardedIn(state: KardsState, line: Line): Positions {
  const guards = positionsOf(line, state.withKeyword(Keyword.Guard));
  return besidePositions(guards) & ~guards & occupiedPositions(line);
}

/** Rule 5.3. */
function coveredByFightersIn(state: KardsState, line: Line): Positions {
  const fighters = positionsOf(line, state.ofType(CardType.Fighter));
  return fighters === 0 ? 0 : occupiedPositions(line) & ~fighters;
}

/** What faces one player's attackers. It is surveyed once for all of them. */
export class Defenses {
  present: Targets = 0;
  smokescreened: Targets = 0;
  guarded: Targets = 0;
  coveredByFighters: Targets = 0;

  survey(state: KardsState, attacker: Player): this {
    const defender = enemyOf(attacker);
    const front = state.holdsFront(defender) ? state.line(FRONT) : 0;
    const support = state.line(defender);
    const units = state.unitsOf(defender);
    this.present = targetsOn(occupiedPositions(front), occupiedPositions(support));
    this.smokescreened = this.guarded = this.coveredByFighters = 0;
    if (units & state.withKeyword(Keyword.Smokescreen)) {
      this.smokescreened = targetsOn(0, smokescreenedIn(state, support));
    }
    if (units & state.withKeyword(Keyword.Guard)) {
      this.guarded = targetsOn(guardedIn(state, front), guardedIn(state, support));
    }
    if (units & state.ofType(CardType.Fighter)) {
      this.coveredByFighters = targetsOn(
        coveredByFightersIn(state, front),
        coveredByFightersIn(state, support),
      );
    }
    return this;
  }

  reachOf(state: KardsState, attacker: UnitRef): Targets {
    const { type } = state.cardOf(attacker);
    if (type !== CardType.Infantry && type !== CardType.Tank) return this.present;
    return this.present & (state.isIn(Group.AtFront, attacker) ? WHOLE_SUPPORT : WHOLE_FRONT);
  }

  /** What Guard, or against a bomber the fighters, keep from this attacker. */
  shieldedFrom(state: KardsState, attacker: UnitRef): Targets {
    const { type } = state.cardOf(attacker);
    if (type === CardType.Artillery) return 0;
    return type === CardType.Bomber ? this.coveredByFighters : this.guarded;
  }

  targetsOf(state: KardsState, attacker: UnitRef): Targets {
    return this.reachOf(state, attacker) & ~this.smokescreened & ~this.shieldedFrom(state, attacker);
  }
}
