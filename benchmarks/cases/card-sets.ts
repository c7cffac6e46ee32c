import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCards } from '../../runtime/files/card-file.js';
import { type Position, positionOf } from '../../env/core/position.js';
import { createGame } from '../../env/games.js';
import type { CardDefinition } from '../../env/kards/cards/definition.js';
import { STARTER_CARDS } from '../../env/kards/cards/starters/starters.js';
import { type BenchCase, scratchFolder, type Work } from '../case.js';
import { HEADLINE_ENVS, playOutGames, stepVector } from './stepping.js';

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

/** Each is from the first turns of a game of random moves. */
function savedPositions(count: number): Position[] {
  const game = createGame('kards', { decks: 'starters' });
  return Array.from({ length: count }, (_, seed) => {
    game.reset(seed);
    for (let step = 0; step < 30; step++) game.apply(game.seat().randomAction());
    return positionOf(game);
  });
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
  ...(['full', 'lookahead'] as const).flatMap((kind) =>
    (['starters', 'expansion'] as const).map((decks) => ({
      name: `${decks === 'expansion' ? 'expansion-' : ''}${kind}-observation`,
      unit: 'step',
      prepare: () => stepVector(createGame('kards', { decks }), HEADLINE_ENVS, 'self', kind),
    })),
  ),
  {
    name: 'expansion-playouts',
    unit: 'step',
    prepare: () => playOutGames(createGame('kards', { decks: 'expansion' })),
  },
  {
    name: 'expansion',
    unit: 'step',
    prepare: () => stepVector(createGame('kards', { decks: 'expansion' }), HEADLINE_ENVS),
  },
  ...[1, 1000].map((count) => ({
    name: `positions-${count}`,
    unit: 'step',
    prepare: () =>
      stepVector(createGame('kards', { decks: 'starters', position: savedPositions(count) }), HEADLINE_ENVS),
  })),
  {
    name: 'random-decks-of-2000',
    unit: 'step',
    prepare: () => stepVector(createGame('kards', { decks: 'random', cards: manyCards() }), HEADLINE_ENVS),
  },
];
