import { quote, requireOneOf, UsageError } from '../../../core/checks.js';
import { Memo } from '../../../core/memo.js';
import { type Language, LANGUAGES, type Localized } from '../../../core/text/language.js';
import {
  type AbilityDefinition,
  type BlockDefinition,
  type CardDefinition,
  pincerAbility,
  type UnitDefinition,
} from '../../cards/definition.js';
import type { CardTable } from '../compiler/table.js';
import { starterSet } from '../checks/card-set.js';
import { type Holder, writeAbility } from './ability-writer.js';
import { CHINESE } from './chinese.js';
import { ENGLISH } from './english.js';
import { optionsOf } from './parts.js';
import type { Phrases } from './phrases.js';
import { cardName, keywordName } from './terms.js';

/** Rules text, generated from the definition so that the two cannot disagree. */

const PHRASES: Localized<Phrases> = { en: ENGLISH, zh: CHINESE };

const phrasesOf = (language: Language): Phrases => PHRASES[requireOneOf('language', language, LANGUAGES)];

/** Such an ability goes last, or an order's own text would seem to be part of it. */
const waitsInHand = ({ zone, trigger }: AbilityDefinition): boolean =>
  zone === 'hand' && trigger !== 'static';

/** A card's definition, or a unit or HQ in a view. */
export type Described = { type: CardDefinition['type'] | 'hq' } & Partial<
  Pick<
    UnitDefinition,
    'keywords' | 'abilities' | 'intel' | 'exile' | 'pincer' | 'alsoType' | 'promotesTo' | 'tags'
  >
>;

/** One ability of a card of this type, such as a view's `pendingChoice.ability`. `table` is the game's `ruleset.table`. */
export function abilityText(
  ability: AbilityDefinition,
  type: Holder,
  language: Language = 'en',
  table: CardTable = starterSet().table,
): string {
  if (ability?.effects === undefined)
    throw new UsageError(`Give an ability's definition, not ${quote(ability)}.`);
  const phrases = phrasesOf(language);
  const write = (): string =>
    table.recordedText(ability, type)?.[language] ??
    writeAbility(ability, type, { language, phrases, table });
  if (!Object.isFrozen(ability)) return write();
  return (textsOf(table, ability)[`${language} ${type}`] ??= write());
}

type Texts = Record<string, string>;

const written: WeakMap<CardTable, { cards: number; texts: Memo<object, Texts> }> = new WeakMap();

/** Where to keep the texts of a frozen card or ability. They are dropped when the table gets a card that they might name. */
export function textsOf(table: CardTable, definition: object): Texts {
  if (written.get(table)?.cards !== table.cards.length)
    written.set(table, { cards: table.cards.length, texts: new Memo() });
  return written.get(table)!.texts.get(definition, () => ({}));
}

/** One option of a `chooseOne` in this ability. */
export function optionText(
  ability: AbilityDefinition,
  option: BlockDefinition,
  type: Holder,
  language: Language,
  table: CardTable,
): string {
  const found = optionsOf(ability).find((known) => JSON.stringify(known.option) === JSON.stringify(option));
  return abilityText(found?.alone ?? option, type, language, table);
}

/** The keywords and abilities of a card, or of a unit in a view. `table` is the game's `ruleset.table`. */
export function cardText(
  card: Described,
  language: Language = 'en',
  table: CardTable = starterSet().table,
): string {
  if (card?.type === undefined)
    throw new UsageError(`Give a card's definition or a unit, not ${quote(card)}.`);
  const { type, keywords = [], abilities = [], intel, exile, pincer, alsoType, promotesTo, tags = [] } = card;
  const phrases = phrasesOf(language);
  const { fields } = phrases;
  const marks = [
    ...keywords.map((keyword) => keywordName(keyword, language, table)),
    intel !== undefined && fields.intel(intel),
    exile !== undefined && fields.exile(exile),
  ];
  const sentences = [
    alsoType !== undefined && fields.alsoType(alsoType),
    ...[
      ...(pincer === undefined ? [] : [pincerAbility(pincer)]),
      ...abilities.toSorted((a, b) => +waitsInHand(a) - +waitsInHand(b)),
    ].map((ability) => abilityText(ability, type, language, table)),
    promotesTo !== undefined &&
      fields.promotesTo(phrases.quote(cardName(table.card(promotesTo).definition, language))),
    tags.length > 0 && fields.tags(tags),
  ];
  return phrases.card(
    marks.filter((mark) => mark !== false),
    sentences.filter((sentence) => sentence !== false),
  );
}
