import { test } from 'vitest';
import { createGame } from '../../../../env/index.js';
import { randomOptions } from '../../../../tools/generator/random-cards.js';
import { expectProperty, PROPERTIES } from './properties.js';

const game = createGame('kards', randomOptions(1));

test.each(Object.entries(PROPERTIES))('with one set of generated cards, %s', (_, property) =>
  expectProperty(property, game, [0]),
);
