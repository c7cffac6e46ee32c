import { describe, expect, test } from 'vitest';
import { createGame } from '../../../env/index.js';

describe.each(['kards', 'boss'])("what an agent passes as reuse never sees %s's hidden cards", (name) => {
  function setUp() {
    const game = createGame(name);
    game.reset(1);
    const seat = game.seat();
    const fair = seat.resample(7);
    expect(fair.view(1)).not.toEqual(game.view(1));
    return { seat, fair };
  }

  test('a look-alike is handed nothing', () => {
    const { seat, fair } = setUp();
    const handed = [];
    const spy = (...given) => void handed.push(...given);
    const fake = {
      ruleset: fair.ruleset,
      cells: { set: spy },
      seedStreams: spy,
      determinize: spy,
      updateLegalActions: spy,
    };
    expect(() => seat.resample(7, fake)).toThrow(TypeError);
    expect(handed).toEqual([]);
  });

  test('a real game with its methods replaced is redrawn all the same', () => {
    const { seat, fair } = setUp();
    const rigged = seat.resample(8);
    const calls = [];
    const spy = (...given) => void calls.push(given);
    Object.assign(rigged, { seedStreams: spy, determinize: spy, copyFrom: spy, workbench: spy });
    Object.assign(rigged.cells, { set: spy });
    expect(seat.resample(7, rigged)).toBe(rigged);
    expect([...rigged.cells]).toEqual([...fair.cells]);
    expect(calls).toEqual([]);
  });
});
