import { firstFew, keepIf } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { CardType } from '../cards/card.js';
import { UNIT_TYPES } from '../cards/definition.js';
import { Keyword } from '../cards/keywords.js';
import { FRONT } from '../state/cells.js';
import { LINE_SIZE } from '../state/limits.js';
import { besidePositions, type Line, occupiedPositions, type Positions, positionsOf } from '../state/line.js';
import type { KardsState } from '../state/state.js';

/** Section 5: who may attack whom. */

/** The ten places that a player can attack, one bit each: the front line's, then the enemy support line's. */
export type Targets = number;

const targetsOn = (front: Positions, support: Positions): Targets => front | (support << LINE_SIZE);

const WHOLE_FRONT = targetsOn(firstFew(LINE_SIZE), 0);
const WHOLE_SUPPORT = targetsOn(0, firstFew(LINE_SIZE));

/** The table of section 5. Only infantry and tanks are held to the adjacent line. */
const ATTACKERS = {
  infantry: { reachesAnyLine: false, stoppedByGuard: true, stoppedByFighters: false },
  tank: { reachesAnyLine: false, stoppedByGuard: true, stoppedByFighters: false },
  artillery: { reachesAnyLine: true, stoppedByGuard: false, stoppedByFighters: false },
  fighter: { reachesAnyLine: true, stoppedByGuard: true, stoppedByFighters: false },
  bomber: { reachesAnyLine: true, stoppedByGuard: false, stoppedByFighters: true },
} as const;

/** A column of the table as all targets or none for each type, so that reading it takes no branch. */
const column = (name: keyof typeof ATTACKERS.tank): Int32Array =>
  Int32Array.from(UNIT_TYPES, (type) => (ATTACKERS[type][name] ? WHOLE_FRONT | WHOLE_SUPPORT : 0));

const REACHES_ANY_LINE = column('reachesAnyLine');
const STOPPED_BY_GUARD = column('stoppedByGuard');
const STOPPED_BY_FIGHTERS = column('stoppedByFighters');
const ADJACENT_LINE = Int32Array.of(WHOLE_FRONT, WHOLE_SUPPORT);

export function guardedIn(state: KardsState, line: Line): Positions {
  const guards = positionsOf(line, state.withKeyword(Keyword.Guard));
  return besidePositions(guards) & ~guards & occupiedPositions(line);
}

/** Rule 5.3. */
function coveredByFightersIn(state: KardsState, line: Line): Positions {
  const fighters = positionsOf(line, state.ofType(CardType.Fighter));
  return keepIf(fighters !== 0, occupiedPositions(line) & ~fighters);
}

/** What faces one player's attackers. It is surveyed once for all of them. */
export class Defenses {
  present: Targets = 0;
  smokescreened: Targets = 0;
  guarded: Targets = 0;
  coveredByFighters: Targets = 0;

  survey(state: KardsState, attacker: Player): this {
    const defender = enemyOf(attacker);
    const front = keepIf(state.holdsFront(defender), state.line(FRONT));
    const support = state.line(defender);
    this.present = targetsOn(occupiedPositions(front), occupiedPositions(support));
    this.smokescreened = targetsOn(0, positionsOf(support, state.withKeyword(Keyword.Smokescreen)));
    this.guarded = targetsOn(guardedIn(state, front), guardedIn(state, support));
    this.coveredByFighters = 0;
    if ((state.unitsOf(attacker) & state.ofType(CardType.Bomber)) !== 0) {
      this.coveredByFighters = targetsOn(
        coveredByFightersIn(state, front),
        coveredByFightersIn(state, support),
      );
    }
    return this;
  }

  reachOf(type: CardType, isAtFront: boolean): Targets {
    return this.present & (REACHES_ANY_LINE[type] | ADJACENT_LINE[+isAtFront]);
  }

  shieldedFrom(type: CardType): Targets {
    return (this.guarded & STOPPED_BY_GUARD[type]) | (this.coveredByFighters & STOPPED_BY_FIGHTERS[type]);
  }

  targetsOf(type: CardType, isAtFront: boolean): Targets {
    return this.reachOf(type, isAtFront) & ~this.smokescreened & ~this.shieldedFrom(type);
  }
}
