import { quote, suggest, UsageError } from '../../../core/checks.js';
import {
  KEYWORDS,
  type Keywords,
  type KeywordSet,
  MAX_PLUGIN_KEYWORDS,
  nameKeywords,
  keywordsByName,
} from '../../state/keywords.js';
import { EFFECTS } from './effects.js';
import type { Arguments, EffectSpec, KeywordSpec, Plugin, SelectorSpec, TriggerSpec } from './plugin.js';
import { SELECTORS } from './selectors.js';
import { TRIGGERS } from './triggers.js';
import type { AbilityDefinition, EffectDefinition } from '../../cards/definition.js';

const BUILT_IN: Plugin = { name: 'kards-gym', triggers: TRIGGERS, selectors: SELECTORS, effects: EFFECTS };

/** The fields of a target or condition that are not selectors with a spec. */
export const FILTER_FIELDS = [
  ...['side', 'kind', 'types', 'line', 'self', 'subject', 'adjacent'],
  ...['pick', 'count', 'atLeast', 'atMost'],
];

/** Every word that a set of cards may use: the built-in ones and the plug-ins'. */
export class Vocabulary {
  /** The plug-ins' only. The built-in keywords are part of the rules, for speed. */
  readonly keywords: Map<string, KeywordSpec> = new Map();
  readonly triggers: Map<string, TriggerSpec> = new Map();
  readonly selectors: Map<string, SelectorSpec> = new Map();
  readonly effects: Map<string, EffectSpec> = new Map();
  private readonly pluginKeywordNames: readonly string[];
  private readonly keywordSets: ReadonlyMap<string, Keywords>;

  constructor(readonly plugins: readonly Plugin[]) {
    for (const plugin of [BUILT_IN, ...plugins]) {
      register(plugin, 'keyword', plugin.keywords, this.keywords, KEYWORDS);
      register(plugin, 'trigger', plugin.triggers, this.triggers, []);
      register(plugin, 'selector', plugin.selectors, this.selectors, FILTER_FIELDS);
      register(plugin, 'effect', plugin.effects, this.effects, []);
    }
    if (this.keywords.size > MAX_PLUGIN_KEYWORDS) {
      throw new UsageError(
        `Plug-ins may add ${MAX_PLUGIN_KEYWORDS} keywords in all, not ${this.keywords.size}.`,
      );
    }
    this.pluginKeywordNames = [...this.keywords.keys()];
    this.keywordSets = keywordsByName(this.pluginKeywordNames);
  }

  triggerOf(ability: AbilityDefinition): TriggerSpec {
    return lookUp('trigger', this.triggers, ability.trigger ?? 'played');
  }

  /** An effect's spec, and its arguments with defaults filled in. */
  readEffect(effect: EffectDefinition): [EffectSpec, Arguments] {
    const spec = lookUp('effect', this.effects, effect.effect);
    const parameters = Object.entries(spec.parameters ?? {});
    const args = parameters.map(([name, parameter]) => [name, effect[name] ?? parameter.default]);
    return [spec, Object.fromEntries(args)];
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

export function lookUp<T>(what: string, words: ReadonlyMap<string, T>, name: string): T {
  const word = words.get(name);
  if (word !== undefined) return word;
  throw new UsageError(`Unknown ${what} ${quote(name)}. ${suggest(name, [...words.keys()])}`);
}

function register<T>(
  plugin: Plugin,
  what: string,
  specs: Record<string, T> | undefined,
  known: Map<string, T>,
  reserved: readonly string[],
): void {
  for (const [name, spec] of Object.entries(specs ?? {})) {
    if (known.has(name) || reserved.includes(name)) {
      throw new UsageError(
        `Plug-in ${quote(plugin.name)}: the ${what} ${quote(name)} exists. Give it another name.`,
      );
    }
    known.set(name, spec);
  }
}
