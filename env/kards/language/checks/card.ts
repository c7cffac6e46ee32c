import { quote } from '../../../core/checks.js';
import { type CardDefinition, isUnitDefinition, type UnitDefinition } from '../../cards/definition.js';
import { EFFECTS } from '../vocabulary/effects.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import { contextOf } from '../compiler/context.js';
import type { CardTable } from '../compiler/table.js';
import { checkAbilities, checkGivenAbilities } from './ability.js';
import { checkUnitId, type Known } from './expressions.js';
import { type Path, refuse, within } from './field-error.js';
import { schemasOf } from './schema.js';
import { deepFreeze, parseNested } from './shapes.js';

/** Runs `check`, and adds the name of the card to any mistake that it finds. `at` is its index, if it is one of a list. */
export function withinCard<T>(card: unknown, at: Path, check: () => T): T {
  const nameCard = (): string => {
    const { id, name } = Object(card) as Partial<CardDefinition>;
    const known = [id, name].find((text) => typeof text === 'string' && text !== '');
    if (known !== undefined) return `Card ${quote(known)}`;
    return at.length === 0 ? 'The card' : `Card ${Number(at[0]) + 1}`;
  };
  return within(nameCard, at, check);
}

/** A frozen copy of a card that has the right form. */
export const parseCard = (card: unknown, vocabulary: Vocabulary): CardDefinition =>
  deepFreeze(parseNested(schemasOf(vocabulary).card, card));

function checkKeywords({ type, keywords = [] }: CardDefinition): void {
  const families = keywords.map((keyword) => keyword.replace(/^(heavyArmor)[1-3]$/, '$1'));
  const repeat = families.findIndex((family, index) => families.indexOf(family) < index);
  if (repeat >= 0) refuse(['keywords', repeat], `${families[repeat]} is here twice. Keep one.`);
  if (keywords.includes('smokescreen') && (type === 'fighter' || keywords.includes('guard'))) {
    const at = ['keywords', keywords.indexOf('smokescreen')];
    refuse(at, 'A fighter or a unit with guard cannot have smokescreen. Remove it.');
  }
}

function checkUnit(
  { type, alsoType, promotesTo, pincer, abilities = [] }: UnitDefinition,
  known: Known,
): void {
  if (alsoType === type)
    refuse(['alsoType'], "This is the card's own type. Give another, or remove alsoType.");
  if (promotesTo !== undefined) checkUnitId(promotesTo, known, ['promotesTo']);
  if (pincer !== undefined) checkGivenAbilities(pincer, known, ['pincer']);
  abilities.forEach(({ target, effects }, index) => {
    const promotesItself =
      target === 'self' &&
      effects.some(
        (effect) =>
          effect.target === undefined && known.vocabulary.readEffect(effect).word === EFFECTS.promote,
      );
    if (promotesItself && promotesTo === undefined)
      refuse(['abilities', index], 'This unit has nothing to be promoted to. Give it promotesTo.');
  });
}

/** Rule 10.2: a face-down unit has none of what a card does as it is deployed. */
function checkCovert(unit: UnitDefinition, { vocabulary }: Known): void {
  const { type, keywords = [], abilities = [] } = unit;
  if (!keywords.includes('covert')) return;
  const never = (path: Path, what: string, fix: string): never =>
    refuse(path, `A Covert unit is deployed face down, so ${what} never happens. ${fix}, or remove covert.`);
  if (keywords.includes('bond')) never(['keywords', keywords.indexOf('bond')], 'its Bond', 'Remove bond');
  if (unit.intel !== undefined) never(['intel'], 'its Intel', 'Remove intel');
  if (unit.pincer !== undefined) never(['pincer'], 'its Pincer', 'Remove pincer');
  abilities.forEach((ability, index) => {
    const { bearer, actor, trigger } = contextOf(ability, type, vocabulary);
    if (bearer === 'unit' && actor === 'self' && (trigger.moment === 'deploy' || trigger.moment === 'play'))
      never(['abilities', index], 'this ability', 'Use the trigger revealed');
  });
}

function checkTactic(
  { type, keywords = [], abilities = [], intel }: CardDefinition,
  { vocabulary }: Known,
): void {
  const allowed = type === 'order' ? ['bond', 'salvage'] : [];
  const wrong = keywords.findIndex(
    (keyword) => !allowed.includes(keyword) || vocabulary.keywords.has(keyword),
  );
  if (wrong >= 0)
    refuse(
      ['keywords', wrong],
      `${type === 'order' ? 'An order can have only bond and salvage' : 'A countermeasure has no keywords'}. Remove this.`,
    );
  if (abilities.length === 0 && (type !== 'order' || intel === undefined))
    refuse(['abilities'], `This ${type} does nothing. Give it an ability.`);
}

/** Refuses a well-formed card that would do nothing, or not what it says. */
export function checkMeaning(card: CardDefinition, known: Known): void {
  const { abilities = [] } = card;
  checkKeywords(card);
  if (card.exile === card.nation)
    refuse(['exile'], "This is the card's own nation. Give another, or remove exile.");
  if (isUnitDefinition(card)) checkUnit(card, known);
  else checkTactic(card, known);
  checkAbilities(abilities, card.type, known, ['abilities']);
  if (isUnitDefinition(card)) checkCovert(card, known);
}

/** A frozen copy of one card, fit to add to `table`. It may name itself and the cards that are there. */
export function checkCard(given: unknown, table: CardTable): CardDefinition {
  return withinCard(given, [], () => {
    const card = parseCard(given, table.vocabulary);
    const cards = new Map([...table.definitions, card].map((known) => [known.id, known]));
    checkMeaning(card, { vocabulary: table.vocabulary, cards });
    return card;
  });
}
