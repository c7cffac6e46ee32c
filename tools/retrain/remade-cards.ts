import type { Seed } from '../../env/core/random.js';
import { type CardDefinition, isUnitDefinition } from '../../env/kards/cards/definition.js';
import { STARTER_CARDS } from '../../env/kards/cards/starters/starters.js';
import type { Style } from '../generator/abilities.js';
import { randomCards } from '../generator/random-cards.js';

const kindOf = (card: CardDefinition): string => (isUnitDefinition(card) ? 'unit' : card.type);

/** A card's abilities with their numbers and the cards that they name left out. */
export const abilityShapes = ({ abilities = [] }: CardDefinition): string[] =>
  abilities.map((ability) =>
    JSON.stringify(ability, (key, value: unknown) => {
      if (typeof value === 'number' || key === 'card') return 0;
      const isObject = typeof value === 'object' && !Array.isArray(value);
      return isObject ? Object.fromEntries(Object.entries(value!).sort()) : value;
    }),
  );

/** A generated card that another one names becomes a starter card of its kind. */
function namingStarters(card: CardDefinition): CardDefinition {
  const json = JSON.stringify(card).replaceAll(/random-(\w+)-(\d+)/g, (_, kind: string, index: string) => {
    const starters = STARTER_CARDS.filter((starter) => kindOf(starter) === kind);
    return starters[Number(index) % starters.length].id;
  });
  return JSON.parse(json);
}

/**
 * The starter cards, `rounds` times over, each with a generated card's type, keywords and abilities in place of its own.
 * They keep their costs and stats, so that decks of them are about even. No ability has an `excluded` shape.
 */
export function remadeCards(
  seed: Seed,
  rounds: number,
  style: Style,
  excluded: ReadonlySet<string>,
): CardDefinition[] {
  const donors = randomCards(seed, { ...style, count: 3 * rounds * STARTER_CARDS.length })
    .filter(
      (card) => card.abilities !== undefined && !abilityShapes(card).some((shape) => excluded.has(shape)),
    )
    .map(namingStarters);
  return Array.from({ length: rounds }, () => STARTER_CARDS)
    .flat()
    .map((starter) => {
      const [donor] = donors.splice(
        donors.findIndex((card) => kindOf(card) === kindOf(starter)),
        1,
      );
      const { token: _token, importId: _importId, chineseName: _name, exile: _exile, ...parts } = donor;
      const { id, name, nation, rarity, cost } = starter;
      const card = { ...parts, id, name, nation, rarity, cost };
      if (!isUnitDefinition(starter)) return card;
      return {
        ...card,
        activationCost: starter.activationCost,
        attack: starter.attack,
        defense: starter.defense,
      };
    });
}
