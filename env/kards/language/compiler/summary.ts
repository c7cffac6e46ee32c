import type {
  AbilityDefinition,
  AmountDefinition,
  BlockDefinition,
  EffectDefinition,
  Reference,
  SelectorDefinition,
  TargetDefinition,
} from '../../cards/definition.js';
import type { AbilitySummary } from '../../state/card.js';
import type { ReadEffect, Vocabulary } from '../vocabulary/vocabulary.js';

/** Sums up an ability as a few numbers, so that an agent can play a card that it has never seen. */

const HARMFUL_TRAITS = ['damage', 'destroy', 'disable'];

/** What an amount counts as, since it is not known before the game. */
const TYPICAL_AMOUNT = 2;

function timingOf(ability: AbilityDefinition, vocabulary: Vocabulary): string {
  const { moment, of } = vocabulary.triggerOf(ability);
  const isOwn = of === 'self' && ability.of === undefined;
  if (moment === 'always') return 'aura';
  if (moment === 'turnStart' || moment === 'turnEnd') return 'eachTurn';
  if (isOwn && (moment === 'deploy' || moment === 'order')) return 'onPlay';
  return isOwn && moment === 'destroy' ? 'onDestroyed' : 'onEvent';
}

/** A negative factor, or a subtraction from 0, is how a card writes "less for each". */
function signOf(amount: AmountDefinition): number {
  if (typeof amount === 'number') return amount < 0 ? -1 : 1;
  const { times, minus, then } = amount as Record<string, AmountDefinition[] | undefined>;
  if (times !== undefined) return signOf(times[0]) * signOf(times[1]);
  if (minus?.[0] === 0) return -signOf(minus[1]);
  return typeof then === 'number' ? signOf(then) : 1;
}

const typical = (value: unknown): unknown =>
  typeof value === 'object' ? signOf(value as AmountDefinition) * TYPICAL_AMOUNT : value;

function targetCount(target: TargetDefinition | undefined): number {
  if (target === undefined) return 0;
  if (target.pick === 'choice' || target.self || target.subject || target.is || target.kind === 'hq')
    return 1;
  if (target.pick !== undefined && target.pick !== 'all') return typical(target.count ?? 1) as number;
  return target.adjacent || target.adjacentTo ? 2 : 3;
}

const NAMED_TARGETS: Partial<Record<Reference, TargetDefinition>> = {
  self: { self: true },
  friendlyHq: { side: 'friendly', kind: 'hq' },
  enemyHq: { side: 'enemy', kind: 'hq' },
};

export function summarize(ability: AbilityDefinition, vocabulary: Vocabulary): AbilitySummary {
  const values: Record<string, number> = { [timingOf(ability, vocabulary)]: 1, reach: 0 };
  const add = (name: string, amount: number): number => (values[name] = (values[name] ?? 0) + amount);

  function narrowed(
    selector: SelectorDefinition | undefined,
    outer: TargetDefinition | undefined,
  ): TargetDefinition | undefined {
    if (selector === undefined || selector === 'target') return outer;
    const { fields } = vocabulary.readSelector(selector);
    const target = { ...(fields.is && NAMED_TARGETS[fields.is]), ...fields };
    values.reach = Math.max(values.reach, targetCount(target));
    return target;
  }

  function addTraits({ word, args, player }: ReadEffect, target: TargetDefinition | undefined): void {
    const integers = Object.entries(word.parameters ?? {}).filter(([, { type }]) => type === 'integer');
    const numbers = Object.fromEntries(integers.map(([name]) => [name, typical(args[name])]));
    const targetSide = target?.self || target?.adjacent ? 'friendly' : target?.side;
    const side = player ?? (word.on === 'action' ? 'enemy' : targetSide);
    for (const [trait, amount] of Object.entries(word.traits?.({ ...args, ...numbers } as never) ?? {})) {
      if (side === (HARMFUL_TRAITS.includes(trait) ? 'friendly' : 'enemy')) add('drawback', amount);
      else if (trait !== 'damage') add(trait, amount);
      else {
        const isUnitsOnly = typeof word.on !== 'string' && !word.on.includes('hq');
        const kind = word.on === 'player' ? 'hq' : isUnitsOnly ? 'unit' : (target?.kind ?? 'unit');
        if (kind !== 'hq') add('unitDamage', amount);
        if (kind !== 'unit') add('hqDamage', amount);
      }
    }
  }

  /** Of the branches of a block, only the first counts. */
  function addBlock(block: BlockDefinition, outer: TargetDefinition | undefined): void {
    const shared = narrowed(block.target, outer);
    for (const effect of block.effects) {
      const read = vocabulary.readEffect(effect);
      const target = narrowed(read.target, shared);
      addTraits(read, target);
      for (const [name, { type }] of Object.entries(read.word.parameters ?? {})) {
        const value = read.args[name];
        if (type === 'effects' && name !== 'else') addBlock({ effects: value as EffectDefinition[] }, target);
        if (type === 'branches' || type === 'abilities') addBlock((value as BlockDefinition[])[0], target);
        if (type === 'ability') addBlock(value as BlockDefinition, target);
      }
    }
  }

  addBlock(ability, undefined);
  return values;
}
