import britain from './britain.json' with { type: 'json' };
import decks from './decks.json' with { type: 'json' };
import germany from './germany.json' with { type: 'json' };
import japan from './japan.json' with { type: 'json' };
import soviet from './soviet.json' with { type: 'json' };
import usa from './usa.json' with { type: 'json' };
import type { CardDefinition, MainNation } from '../definition.js';

/** The tests check these against the schema, so that no program pays for that as it starts. */
export const STARTER_CARDS: readonly CardDefinition[] = [germany, usa, britain, japan, soviet].flatMap(
  (file) => file.cards as CardDefinition[],
);

/** Copies by card id. */
export const STARTER_DECKS: Readonly<Record<MainNation, Readonly<Record<string, number>>>> = decks;
