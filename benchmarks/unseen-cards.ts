import { type CardDefinition, isUnitDefinition, type UnitDefinition } from '../env/kards/cards/definition.js';
import { STARTER_CARDS } from '../env/kards/starters/starters.js';

// node dist/unseen-cards.js > unseen.json
// Prints a new card for each starter card, under its id. So with `--cards unseen.json --decks random`, every
// card in every deck is one that no pretrained agent has seen.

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

const cards = STARTER_CARDS.map((card) => (isUnitDefinition(card) ? remixUnit(card) : remixTactic(card)));
console.log(JSON.stringify({ cards }, null, 2));
