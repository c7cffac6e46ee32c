import { describe, expect, test } from 'vitest';
import { createGame } from '../../../../env/index.js';
import { randomOptions } from '../../../../tools/generator/random-cards.js';
import { checkPosition } from '../../../../tools/soak/invariants.js';
import { soakGame } from '../../../../tools/soak/soaker.js';
import { FUZZ } from '../../../fuzz.js';
import { expectConformance } from '../../conformance.js';
import { actionsOf, eventsOf, expectProperty, PROPERTIES, upTo } from './properties.js';

/** One set in four is extreme. FUZZ_SEED and FUZZ_RUNS give other sets, and more. */
const gameOf = (set) => createGame('kards', randomOptions(`${FUZZ.seed} ${set}`, { extreme: set % 4 === 3 }));
const GAMES = upTo(Math.ceil(FUZZ.numRuns / 5)).map(gameOf);

describe('with cards generated from the whole language', () => {
  test.each(Object.entries(PROPERTIES))('%s', (_, property) => {
    for (const game of GAMES.slice(0, GAMES.length / 4)) expectProperty(property, game, [0]);
  });

  test('a soak finds nothing', () => {
    for (const game of GAMES) expectProperty(soakGame, game, upTo(5));
  });

  test('the Game contract holds', () => {
    for (const game of GAMES.slice(0, 3)) expectConformance(game, checkPosition, { runs: 1, stride: 20 });
  });

  test('the games reach the new mechanics', () => {
    const missing = new Set([
      ...['revealed', 'captured', 'converted', 'left', 'fought', 'pincerFormed', 'abilityGained'],
      ...['cardRevealed', 'cardChanged', 'cardMade', 'putInDeck', 'shuffled'],
      ...['target', 'hand', 'card', 'option'].map((kind) => `choice of ${kind}`),
    ]);
    const listen = (game) => {
      for (const action of actionsOf(game)) {
        for (const { type } of eventsOf(game, action)) missing.delete(type);
        if (!game.legal.has(0)) missing.delete(`choice of ${game.view(0).pendingChoice?.kind ?? 'target'}`);
      }
    };
    for (let set = 0; set < 100 && missing.size > 0; set++)
      expectProperty(listen, GAMES[set] ?? gameOf(set), upTo(3));
    expect([...missing]).toEqual([]);
  });
});

describe('with the expansion', () => {
  const game = createGame('kards', { decks: ['expansion', 'own-cards'], cards: 'expansion' });

  test.each(Object.entries(PROPERTIES))('%s', (_, property) => expectProperty(property, game, upTo(3)));
});
