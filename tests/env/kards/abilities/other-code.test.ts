import { describe, expect, test } from 'vitest';
import { createGame, UsageError } from '../../../../env/index.js';
import { board, cast, copies, does, fortify, fullGame, must, order, play, stats, tank } from '../board.js';

describe('a listener that plays another game', () => {
  test('does not take over the rest of an effect', () => {
    const supply = order(does({ effect: 'draw', count: 2 }));
    const battle = fullGame(copies(20, supply));
    const [other] = board();
    battle.game.listen('all', () => cast(other, fortify()));
    play(battle, supply.id);
    expect(battle.hand(0)).toHaveLength(5);
  });

  test('does not change which cards a mulligan puts back', () => {
    const replaceTwo = (game, seed) => {
      game.reset(seed);
      for (const rank of [1, 1, 0]) game.apply(game.legalActions()[rank]);
      return game.view(0);
    };
    const [game, other] = [createGame('kards'), createGame('kards', { decks: ['japan', 'usa'] })];
    const undisturbed = replaceTwo(game, 1);
    game.listen('all', () => replaceTwo(other, 2));
    expect(replaceTwo(game, 1)).toEqual(undisturbed);
  });
});

describe("a plug-in's effect", () => {
  /** Player 1 plays an order that calls `apply` with their HQ. */
  function zap(apply) {
    const plugin = { name: 'zap', effects: { zap: { on: 'player', apply, text: { en: () => 'zap' } } } };
    const [battle, unit] = board({ enemy: [tank(1, 1)] }, { plugins: [plugin] });
    must(battle.endTurn());
    cast(battle, { effect: 'zap' });
    must(battle.endTurn());
    return stats(battle, unit);
  }

  test.each([
    ...['units', 'hq', 'slots', 'handSize', 'deckSize', 'draw', 'discard'].map((method) => [method]),
    ...['gainKredits', 'gainSlots', 'gainHqDefense'].map((method) => [method, 1]),
    ...['addCard', 'addUnit'].map((method) => [method, 'any-card']),
  ])('cannot hand %s an HQ for a player', (method, argument) => {
    const mistake = () => zap((battle, hq) => battle[method](hq, argument));
    expect(mistake).toThrow(UsageError);
    expect(mistake).toThrow('battle.ownerOf');
  });

  test('cannot misspell a duration', () => {
    const boostFor = (duration) => zap((battle) => battle.modify(battle.units(1)[0], 1, 0, 0, duration));
    expect([boostFor('turn'), boostFor('permanent')]).toEqual(['1/1', '2/1']);
    expect(() => boostFor('Turn')).toThrow(UsageError);
  });
});
