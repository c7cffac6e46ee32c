import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCards } from '../../runtime/files/card-file.js';
import { createGame } from '../../env/games.js';
import type { CardDefinition } from '../../env/kards/cards/definition.js';
import { STARTER_CARDS } from '../../env/kards/cards/starters/starters.js';
import { type BenchCase, scratchFolder, type Work } from '../case.js';
import { HEADLINE_ENVS, stepVector } from './stepping.js';

const CARD_COUNT = 2000;

/** The starter cards over and over, under new names. */
function manyCards(): CardDefinition[] {
  return Array.from({ length: CARD_COUNT }, (_, index) => {
    const card = structuredClone(STARTER_CARDS[index % STARTER_CARDS.length]);
    return { ...card, id: `card-${index}`, name: `Card ${index}`, chineseName: `卡${index}` };
  });
}

/** From the file to a game that can be played. */
function loadCards(fileName: string, text: string): Work {
  const path = join(scratchFolder(), fileName);
  writeFileSync(path, text);
  return async () => {
    createGame('kards', { cards: await readCards(path) });
    return 1;
  };
}

export const CARD_SET_CASES: readonly BenchCase[] = [
  {
    name: 'load-2000-json',
    unit: 'file',
    prepare: () => loadCards('cards.json', JSON.stringify(manyCards())),
  },
  {
    name: 'load-2000-yaml',
    unit: 'file',
    prepare: async () => loadCards('cards.yaml', (await import('yaml')).stringify(manyCards())),
  },
  {
    name: 'random-decks',
    unit: 'step',
    prepare: () => stepVector(createGame('kards', { decks: 'random' }), HEADLINE_ENVS),
  },
  {
    name: 'full-observation',
    unit: 'step',
    prepare: () => stepVector(createGame('kards', { decks: 'starters' }), HEADLINE_ENVS, 'self', 'full'),
  },
  {
    name: 'random-decks-of-2000',
    unit: 'step',
    prepare: () => stepVector(createGame('kards', { decks: 'random', cards: manyCards() }), HEADLINE_ENVS),
  },
];
