import { quote, requireOneOf, UsageError } from '../../core/checks.js';
import type { CardType } from '../state/card.js';
import { UNIT_TYPES, type UnitType } from '../cards/definition.js';
import { isReturnDamageDue } from '../rules/combat.js';
import type { Hq, Unit } from '../encoding/view.js';
import { Battlefield, type Target } from './battlefield.js';

/** A unit on the battlefield, or a unit's definition. */
interface Combatant {
  readonly type: UnitType;
  readonly keywords?: readonly string[];
}

const typeOf = (unit: Combatant): CardType =>
  UNIT_TYPES.indexOf(requireOneOf("A unit's type", unit?.type, UNIT_TYPES));

const isHq = (defender: Combatant | Hq | 'hq'): defender is Hq | 'hq' =>
  defender === 'hq' || (defender as Hq | undefined)?.id === 'hq';

/** Section 5, as questions. */
export const UnitCombatRules = {
  /** By reach, Guard, Smokescreen and fighter cover. Whose turn it is, readiness and kredits do not count. */
  canAttackTarget(
    attacker: Unit | number,
    target: Target,
    battle: Battlefield | { readonly battlefield: Battlefield },
  ): boolean {
    const battlefield = battle instanceof Battlefield ? battle : battle?.battlefield;
    if (battlefield instanceof Battlefield) return battlefield.canAttack(attacker, target);
    throw new UsageError(`Give the BattleEngine or its battlefield after the target, not ${quote(battle)}.`);
  },

  /** Whether `attacker` takes return damage from `defender`, by their types and Shock. */
  canCounterAttack(defender: Combatant | Hq | 'hq', attacker: Combatant): boolean {
    if (isHq(defender)) return false;
    return isReturnDamageDue(
      typeOf(attacker),
      typeOf(defender),
      attacker.keywords?.includes('shock') ?? false,
    );
  },
} as const;
