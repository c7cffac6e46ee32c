import type { CardDefinition } from '../../env/kards/cards/definition.js';
import unseen from '../../evaluation/suite/unseen-cards.json' with { type: 'json' };
import type { Style } from '../generator/abilities.js';
import { abilityShapes, remadeCards } from './remade-cards.js';

/** Generated cards to train on. None has an ability of the unseen cards, even with other numbers. */
export function generatedCards(rounds: number, style: Style): CardDefinition[] {
  const heldOut = new Set((unseen.cards as CardDefinition[]).flatMap(abilityShapes));
  return remadeCards('training', rounds, style, heldOut).map((card, index) => ({
    ...card,
    id: `generated-${index}`,
    name: `Generated ${index}`,
  }));
}
