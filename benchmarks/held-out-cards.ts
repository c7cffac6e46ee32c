import { type CardDefinition, isUnitDefinition, type UnitDefinition } from '../env/kards/cards/definition.js';
import { STARTER_CARDS } from '../env/kards/cards/starters/starters.js';

const UNITS = STARTER_CARDS.filter(isUnitDefinition);
const ORDERS = STARTER_CARDS.filter(({ type }) => type === 'order');

const after = <Card>(cards: readonly Card[], card: Card, places: number): Card =>
  cards[(cards.indexOf(card) + places) % cards.length];

/** One point moves between attack and defense, and the keywords and abilities are other units'. */
function remixUnit(unit: UnitDefinition): UnitDefinition {
  const shift = unit.defense > unit.attack ? 1 : -1;
  return {
    ...unit,
    attack: Math.max(0, unit.attack + shift),
    defense: Math.max(1, unit.defense - shift),
    keywords: after(UNITS, unit, 4).keywords,
    abilities: after(UNITS, unit, 11).abilities,
  };
}

/** An order also does what the next one does, for a little less than both. A countermeasure also draws. */
function remixTactic(card: CardDefinition): CardDefinition {
  const { cost, abilities = [] } = card;
  if (card.type === 'order') {
    const next = after(ORDERS, card, 1);
    return {
      ...card,
      cost: Math.max(cost, cost + next.cost - 1),
      abilities: [...abilities, ...(next.abilities ?? [])],
    };
  }
  const drawing = abilities.map((ability) => ({
    ...ability,
    effects: [...ability.effects, { effect: 'draw' }],
  }));
  return { ...card, cost: cost + 1, abilities: drawing };
}

/** A new card for each starter card, under its id. No pretrained agent has trained on any of them. */
export const HELD_OUT_CARDS: readonly CardDefinition[] = STARTER_CARDS.map((card) =>
  isUnitDefinition(card) ? remixUnit(card) : remixTactic(card),
);

/** All that decides how a card plays. */
export function rulesOf(card: CardDefinition): string {
  const body = isUnitDefinition(card)
    ? [card.activationCost, card.attack, card.defense, card.keywords ?? []]
    : [];
  return JSON.stringify([card.type, card.cost, body, card.abilities ?? []]);
}
