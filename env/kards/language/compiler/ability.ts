import { enemyOf } from '../../../core/header.js';
import { addAuras, emptyAura } from '../../rules/auras.js';
import { ALL_UNITS, BOTH_HQS, hqOf } from '../../state/cells.js';
import { BattleActions } from '../vocabulary/battle-actions.js';
import type { Modification } from '../vocabulary/effects.js';
import { type TriggerSpec } from '../vocabulary/plugin.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import {
  type Ability,
  type Aura,
  type Effect,
  Moment,
  MOMENTS,
  PickMode,
  type Predicate,
} from '../../state/card.js';
import { compileCondition, compileFilter, selectorsIn } from './filter.js';
import { type AbilityDefinition, type Allegiance, type EffectDefinition } from '../../cards/definition.js';
import { summarize } from './summary.js';

/** What has the ability. A keyword's abilities are a unit's. */
export type Bearer = 'unit' | 'order' | 'countermeasure';

const PICKS = { all: PickMode.All, choice: PickMode.Choice, random: PickMode.Random } as const;
const REACHES = { unit: ALL_UNITS, unitOrHq: ALL_UNITS | BOTH_HQS, player: 0, action: 0 } as const;

const battle = new BattleActions();

export function compileAbility(
  definition: AbilityDefinition,
  { index, origin, bearer }: { index: number; origin: string; bearer: Bearer },
  vocabulary: Vocabulary,
): Ability {
  const { target, effects } = definition;
  const trigger = vocabulary.triggerOf(definition);
  const moment: Moment = MOMENTS.indexOf(trigger.moment);
  const isAura = moment === Moment.Always;
  const watches = isAura
    ? sidesSeenBy(definition)
    : trigger.of === 'any'
      ? (definition.by ?? 'any')
      : trigger.of;
  const condition = definition.condition ? compileCondition(definition.condition, vocabulary) : null;
  // A countermeasure's condition decides whether it fires at all, so it is checked up front.
  const isCheckedUpFront = bearer === 'countermeasure';
  return {
    index,
    origin,
    definition,
    moment,
    watchesSelf: watches === 'self',
    watchesFriends: watches === 'friendly' || watches === 'any',
    watchesEnemies: watches === 'enemy' || watches === 'any',
    gate: compileGate(trigger, isCheckedUpFront ? condition : null),
    condition: isCheckedUpFront ? null : condition,
    needsSource: bearer === 'unit' && !(moment === Moment.Destroy && watches === 'self'),
    select: target ? compileFilter(target, vocabulary) : null,
    pick: PICKS[target?.pick ?? 'all'],
    count: target?.count ?? 1,
    effects: isAura ? [] : effects.map((effect) => compileEffect(effect, vocabulary)),
    aura: isAura ? compileAura(effects, vocabulary) : null,
    readsStats: isAura && looksAtStats(definition),
    summary: summarize(definition, vocabulary),
  };
}

/** An aura watches the sides that its target and its condition look at. */
function sidesSeenBy({ target, condition }: AbilityDefinition): Allegiance {
  const side = target?.side ?? 'any';
  return side === 'friendly' && (condition === undefined || condition.side === side) ? side : 'any';
}

function looksAtStats({ target, condition }: AbilityDefinition): boolean {
  return [...selectorsIn(target), ...selectorsIn(condition)].some((name) => name !== 'cost');
}

function compileGate(trigger: TriggerSpec, condition: Predicate | null): Predicate | null {
  if (trigger.when === undefined) return condition;
  return (state, owner, source, subject) =>
    Boolean(trigger.when?.(battle.bind(state, owner, source, subject))) &&
    condition?.(state, owner, source, subject) !== false;
}

function compileEffect(effect: EffectDefinition, vocabulary: Vocabulary): Effect {
  const [spec, args] = vocabulary.readEffect(effect);
  const isOnPlayer = spec.on === 'player';
  const isOnEnemy = effect.player === 'enemy';
  return {
    reach: REACHES[spec.on],
    apply(state, owner, source, subject, target) {
      const receiver = isOnPlayer ? hqOf(isOnEnemy ? enemyOf(owner) : owner) : target;
      spec.apply(battle.bind(state, owner, source, subject), receiver, args);
    },
  };
}

/** An aura's effects are `modify` and `grantKeyword`, which can be taken back. */
function compileAura(effects: readonly EffectDefinition[], vocabulary: Vocabulary): Aura {
  const aura = emptyAura();
  for (const effect of effects) {
    const [, args] = vocabulary.readEffect(effect);
    const { attack = 0, defense = 0, activationCost = 0 } = args as Partial<Modification>;
    addAuras(aura, aura, {
      attack,
      defenseBonus: Math.max(0, defense),
      defensePenalty: Math.max(0, -defense),
      activationCost,
      ...(typeof args.keyword === 'string'
        ? vocabulary.keyword(args.keyword)
        : { keywords: 0, pluginKeywords: 0 }),
    });
  }
  return aura;
}
