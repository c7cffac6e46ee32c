import { either, firstFew, includes, keepIf, only } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { CardType } from '../state/card.js';
import { UNIT_TYPES } from '../cards/definition.js';
import { Keyword } from '../state/keywords.js';
import { ALL_UNITS, FRONT, Group, type UnitRef, type UnitSet } from '../state/cells.js';
import { ExtraStat, Permit } from '../state/extension.js';
import { LINE_SIZE } from '../state/limits.js';
import {
  besidePositions,
  firstHalf,
  type Line,
  occupiedPositions,
  pairOf,
  type Positions,
  positionsOf,
  positionsOfEach,
  secondHalf,
} from '../state/line.js';
import type { KardsState } from '../state/state.js';
import { cardAt } from '../state/things.js';
import { shownAs } from './knowledge.js';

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

/** A column of the table, as a set of types. */
const column = (name: keyof typeof ATTACKERS.tank): number =>
  UNIT_TYPES.reduce((types, type, index) => types | keepIf(ATTACKERS[type][name], only(index)), 0);

const REACH_ANY_LINE = column('reachesAnyLine');
const STOPPED_BY_GUARD = column('stoppedByGuard');
const STOPPED_BY_FIGHTERS = column('stoppedByFighters');

const besideGuards = (line: Line, guards: Positions): Positions =>
  besidePositions(guards) & ~guards & occupiedPositions(line);

export const guardedIn = (state: KardsState, line: Line): Positions =>
  besideGuards(line, positionsOf(line, state.withKeyword(Keyword.Guard)));

/** Rule 5.3. */
function coveredByFightersIn(state: KardsState, line: Line): Positions {
  const fighters = positionsOf(line, state.ofType(CardType.Fighter));
  return keepIf(fighters !== 0, occupiedPositions(line) & ~fighters);
}

export const rangedUnits = (state: KardsState): UnitSet =>
  state.ofType(CardType.Artillery) | state.ofType(CardType.Fighter) | state.ofType(CardType.Bomber);

/** The units that are not too far from the other HQ to attack it. */
export const inReachOfHq = (state: KardsState): UnitSet =>
  rangedUnits(state) | state.group(Group.AtFront) | state.permitted(Permit.AttackAnyLine);

/** Leaves out the infantry and tanks in a player's support line, unless the enemy is at the front. */
export function mayHaveTargets(state: KardsState, player: Player): UnitSet {
  return inReachOfHq(state) | state.faceDown | keepIf(state.holdsFront(enemyOf(player)), ALL_UNITS);
}

/** The defender's possible targets and what protects them, computed once for all attackers. */
export class Defenses {
  /** The build inlines these methods, so no other class may pass for this one. */
  declare protected readonly nominal: never;
  present: Targets = 0;
  smokescreened: Targets = 0;
  guarded: Targets = 0;
  coveredByFighters: Targets = 0;

  scan(state: KardsState, defender: Player, attackers: UnitSet): this {
    const front = keepIf(state.holdsFront(defender), state.line(FRONT));
    const support = state.line(defender);
    const guards = state.withKeyword(Keyword.Guard);
    const screens = state.withKeyword(Keyword.Smokescreen);
    this.present = targetsOn(occupiedPositions(front), occupiedPositions(support));
    this.smokescreened = this.guarded = this.coveredByFighters = 0;
    if (((guards | screens) & state.forcesOf(defender)) !== 0) {
      const inSupport = positionsOfEach(support, pairOf(guards, screens));
      this.smokescreened = targetsOn(0, secondHalf(inSupport));
      this.guarded = targetsOn(guardedIn(state, front), besideGuards(support, firstHalf(inSupport)));
    }
    if ((attackers & (state.ofType(CardType.Bomber) | state.faceDown)) !== 0) {
      this.coveredByFighters = targetsOn(
        coveredByFightersIn(state, front),
        coveredByFightersIn(state, support),
      );
    }
    return this;
  }

  reachOf(type: CardType, isAtFront: boolean): Targets {
    const adjacentLine = either(isAtFront, WHOLE_SUPPORT, WHOLE_FRONT);
    return this.present & (keepIf(includes(REACH_ANY_LINE, type), this.present) | adjacentLine);
  }

  shieldedFrom(type: CardType): Targets {
    return (
      keepIf(includes(STOPPED_BY_GUARD, type), this.guarded) |
      keepIf(includes(STOPPED_BY_FIGHTERS, type), this.coveredByFighters)
    );
  }

  targetsOf(type: CardType, isAtFront: boolean): Targets {
    return this.reachOf(type, isAtFront) & ~this.smokescreened & ~this.shieldedFrom(type);
  }

  // The rest are for one unit, with its true type and all that lasting effects forbid and allow it.

  reachFor(state: KardsState, attacker: UnitRef): Targets {
    if (includes(state.permitted(Permit.AttackAnyLine), attacker)) return this.present;
    return this.reachOf(trueType(state, attacker), state.isIn(Group.AtFront, attacker));
  }

  screenedFor(state: KardsState, attacker: UnitRef): Targets {
    return keepIf(!includes(state.permitted(Permit.IgnoreSmokescreen), attacker), this.smokescreened);
  }

  guardedFor(state: KardsState, attacker: UnitRef): Targets {
    const ignoresGuard = includes(state.permitted(Permit.IgnoreGuard), attacker);
    return keepIf(!ignoresGuard && includes(STOPPED_BY_GUARD, trueType(state, attacker)), this.guarded);
  }

  coveredFor(state: KardsState, attacker: UnitRef): Targets {
    return keepIf(includes(STOPPED_BY_FIGHTERS, trueType(state, attacker)), this.coveredByFighters);
  }

  targetsFor(state: KardsState, attacker: UnitRef): Targets {
    const shielded = this.guardedFor(state, attacker) | this.coveredFor(state, attacker);
    const targets = this.reachFor(state, attacker) & ~this.screenedFor(state, attacker) & ~shielded;
    const offLimits = offLimitsTo(state, attacker);
    if (offLimits === 0) return targets;
    const support = state.line(enemyOf(state.ownerOf(attacker)));
    return targets & ~targetsOn(positionsOf(state.line(FRONT), offLimits), positionsOf(support, offLimits));
  }
}

const trueType = (state: KardsState, unit: UnitRef): CardType =>
  cardAt(state, shownAs(state, unit, state.ownerOf(unit))).type;

/** The enemy units and HQ that lasting effects forbid a unit to attack. */
export const offLimitsTo = (state: KardsState, unit: UnitRef): UnitSet =>
  state.isExtended
    ? state.extraStat(unit, ExtraStat.OffLimits) & state.forcesOf(enemyOf(state.ownerOf(unit)))
    : 0;
