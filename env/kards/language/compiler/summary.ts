import type { AbilityDefinition, TargetDefinition } from '../../cards/definition.js';
import type { AbilitySummary } from '../../state/card.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';

/** Sums up an ability as a few numbers, so that an agent can play a card that it has never seen. */

const HARMFUL_TRAITS = ['damage', 'destroy', 'disable'];

function timingOf(ability: AbilityDefinition, vocabulary: Vocabulary): string {
  const { moment, of } = vocabulary.triggerOf(ability);
  if (moment === 'always') return 'aura';
  if (moment === 'turnStart' || moment === 'turnEnd') return 'eachTurn';
  if (of === 'self' && (moment === 'deploy' || moment === 'order')) return 'onPlay';
  return of === 'self' && moment === 'destroy' ? 'onDestroyed' : 'onEvent';
}

function reachOf(target: TargetDefinition | undefined): number {
  if (target === undefined) return 0;
  if (target.pick === 'random') return target.count ?? 1;
  if (target.pick === 'choice' || target.self || target.subject || target.kind === 'hq') return 1;
  return target.adjacent ? 2 : 3;
}

export function summarize(ability: AbilityDefinition, vocabulary: Vocabulary): AbilitySummary {
  const { target } = ability;
  const values: Record<string, number> = { [timingOf(ability, vocabulary)]: 1, reach: reachOf(target) };
  const add = (name: string, amount: number): number => (values[name] = (values[name] ?? 0) + amount);
  for (const effect of ability.effects) {
    const [spec, args] = vocabulary.readEffect(effect);
    const targetSide = target?.self || target?.adjacent ? 'friendly' : target?.side;
    const side =
      spec.on === 'player' ? (effect.player ?? 'friendly') : spec.on === 'action' ? 'enemy' : targetSide;
    for (const [trait, amount] of Object.entries(spec.traits?.(args) ?? {})) {
      if (side === (HARMFUL_TRAITS.includes(trait) ? 'friendly' : 'enemy')) add('drawback', amount);
      else if (trait !== 'damage') add(trait, amount);
      else {
        const kind = spec.on === 'player' ? 'hq' : spec.on === 'unit' ? 'unit' : (target?.kind ?? 'unit');
        if (kind !== 'hq') add('unitDamage', amount);
        if (kind !== 'unit') add('hqDamage', amount);
      }
    }
  }
  return values;
}
