import { deepStrictEqual as same } from 'node:assert/strict';
import { expect, test } from 'vitest';
import { sizeOf } from '../../env/core/bits.js';
import { createGame } from '../../env/index.js';
import { Side } from '../../env/kards/state/cells.js';
import { checkBossCards } from './boss/conservation.js';
import { expectConformance } from './conformance.js';

function checkKardsCards({ state }) {
  for (const player of [0, 1]) {
    const count = (cell) => state.side(player, cell);
    same(
      count(Side.HandSize) + count(Side.DeckSize) + count(Side.Discards) + sizeOf(state.unitsOf(player)),
      count(Side.ListSize) + count(Side.Created),
    );
  }
}

test.each([
  [{ floor: 4 }, 25],
  [{ floor: 7 }, 25],
  [{ floor: 10 }, 25],
  [{ handSize: 1, copies: 1, roundLimit: 1 }, 10],
  [{ handSize: 6, copies: 4, roundLimit: 3 }, 25],
  [{ handSize: 127, copies: 85, roundLimit: 40 }, 2],
])('the boss fight conforms with %j', (options, runs) => {
  const stride = runs > 2 ? 1 : 30;
  expectConformance(createGame('boss', options), checkBossCards, { runs, stride });
});

test.each([[['germany', 'usa']], [['britain', 'japan']], [['soviet', 'britain']]])(
  'KARDS conforms with %j',
  (decks) => {
    const game = createGame('kards', { decks });
    expectConformance(game, checkKardsCards, { runs: 3, stride: 8 });
  },
);

test('a game that shows the hidden hand does not conform', () => {
  const model = createGame('boss');
  class Leaky extends model.constructor {
    blank() {
      return new Leaky(this.ruleset);
    }
    writeObservation(player, out, at) {
      super.writeObservation(1 - player, out, at);
    }
  }
  expect(() => expectConformance(new Leaky(model.ruleset), checkBossCards)).toThrow(
    expect.objectContaining({
      cause: expect.objectContaining({ message: expect.stringMatching(/hidden cards/) }),
    }),
  );
});
