import { localize, type Localized } from '../../../core/text/language.js';
import type { Card } from '../../state/card.js';
import type { AbilityDefinition, CardDefinition } from '../../cards/definition.js';
import type { BearerType } from '../compiler/context.js';
import { CardTable } from '../compiler/table.js';
import { Vocabulary } from '../vocabulary/vocabulary.js';
import { abilityText } from './card-text.js';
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
}

/** Any unit would do: a keyword's abilities read the same on all. */
const KEYWORD_BEARER = 'infantry';

/** Every keyword, and the cards whose ids are among `words`. */
export function makeGlossary(table: CardTable, words: ReadonlySet<string>): KardsGlossary {
  const textsOf = (type: BearerType, abilities: readonly AbilityDefinition[] = []): Localized[] =>
    abilities.map((ability) => localize((language) => abilityText(ability, type, language, table)));
  const cards = [...words].flatMap((word) => table.find(word)?.definition ?? []);
  return {
    cards: cards.map((definition) => ({ definition, texts: textsOf(definition.type, definition.abilities) })),
    keywords: table.vocabulary.keywordNames.map((id) => {
      const { abilities = [] } = table.vocabulary.keywords.get(id) ?? {};
      const name = localize((language) => keywordName(id, language, table));
      const text = localize((language) => keywordReminder(id, language, table));
      return { id, name, text, abilities, texts: textsOf(KEYWORD_BEARER, abilities) };
    }),
  };
}

const keyOf = (ability: AbilityDefinition, type: BearerType): string =>
  JSON.stringify([ability, type === 'order' || type === 'countermeasure']);

/** A replay's glossary, as a table for whatever names and describes cards. Nothing can be played with it. */
export class GlossaryTable extends CardTable {
  private readonly recorded: Map<string, Card> = new Map();
  private readonly texts: Map<string, Localized> = new Map();

  constructor(glossary: object) {
    super(new Vocabulary([]), []);
    const { cards, keywords } = glossary as KardsGlossary;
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

  override recordedText(ability: AbilityDefinition, type: BearerType): Localized | undefined {
    return this.texts.get(keyOf(ability, type));
  }
}
