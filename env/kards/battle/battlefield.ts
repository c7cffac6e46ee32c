import { lowest, withoutLowest } from '../../core/bits.js';
import { requirePlayer } from '../../core/game.js';
import { enemyOf, type Player } from '../../core/header.js';
import { frontController } from '../rules/battlefield.js';
import { refuseTarget } from '../rules/refusals.js';
import { ALL_UNITS, FRONT, hqOf, NO_UNIT, Stat, type UnitRef } from '../state/cells.js';
import type { KardsState } from '../state/state.js';
import { type Hq, type Unit, viewLine, viewEntity } from '../encoding/view.js';

/** A unit or HQ as the engine gave it, a unit's id, or `'hq'` for the enemy's HQ. */
export type Target = Unit | Hq | number | 'hq';

/** `NO_UNIT` unless a unit on the battlefield has this id. */
export function findUnit(state: KardsState, id: unknown): UnitRef {
  for (let rest = state.everything & ALL_UNITS; rest !== 0; rest = withoutLowest(rest)) {
    if (state.stat(lowest(rest), Stat.Id) === id) return lowest(rest);
  }
  return NO_UNIT;
}

/** What `player` means by a target. */
export function findTarget(state: KardsState, target: Target, player: Player): UnitRef {
  if (target === 'hq') return hqOf(enemyOf(player));
  if (typeof target !== 'object' || target === null) return findUnit(state, target);
  if (target.id !== 'hq') return findUnit(state, target.id);
  return target.owner === 0 || target.owner === 1 ? hqOf(target.owner) : NO_UNIT;
}

/** The three lines as they stand now. Each read gives fresh copies, left to right. */
export class Battlefield {
  readonly #state: KardsState;

  /** @internal */
  constructor(state: KardsState) {
    this.#state = state;
  }

  /** Player 0's support line, the front line, and player 1's support line. */
  get lines(): [(Unit | Hq)[], Unit[], (Unit | Hq)[]] {
    return [this.support(0), this.front, this.support(1)];
  }

  get front(): Unit[] {
    return viewLine(this.#state, FRONT, 'all') as Unit[];
  }

  get frontController(): Player | null {
    return frontController(this.#state);
  }

  support(player: Player): (Unit | Hq)[] {
    return viewLine(this.#state, requirePlayer(player), 'all');
  }

  /** Undefined once it has left the battlefield. */
  unit(id: number): Unit | undefined {
    const unit = findUnit(this.#state, id);
    return unit === NO_UNIT ? undefined : (viewEntity(this.#state, unit, 'all') as Unit);
  }

  /** By reach, Guard, Smokescreen and fighter cover. Whose turn it is, readiness and kredits do not count. */
  canAttack(attacker: Unit | number, target: Target): boolean {
    const state = this.#state;
    const unit = findUnit(state, typeof attacker === 'object' ? attacker?.id : attacker);
    return (
      unit !== NO_UNIT && refuseTarget(state, unit, findTarget(state, target, state.ownerOf(unit))) === null
    );
  }
}
