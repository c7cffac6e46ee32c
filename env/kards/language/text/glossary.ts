import { localize, type Localized } from '../../../core/text/language.js';
import type { Card } from '../../state/card.js';
import type { AbilityDefinition, CardDefinition, UnitDefinition } from '../../cards/definition.js';
import { CardTable } from '../compiler/table.js';
import { Vocabulary } from '../vocabulary/vocabulary.js';
import type { Holder } from './ability-writer.js';
import { abilityText } from './card-text.js';
import { optionsOf, withoutTrigger } from './parts.js';
import { keywordName, keywordReminder } from './terms.js';

/** The cards and keywords of one game with their texts, so that a replay reads without its plug-ins. */
export interface KardsGlossary {
  readonly cards: readonly { definition: CardDefinition; texts: readonly Localized[] }[];
  readonly keywords: readonly {
    id: string;
    name: Localized;
    text: Localized;
    abilities: readonly AbilityDefinition[];
    texts: readonly Localized[];
  }[];
  /** What screens show apart from its card, if there is any: Pincer, options, and abilities that are given. */
  readonly parts?: readonly (Part & { text: Localized })[];
}

interface Part {
  readonly ability: AbilityDefinition;
  readonly holder: Holder;
}

/** Any unit would do: a keyword's abilities read the same on all. */
const KEYWORD_BEARER = 'infantry';

const keyOf = (ability: AbilityDefinition, holder: Holder): string =>
  JSON.stringify([ability, holder === 'hq' ? holder : holder === 'order' || holder === 'countermeasure']);

/** The cards whose ids are among `words`, and those that their texts name as promotions. */
function cardsAmong(table: CardTable, words: ReadonlySet<string>): CardDefinition[] {
  const cards = new Set([...words].flatMap((word) => table.find(word)?.definition ?? []));
  for (const card of cards) {
    const { promotesTo } = card as UnitDefinition;
    if (promotesTo !== undefined) cards.add(table.card(promotesTo).definition);
  }
  return [...cards];
}

/** The parts of the abilities of one card or keyword. `written` are those that have a text as they stand. */
function partsOf(
  table: CardTable,
  origin: string,
  holder: Holder,
  written: readonly AbilityDefinition[] = [],
): Part[] {
  return table.abilities
    .filter((ability) => ability.origin === origin)
    .flatMap(({ definition, isDelayed }): Part[] => {
      if (written.includes(definition))
        return optionsOf(definition).map(({ alone }) => ({ ability: alone, holder }));
      if (isDelayed) return [{ ability: withoutTrigger(definition), holder: 'hq' }];
      return (['holder', 'hq'] as const).map((given) => ({ ability: definition, holder: given }));
    });
}

/** Every keyword, and the cards whose ids are among `words`. */
export function makeGlossary(table: CardTable, words: ReadonlySet<string>): KardsGlossary {
  const textOf = (ability: AbilityDefinition, holder: Holder): Localized =>
    localize((language) => abilityText(ability, holder, language, table));
  const cards = cardsAmong(table, words);
  const keywords = table.vocabulary.keywordNames.map((id) => {
    const { abilities = [] } = table.vocabulary.keywords.get(id) ?? {};
    const name = localize((language) => keywordName(id, language, table));
    const text = localize((language) => keywordReminder(id, language, table));
    return { id, name, text, abilities, texts: abilities.map((ability) => textOf(ability, KEYWORD_BEARER)) };
  });
  const parts = [
    ...cards.flatMap(({ id, type, abilities }) => partsOf(table, id, type, abilities)),
    ...keywords.flatMap(({ id, abilities }) => partsOf(table, id, KEYWORD_BEARER, abilities)),
  ].map((part) => ({ ...part, text: textOf(part.ability, part.holder) }));
  return {
    cards: cards.map((definition) => ({
      definition,
      texts: (definition.abilities ?? []).map((ability) => textOf(ability, definition.type)),
    })),
    keywords,
    ...(parts.length > 0 && { parts }),
  };
}

/** A replay's glossary, as a table for whatever names and describes cards. Nothing can be played with it. */
export class GlossaryTable extends CardTable {
  private readonly recorded: Map<string, Card> = new Map();
  private readonly texts: Map<string, Localized> = new Map();

  constructor(glossary: object) {
    super(new Vocabulary([]), []);
    const { cards, keywords, parts = [] } = glossary as KardsGlossary;
    for (const { ability, holder, text } of parts) this.texts.set(keyOf(ability, holder), text);
    for (const { definition, texts } of cards) {
      this.recorded.set(definition.id, { ...this.cards[0], definition });
      definition.abilities?.forEach((ability, at) =>
        this.texts.set(keyOf(ability, definition.type), texts[at]),
      );
    }
    for (const { id, name, text, abilities, texts } of keywords) {
      this.vocabulary.keywords.set(id, { name, text });
      abilities.forEach((ability, at) => this.texts.set(keyOf(ability, KEYWORD_BEARER), texts[at]));
    }
  }

  override get definitions(): CardDefinition[] {
    return Array.from(this.recorded.values(), (card) => card.definition);
  }

  override card(id: string): Card {
    return this.find(id) ?? super.card(id);
  }

  override find(id: string): Card | undefined {
    return this.recorded.get(id);
  }

  override recordedText(ability: AbilityDefinition, holder: Holder): Localized | undefined {
    return this.texts.get(keyOf(ability, holder));
  }
}
