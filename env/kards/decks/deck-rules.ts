import { quote } from '../../core/checks.js';
import { type CardDefinition, type MainNation, NATIONS, type Rarity } from '../cards/definition.js';
import { MAX_DECK_CARDS } from '../state/limits.js';
import { refuse } from '../language/checks/field-error.js';

/** Rule 1.3. */

export const DECK_SIZE = 39;
export const MAX_ALLIED_CARDS = 12;

const COPY_LIMITS: Readonly<Record<Rarity, number>> = { standard: 4, limited: 3, special: 2, elite: 1 };
const OR_DISABLE_RULES = 'or turn the deck rules off (--no-deck-rules, deckRules: false).';

export type Copies = ReadonlyMap<CardDefinition, number>;

export const copyLimit = ({ rarity = 'standard' }: CardDefinition): number => COPY_LIMITS[rarity];

export const canBeAllied = (card: CardDefinition): boolean => card.rarity !== 'elite';

export function countOf(copies: Copies, nation?: MainNation): number {
  let count = 0;
  for (const [card, held] of copies) if ((nation ?? card.nation) === card.nation) count += held;
  return count;
}

/** The deck's nations, from the one with most cards down. */
export function nationsOf(copies: Copies): MainNation[] {
  return NATIONS.filter((nation) => countOf(copies, nation) > 0).sort(
    (one, other) => countOf(copies, other) - countOf(copies, one),
  );
}

/** A mistake is a `FieldError`, whose path is the id of the card to blame, if there is one. */
export function checkDeck(copies: Copies, deckRules: boolean): void {
  const size = countOf(copies);
  if (!deckRules) {
    if (size < 1 || size > MAX_DECK_CARDS)
      refuse([], `A deck has 1 to ${MAX_DECK_CARDS} cards, not ${size}.`);
    return;
  }
  for (const [card, held] of copies) {
    if (held <= copyLimit(card)) continue;
    const rule = `${quote(card.name)} is ${card.rarity ?? 'standard'}, so a deck holds at most ${copyLimit(card)}`;
    refuse([card.id], `${rule}, not ${held}. Remove ${held - copyLimit(card)}, ${OR_DISABLE_RULES}`);
  }
  if (size !== DECK_SIZE) {
    const fix = size < DECK_SIZE ? `Add ${DECK_SIZE - size}` : `Remove ${size - DECK_SIZE}`;
    refuse([], `A deck has ${DECK_SIZE} cards, not ${size}. ${fix}, ${OR_DISABLE_RULES}`);
  }
  checkNations(copies);
}

function checkNations(copies: Copies): void {
  const [main, ally] = nationsOf(copies);
  for (const card of copies.keys()) {
    if (card.nation === main) continue;
    if (card.nation !== ally) {
      const rule = `${quote(card.name)} is of a third nation, ${card.nation}, beside ${main} and ${ally}`;
      refuse([card.id], `${rule}. Replace it, ${OR_DISABLE_RULES}`);
    }
    if (!canBeAllied(card)) {
      refuse(
        [card.id],
        `${quote(card.name)} is elite, and not of the main nation, ${main}. Replace it, ${OR_DISABLE_RULES}`,
      );
    }
  }
  const allied = DECK_SIZE - countOf(copies, main);
  if (allied > MAX_ALLIED_CARDS) {
    const rule = `A deck of ${main} holds at most ${MAX_ALLIED_CARDS} cards of its ally, ${ally}, not ${allied}`;
    refuse([], `${rule}. Replace ${allied - MAX_ALLIED_CARDS}, ${OR_DISABLE_RULES}`);
  }
}
