import { quote, suggest, UsageError } from '../../../core/checks.js';
import type {
  AbilityDefinition,
  AmountDefinition,
  ConditionDefinition,
  EffectDefinition,
  SelectorDefinition,
  TargetDefinition,
  Zone,
} from '../../cards/definition.js';
import {
  type Keywords,
  keywordsByName,
  type KeywordSet,
  MAX_PLUGIN_KEYWORDS,
  nameKeywords,
} from '../../state/keywords.js';
import { AMOUNTS, CONDITIONS } from './amounts.js';
import { BASIC_EFFECTS, BASIC_KEYWORD_NAMES, BASIC_SELECTORS, BASIC_TRIGGERS } from './basic.js';
import { EFFECTS, PLAYERS_NAMED } from './effects.js';
import { effectWord, selectorWord, triggerWord } from './plugin-words.js';
import type { KeywordSpec, Plugin } from './plugin.js';
import { SELECTORS } from './selectors.js';
import { TRIGGERS } from './triggers.js';
import {
  type EffectWord,
  type ExpressionWord,
  type SelectorWord,
  type TriggerWord,
  type WordParameters,
} from './word.js';

/** An effect as written, taken apart. */
export interface ReadEffect {
  readonly name: string;
  readonly word: EffectWord;
  /** Its parameters, with defaults filled in. */
  readonly args: Readonly<Record<string, unknown>>;
  /** Its own target, if it has one. */
  readonly target?: SelectorDefinition;
  /** For an effect on a player. */
  readonly player?: (typeof PLAYERS_NAMED)[number];
}

/** A selector as written, taken apart. A bare reference is `{ is }`. */
export interface ReadSelector {
  /** Its built-in fields. */
  readonly fields: TargetDefinition & ConditionDefinition;
  /** Where it looks. Empty if it has `is` or `happened` instead. */
  readonly zones: readonly Zone[];
  /** The fields that narrow it, a plug-in's too, in the order that they apply. */
  readonly narrowing: readonly (readonly [name: string, word: SelectorWord, value: unknown])[];
}

/** An amount or a condition that is no number and no selector. */
export interface ReadExpression<Result> {
  readonly name: string;
  readonly word: ExpressionWord<Result>;
  readonly args: Readonly<Record<string, unknown>>;
}

export const argumentsOf = (
  parameters: WordParameters = {},
  given: Readonly<Record<string, unknown>>,
): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(parameters).map(([name, parameter]) => [name, given[name] ?? parameter.default]),
  );

export const takesTarget = ({ on, parameters = {} }: EffectWord): boolean =>
  on !== 'player' && on !== 'action' && !('target' in parameters);

/** Every word that a set of cards may use: the built-in ones and the plug-ins'. */
export class Vocabulary {
  /** The plug-ins' only. The built-in keywords are part of the rules, for speed. */
  readonly keywords: Map<string, KeywordSpec> = new Map();
  readonly triggers: Map<string, TriggerWord> = new Map(Object.entries(TRIGGERS));
  readonly selectors: Map<string, SelectorWord> = new Map(Object.entries(SELECTORS));
  readonly effects: Map<string, EffectWord> = new Map(Object.entries(EFFECTS));
  readonly amounts: Map<string, ExpressionWord<number>> = new Map(Object.entries(AMOUNTS));
  readonly conditions: Map<string, ExpressionWord<boolean>> = new Map(Object.entries(CONDITIONS));
  private readonly pluginKeywordNames: readonly string[];
  private readonly keywordSets: ReadonlyMap<string, Keywords>;

  constructor(readonly plugins: readonly Plugin[]) {
    register(plugins, 'keywords', this.keywords, BASIC_KEYWORD_NAMES, (spec) => spec);
    register(plugins, 'triggers', this.triggers, BASIC_TRIGGERS, triggerWord);
    register(plugins, 'selectors', this.selectors, BASIC_SELECTORS, selectorWord);
    register(plugins, 'effects', this.effects, BASIC_EFFECTS, effectWord);
    for (const name of this.selectors.keys()) this.conditions.delete(name);
    if (this.keywords.size > MAX_PLUGIN_KEYWORDS) {
      throw new UsageError(
        `Plug-ins may add ${MAX_PLUGIN_KEYWORDS} keywords in all, not ${this.keywords.size}.`,
      );
    }
    this.pluginKeywordNames = [...this.keywords.keys()];
    this.keywordSets = keywordsByName(this.pluginKeywordNames);
  }

  triggerOf(ability: AbilityDefinition): TriggerWord {
    return lookUp('trigger', this.triggers, ability.trigger ?? 'played');
  }

  readEffect(effect: EffectDefinition): ReadEffect {
    const word = lookUp('effect', this.effects, effect.effect);
    return {
      name: effect.effect,
      word,
      args: argumentsOf(word.parameters, effect),
      target: takesTarget(word) ? (effect.target as SelectorDefinition | undefined) : undefined,
      player: word.on === 'player' ? ((effect.player as ReadEffect['player']) ?? 'friendly') : undefined,
    };
  }

  readSelector(selector: SelectorDefinition): ReadSelector {
    const given: TargetDefinition = typeof selector === 'string' ? { is: selector } : selector;
    const written = Object.entries(given).filter(([, value]) => value !== undefined);
    const fields: TargetDefinition = Object.fromEntries(
      written.filter(([name]) => !this.selectors.get(name)?.plugin),
    );
    const narrowing: [string, SelectorWord, unknown][] = [];
    this.selectors.forEach((word, name) => {
      if (word.narrow !== undefined && given[name] !== undefined) narrowing.push([name, word, given[name]]);
    });
    const usual = fields.is === undefined && fields.happened === undefined ? 'battlefield' : [];
    return {
      fields,
      zones: [fields.zone ?? usual].flat(),
      narrowing: narrowing.sort(([, a], [, b]) => +!!a.isLast - +!!b.isLast),
    };
  }

  readAmount(amount: Exclude<AmountDefinition, number>): ReadExpression<number> {
    return readExpression(this.amounts, amount)!;
  }

  /** Null for a selector. */
  readCondition(condition: ConditionDefinition): ReadExpression<boolean> | null {
    return readExpression(this.conditions, condition);
  }

  get keywordNames(): string[] {
    return [...this.keywordSets.keys()];
  }

  keyword(name: string): Keywords {
    return lookUp('keyword', this.keywordSets, name);
  }

  nameKeywords(keywords: KeywordSet, pluginKeywords: number): string[] {
    return nameKeywords(keywords, pluginKeywords, this.pluginKeywordNames);
  }
}

function readExpression<Result>(
  words: ReadonlyMap<string, ExpressionWord<Result>>,
  given: Readonly<Record<string, unknown>>,
): ReadExpression<Result> | null {
  const [name, word] = [...words].find(([key]) => given[key] !== undefined) ?? [];
  return name === undefined || word === undefined
    ? null
    : { name, word, args: argumentsOf(word.parameters, given) };
}

export function lookUp<T>(what: string, words: ReadonlyMap<string, T>, name: string): T {
  const word = words.get(name);
  if (word !== undefined) return word;
  throw new UsageError(`Unknown ${what} ${quote(name)}. ${suggest(name, [...words.keys()])}`);
}

type Kind = 'keywords' | 'triggers' | 'selectors' | 'effects';

function register<K extends Kind, Word>(
  plugins: readonly Plugin[],
  kind: K,
  words: Map<string, Word>,
  reserved: readonly string[],
  wordOf: (spec: NonNullable<Plugin[K]>[string]) => Word,
): void {
  const taken = new Set(reserved);
  for (const plugin of plugins) {
    for (const [name, spec] of Object.entries(plugin[kind] ?? {})) {
      if (taken.has(name)) {
        throw new UsageError(
          `Plug-in ${quote(plugin.name)}: the ${kind.slice(0, -1)} ${quote(name)} exists. Give it another name.`,
        );
      }
      taken.add(name);
      words.delete(name);
      words.set(name, wordOf(spec as never));
    }
  }
}
