import type { Context, ThingTest } from '../../state/context.js';
import { BattleActions } from './battle-actions.js';
import { BattleReader } from './battle-reader.js';
import type { Argument, Arguments, EffectSpec, SelectorSpec, TriggerSpec } from './plugin.js';
import type { EffectWord, SelectorWord, TriggerWord } from './word.js';

/** Turns a plug-in's specs into words. Its functions see the game only through `BattleReader` and `BattleActions`. */

const reader = new BattleReader();
const battle = new BattleActions();

const REACHES = { unit: ['unit'], unitOrHq: ['unit', 'hq'], player: 'player', action: 'action' } as const;

export const readerFor = ({ state, owner, source, subject }: Context): BattleReader =>
  reader.bind(state, owner, source, subject);

export const triggerWord = (plugin: TriggerSpec): TriggerWord => ({
  moment: plugin.moment,
  of: plugin.of,
  plugin,
});

export function selectorWord(plugin: SelectorSpec): SelectorWord<Argument> {
  const test: ThingTest<Argument> = (context, unit, value) => plugin.matches(readerFor(context), unit, value);
  return {
    parameter: plugin.parameter,
    narrow(found, context, value) {
      found.cardCount = 0;
      found.keep(context, test, value);
    },
    plugin,
  };
}

export const effectWord = (plugin: EffectSpec): EffectWord<Arguments> => ({
  on: REACHES[plugin.on],
  parameters: plugin.parameters,
  apply: ({ state, owner, source, subject }, target, args) =>
    plugin.apply(battle.bind(state, owner, source, subject), target, args),
  traits: (args) => plugin.traits?.(args) ?? {},
  plugin,
});
