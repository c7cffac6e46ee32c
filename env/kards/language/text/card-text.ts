import { quote, requireOneOf, UsageError } from '../../../core/checks.js';
import { type Language, LANGUAGES, type Localized } from '../../../core/text/language.js';
import {
  type AbilityDefinition,
  boundsOf,
  type CardDefinition,
  type ConditionDefinition,
  type FilterDefinition,
  type TargetDefinition,
} from '../../cards/definition.js';
import type { Arguments, Wording } from '../vocabulary/plugin.js';
import { isPlayersMoment } from '../vocabulary/triggers.js';
import { lookUp } from '../vocabulary/vocabulary.js';
import { isBasicAbility } from '../compiler/basic.js';
import { type AbilityContext, type BearerType, contextOf } from '../compiler/context.js';
import type { CardTable } from '../compiler/table.js';
import { starterSet } from '../checks/card-set.js';
import { CHINESE } from './chinese.js';
import { ENGLISH } from './english.js';
import type { Grammar, Narrowers, Quantity } from './grammar.js';
import { type Scope, scopeOf } from './scope.js';
import { cardName, keywordName, translate } from './terms.js';
import { EFFECT_TEXTS, type Modification, SELECTOR_TEXTS, TRIGGER_TEXTS } from './words.js';

/** Rules text, generated from the definition so that the two cannot disagree. */

const GRAMMARS: Localized<Grammar> = { en: ENGLISH, zh: CHINESE };
const WHO = '{who}';

const grammarOf = (language: Language): Grammar => GRAMMARS[requireOneOf('language', language, LANGUAGES)];

/** Writes one ability as one sentence, so that it is plain how far its trigger and condition reach. */
class AbilityWriter {
  private readonly grammar: Grammar;
  private readonly context: AbilityContext;
  private readonly isAura: boolean;

  constructor(
    private readonly ability: AbilityDefinition,
    type: BearerType,
    private readonly language: Language,
    private readonly table: CardTable,
  ) {
    this.grammar = grammarOf(language);
    this.context = contextOf(ability, type, table.vocabulary);
    this.isAura = this.context.trigger.moment === 'always';
  }

  write(): string {
    const { condition } = this.ability;
    const trigger = translate(
      this.context.trigger.plugin?.text ?? TRIGGER_TEXTS[this.ability.trigger ?? 'played'],
      this.language,
    );
    const isFolded = condition !== undefined && trigger.includes(WHO) && this.narrowsActor(condition);
    return this.grammar.sentence(
      trigger.replaceAll(WHO, () => this.who(isFolded ? condition : undefined)),
      condition === undefined || isFolded ? '' : this.condition(condition),
      this.isAura ? [this.aura()] : this.effects(),
    );
  }

  /** Such a condition reads best inside the trigger: "when an enemy tank attacks". */
  private narrowsActor(condition: ConditionDefinition): boolean {
    const scope = scopeOf(condition, this.context);
    const isOnActor = scope.named === 'actor' || scope.named === 'actorOrHq';
    return (
      isOnActor && boundsOf(condition).atLeast > 0 && this.qualities({ ...scope, side: 'any' }).length > 0
    );
  }

  private who(narrowing: FilterDefinition | undefined): string {
    const { actor, trigger } = this.context;
    if (actor === 'self') return this.grammar.names.self;
    if (isPlayersMoment(trigger)) return this.grammar[trigger.moment === 'order' ? 'orders' : 'turns'][actor];
    const filter = narrowing ?? { kind: trigger.moment === 'attacked' ? 'any' : 'unit' };
    const side = actor === 'any' ? filter.side : actor;
    return this.things(scopeOf({ ...filter, side, self: false, subject: undefined }, this.context), 'any');
  }

  private condition(condition: ConditionDefinition): string {
    const { grammar, isAura } = this;
    const scope = scopeOf(condition, this.context);
    const bounds = boundsOf(condition);
    if (scope.named === null) return grammar.ifCounted(scope, bounds, this.narrowers(scope), isAura);
    return grammar.ifNamed(grammar.names[scope.named], this.qualities(scope), bounds.atLeast > 0, isAura);
  }

  /** The targets as first mentioned, as mentioned again, and whether they are many. */
  private targets({ pick = 'all', count = 1, ...filter }: TargetDefinition): [string, string, boolean] {
    const scope = this.withoutRepeats(scopeOf(filter, this.context));
    const quantity =
      pick === 'all' ? (this.isAura ? 'every' : 'all') : pick === 'choice' ? 'one' : (count as number);
    const isPlural = scope.named === null && quantity !== 'one' && quantity !== 1;
    const first = this.things(scope, quantity, pick === 'choice' ? [this.grammar.isChosen] : []);
    return [first, this.grammar.pronoun(scope, isPlural), isPlural];
  }

  /** A subject that the condition has found to be a unit needs no "if it is a unit". */
  private withoutRepeats(scope: Scope): Scope {
    const { condition } = this.ability;
    if (!condition?.subject || boundsOf(condition).atLeast === 0 || scope.named === null) return scope;
    const known = scopeOf(condition, this.context);
    if (known.named !== scope.named || known.kind !== scope.kind) return scope;
    return {
      ...scope,
      kind: 'any',
      named: scope.named === 'actorOrHq' && known.kind === 'unit' ? 'actor' : scope.named,
    };
  }

  private effects(): string[] {
    const { grammar, ability } = this;
    const [first, again] = this.targets((ability.target ?? {}) as TargetDefinition);
    const action = this.context.trigger.moment === 'order' ? grammar.theOrder : grammar.theAttack;
    let mentions = 0;
    return ability.effects.map((effect) => {
      const { name, word, args } = this.table.vocabulary.readEffect(effect);
      const { on } = word;
      const text = word.plugin?.text ?? EFFECT_TEXTS[name];
      const isEnemy = effect.player === 'enemy';
      const player = grammar.players[isEnemy ? 'enemy' : 'friendly'];
      const target = on === 'player' ? player : on === 'action' ? action : mentions++ === 0 ? first : again;
      return translate(text, this.language)(args as Arguments, this.wording(target, isEnemy));
    });
  }

  private aura(): string {
    const [targets, , isPlural] = this.targets((this.ability.target ?? {}) as TargetDefinition);
    const gifts = this.ability.effects.flatMap((effect) => {
      const { args } = this.table.vocabulary.readEffect(effect);
      if (typeof args.keyword === 'string') return keywordName(args.keyword, this.language, this.table);
      return this.grammar.changes(args as Modification);
    });
    return this.grammar.aura(targets, isPlural, gifts);
  }

  private things(scope: Scope, quantity: Quantity, askedIfNamed: readonly string[] = []): string {
    const { grammar } = this;
    if (scope.named === null) return grammar.group(scope, quantity, this.narrowers(scope));
    return grammar.qualified(grammar.names[scope.named], [...this.qualities(scope), ...askedIfNamed]);
  }

  private qualities(scope: Scope): string[] {
    return this.grammar.qualities(scope, this.narrowers(scope));
  }

  private narrowers({ selectors }: Scope): Narrowers {
    return selectors.map(([name, value]) => {
      const text =
        lookUp('selector', this.table.vocabulary.selectors, name).plugin?.text ?? SELECTOR_TEXTS[name];
      return (noun) => translate(text, this.language)(value, this.wording(noun, false));
    });
  }

  private wording(target: string, isEnemy: boolean): Wording {
    const { language, table } = this;
    return {
      target,
      isEnemy,
      cardName: (id) => this.grammar.quoteCard(cardName(table.card(id).definition, language)),
      keywordName: (keyword) => keywordName(keyword, language, table),
    };
  }
}

/** One ability of a card of this type, such as a view's `pendingChoice.ability`. `table` is the game's `ruleset.table`. */
export function abilityText(
  ability: AbilityDefinition,
  type: BearerType,
  language: Language = 'en',
  table: CardTable = starterSet().table,
): string {
  if (ability?.effects === undefined)
    throw new UsageError(`Give an ability's definition, not ${quote(ability)}.`);
  const recorded = table.recordedText(ability, type)?.[language];
  if (recorded !== undefined) return recorded;
  if (!isBasicAbility(ability, type, table.vocabulary)) return JSON.stringify(ability);
  return new AbilityWriter(ability, type, language, table).write();
}

/** The keywords and abilities of a card, or of a unit in a view. `table` is the game's `ruleset.table`. */
export function cardText(
  card: Pick<CardDefinition, 'type' | 'abilities'> & { keywords?: readonly string[] },
  language: Language = 'en',
  table: CardTable = starterSet().table,
): string {
  if (card?.type === undefined)
    throw new UsageError(`Give a card's definition or a unit, not ${quote(card)}.`);
  const { type, keywords = [], abilities = [] } = card;
  return grammarOf(language).card(
    keywords.map((keyword) => keywordName(keyword, language, table)),
    abilities.map((ability) => abilityText(ability, type, language, table)),
  );
}
