import { quote } from '../../core/checks.js';
import {
  ALL_NATIONS,
  type CardDefinition,
  type MainNation,
  type Nation,
  NATIONS,
  type Rarity,
} from '../cards/definition.js';
import { MAX_DECK_CARDS } from '../state/limits.js';
import { type Path, refuse } from '../language/checks/field-error.js';

/** Rule 1.3. */

export const DECK_SIZE = 39;
export const MAX_ALLIED_CARDS = 12;

const COPY_LIMITS: Readonly<Record<Rarity, number>> = { standard: 4, limited: 3, special: 2, elite: 1 };
const OR_DISABLE_RULES = 'or turn the deck rules off (--no-deck-rules, deckRules: false).';

type Alliance = readonly [main: MainNation, ally: Nation];

export type Copies = ReadonlyMap<CardDefinition, number>;

export const copyLimit = ({ rarity = 'standard' }: CardDefinition): number => COPY_LIMITS[rarity];

export const isMainNation = (nation: Nation): nation is MainNation => NATIONS.some((main) => main === nation);

export const countsAs = (card: CardDefinition, nation: Nation): boolean =>
  card.nation === nation || card.exile === nation;

/** A nation that never leads a deck brings its elites as an ally, or no deck could hold them. */
export const canBeAllied = (card: CardDefinition, ally: Nation): boolean =>
  card.rarity !== 'elite' || !isMainNation(ally);

export function addCopies(copies: Map<CardDefinition, number>, card: CardDefinition, count: number): void {
  if (count > 0) copies.set(card, (copies.get(card) ?? 0) + count);
}

/** The same cards with `change` more copies of one, or fewer. */
export function withCopies(copies: Copies, card: CardDefinition, change: number): Copies {
  const changed = new Map(copies).set(card, (copies.get(card) ?? 0) + change);
  return new Map([...changed].filter(([, held]) => held > 0));
}

export function countOf(copies: Copies, isCounted: (card: CardDefinition) => boolean = () => true): number {
  let count = 0;
  for (const [card, held] of copies) if (isCounted(card)) count += held;
  return count;
}

/** From the one that most cards can count as. In a tie, a card's own nation comes before its `exile`. */
function rankNations<Each extends Nation>(nations: readonly Each[], copies: Copies): Each[] {
  const counted = (nation: Nation): number => countOf(copies, (card) => countsAs(card, nation));
  const own = (nation: Nation): number => countOf(copies, (card) => card.nation === nation);
  return nations.toSorted((one, other) => counted(other) - counted(one) || own(other) - own(one));
}

const outsideOf = (copies: Copies, main: Nation): Copies =>
  new Map([...copies].filter(([card]) => !countsAs(card, main)));

/** Exiles can give a deck several readings. This is a legal one if there is any, or else the likeliest. */
function allianceOf(copies: Copies): Alliance {
  const mains = rankNations(NATIONS, copies);
  const alliesOf = (main: MainNation): Nation[] => rankNations(ALL_NATIONS, outsideOf(copies, main));
  for (const main of mains) {
    const ally = alliesOf(main).find((nation) => findBreach(copies, main, nation) === undefined);
    if (ally !== undefined) return [main, ally];
  }
  return [mains[0], alliesOf(mains[0])[0]];
}

/** The pairs of nations whose decks may hold all these cards, from among all pairs or the given ones. */
export const alliancesOf = (
  copies: Copies,
  among: readonly Alliance[] = NATIONS.flatMap((main) => ALL_NATIONS.map((ally): Alliance => [main, ally])),
): Alliance[] => among.filter((alliance) => findBreach(copies, ...alliance) === undefined);

export const mainNationOf = (copies: Copies): MainNation => allianceOf(copies)[0];

/** The copies that count as each of the deck's nations, from the most down. */
export function countByNation(copies: Copies): [Nation, number][] {
  const alliance = allianceOf(copies);
  const nationOf = (card: CardDefinition): Nation =>
    alliance.find((nation) => countsAs(card, nation)) ?? card.nation;
  return ALL_NATIONS.map((nation): [Nation, number] => [
    nation,
    countOf(copies, (card) => nationOf(card) === nation),
  ])
    .filter(([, count]) => count > 0)
    .sort(([, one], [, other]) => other - one);
}

/** A mistake is a `FieldError`, whose path is the id of the card to blame, if there is one. */
export function checkDeck(copies: Copies, deckRules: boolean): void {
  const token = [...copies.keys()].find((card) => card.token);
  if (token !== undefined)
    refuse([token.id], `${quote(token.name)} is a token, which only effects can make. Remove it.`);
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
  const breach = findBreach(copies, ...allianceOf(copies));
  if (breach !== undefined) refuse(breach.path, `${breach.problem}, ${OR_DISABLE_RULES}`);
}

/** The first rule on nations that a deck of these two breaks. */
function findBreach(
  copies: Copies,
  main: MainNation,
  ally: Nation,
): { path: Path; problem: string } | undefined {
  const allied = outsideOf(copies, main);
  for (const card of allied.keys()) {
    const blame = (fault: string): string => `${quote(card.name)} is ${fault}. Replace it`;
    if (!countsAs(card, ally))
      return {
        path: [card.id],
        problem: blame(`of a third nation, ${card.nation}, beside ${main} and ${ally}`),
      };
    if (!canBeAllied(card, ally))
      return { path: [card.id], problem: blame(`elite, and not of the main nation, ${main}`) };
  }
  const excess = countOf(allied) - MAX_ALLIED_CARDS;
  if (excess <= 0) return undefined;
  const rule = `A deck of ${main} holds at most ${MAX_ALLIED_CARDS} cards of its ally, ${ally}, not ${countOf(allied)}`;
  const isLeading = !isMainNation(ally) && 2 * countOf(allied) > countOf(copies);
  const problem = isLeading
    ? `The ally ${ally} cannot lead a deck, which holds at most ${MAX_ALLIED_CARDS} of its cards, not ${countOf(allied)}`
    : rule;
  return { path: [], problem: `${problem}. Replace ${excess}` };
}
