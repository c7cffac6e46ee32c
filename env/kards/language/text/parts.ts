import type {
  AbilityDefinition,
  BlockDefinition,
  EffectDefinition,
  SelectorDefinition,
} from '../../cards/definition.js';

/** The parts of an ability that a screen shows alone, each as an ability with no trigger, so that it has a text. */

/** These mean the same wherever they stand. */
const STEADY_TARGETS: readonly unknown[] = ['self', 'friendlyHq', 'enemyHq'];

export interface Option {
  readonly option: BlockDefinition;
  readonly alone: AbilityDefinition;
}

function optionsWithin(
  { target, effects }: BlockDefinition,
  outer: SelectorDefinition | undefined,
): Option[] {
  return effects.flatMap((effect) => {
    const shared = (effect.target as SelectorDefinition | undefined) ?? target ?? outer;
    const options = listIn<BlockDefinition>(effect.options);
    const blocks = [effect.then, effect.else, effect.effects].map((list) => ({
      effects: listIn<EffectDefinition>(list),
    }));
    return [
      ...options.map((option) => ({
        option,
        alone: STEADY_TARGETS.includes(shared) ? { target: shared, ...option } : option,
      })),
      ...[...options, ...blocks].flatMap((block) => optionsWithin(block, shared)),
    ];
  });
}

/** A plug-in's parameter may have the name of a block's, but is never a list. */
const listIn = <Item>(value: unknown): Item[] => (Array.isArray(value) ? value : []);

/** The options of every `chooseOne` in it. */
export const optionsOf = (ability: AbilityDefinition): Option[] => optionsWithin(ability, undefined);

/** What a delayed ability does. Its trigger does not say which turn it waits for. */
export const withoutTrigger = ({ target, effects }: AbilityDefinition): AbilityDefinition => ({
  target,
  effects,
});
