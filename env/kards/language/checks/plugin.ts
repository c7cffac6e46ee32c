import * as z from 'zod/mini';
import { quote } from '../../../core/checks.js';
import type { AbilityDefinition } from '../../cards/definition.js';
import { Moment, MOMENTS } from '../../state/card.js';
import { wrapErrors } from '../vocabulary/plugin-error.js';
import type { Parameter, Plugin, TriggerSpec } from '../vocabulary/plugin.js';
import { isPlayersMoment } from '../vocabulary/triggers.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import { checkAbilities } from './ability.js';
import type { Known } from './expressions.js';
import { type Path, refuse, within } from './field-error.js';
import { argumentShape, schemasOf } from './schema.js';
import {
  deepFreeze,
  expecting,
  label,
  list,
  object,
  oneOf,
  parse,
  parseNested,
  type Shape,
  text,
  whole,
  word,
  yesOrNo,
} from './shapes.js';

const LONGEST_TEXT = 500;
const LARGEST_ARGUMENT = 1_000_000;
const MAX_OPTIONS = 100;
const PLAIN_PARAMETERS = ['range', 'keyword', 'card', 'unitCard'];
/** Fields that an effect has without declaring them. */
const EFFECT_FIELDS = ['effect', 'player'];

const func = (): Shape => z.custom((value) => typeof value === 'function', expecting('a function'));

const translated = (shape: Shape): Shape => object({ en: shape }, { zh: shape });

/** Specs by name. Cards write these names as keys, so none may be one that every object has. */
function named(spec: Shape, reserved: readonly string[] = []): Shape {
  const isName = (name: string): boolean =>
    /^[a-z][\w-]*$/i.test(name) && !(name in {}) && !reserved.includes(name);
  return z.record(z.string().check(z.refine(isName)), spec, {
    error: (issue) =>
      issue.code === 'invalid_key'
        ? 'This cannot be a name. Choose another, of letters and digits, such as "dugIn".'
        : expecting('an object, with one field for each name').error(issue),
  });
}

function parameterShape(): Shape {
  const bound = whole(-LARGEST_ARGUMENT, LARGEST_ARGUMENT);
  const kinds = [
    object({ type: z.literal('integer'), min: bound, max: bound }, { default: bound }),
    object({ type: z.literal('option'), options: list(label(), 1, MAX_OPTIONS) }, { default: label() }),
    object({ type: z.literal('boolean') }, { default: yesOrNo() }),
    object({ type: z.enum(PLAIN_PARAMETERS) }),
  ];
  return oneOf('type', ['integer', 'option', 'boolean', ...PLAIN_PARAMETERS], kinds);
}

function pluginShape(): Shape {
  const sentence = translated(label(LONGEST_TEXT));
  const phrase = translated(func());
  const parameter = parameterShape();
  const moment = word('moment', MOMENTS.slice(0, Moment.Always));
  const keyword = object(
    { name: translated(label()), text: sentence },
    { abilities: z.unknown(), dealsDamage: func(), takesDamage: func() },
  );
  const trigger = object(
    { moment, of: word('value', ['self', 'friendly', 'enemy', 'any']), text: sentence },
    { when: func() },
  );
  const selector = object({ parameter, matches: func(), text: phrase });
  const effect = object(
    { on: word('value', ['unit', 'unitOrHq', 'player', 'action']), apply: func(), text: phrase },
    { parameters: named(parameter, EFFECT_FIELDS), traits: func() },
  );
  return object(
    { name: label() },
    {
      url: text(),
      keywords: named(keyword),
      triggers: named(trigger),
      selectors: named(selector),
      effects: named(effect),
    },
  );
}

function withinPlugin<T>(plugin: unknown, check: () => T): T {
  const { name } = Object(plugin) as Partial<Plugin>;
  return within(() => (typeof name === 'string' ? `Plug-in ${quote(name)}` : 'The plug-in'), [], check);
}

function checkParameter(parameter: Parameter, at: Path): void {
  if (parameter.type === 'integer' && parameter.min > parameter.max)
    refuse(at, 'min is above max. Swap them.');
  if (parameter.default === undefined) return;
  const result = argumentShape(parameter, text()).safeParse(parameter.default);
  if (!result.success) refuse([...at, 'default'], result.error.issues[0].message);
}

function checkTrigger(trigger: TriggerSpec, at: Path): void {
  if (trigger.of === 'self' && isPlayersMoment(trigger)) {
    refuse(
      [...at, 'of'],
      `${trigger.moment} is a player's moment, never a unit's. Use friendly, enemy or any.`,
    );
  }
  if (trigger.of === 'any' && !Object.values(trigger.text).every((phrase) => phrase.includes('{who}'))) {
    refuse(
      [...at, 'text'],
      'Cards narrow this trigger with by, so their text must show it. Put {who} in the text.',
    );
  }
}

/** A copy of a plug-in that has the right form. Its keywords' abilities wait for the whole vocabulary. */
export function parsePlugin(given: unknown): Plugin {
  return withinPlugin(given, () => {
    const plugin = parse<Plugin>(pluginShape(), given);
    const { triggers = {}, selectors = {}, effects = {} } = plugin;
    for (const name in triggers) checkTrigger(triggers[name], ['triggers', name]);
    for (const name in selectors) checkParameter(selectors[name].parameter, ['selectors', name, 'parameter']);
    for (const [name, { parameters = {} }] of Object.entries(effects)) {
      for (const field in parameters)
        checkParameter(parameters[field], ['effects', name, 'parameters', field]);
    }
    wrapErrors(plugin);
    return plugin;
  });
}

/** Puts checked copies in place of the keywords' abilities in what `parsePlugin` gave, and freezes it. */
export function finishPlugin(plugin: Plugin, vocabulary: Vocabulary, cards: Known['cards']): void {
  const holder = object({ abilities: schemasOf(vocabulary).abilities });
  for (const [name, keyword] of Object.entries(plugin.keywords ?? {})) {
    if (keyword.abilities === undefined) continue;
    const nameKeyword = (): string => `Plug-in ${quote(plugin.name)}, keyword ${quote(name)}`;
    keyword.abilities = within(nameKeyword, [], () => {
      const { abilities } = parseNested<{ abilities: AbilityDefinition[] }>(holder, {
        abilities: keyword.abilities,
      });
      checkAbilities(abilities, 'unit', { vocabulary, cards }, ['abilities']);
      return abilities;
    });
  }
  deepFreeze(plugin);
}
