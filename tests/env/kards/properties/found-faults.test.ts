import { describe, expect, test } from 'vitest';
import { Extra } from '../../../../env/kards/state/extension.js';
import {
  board,
  cast,
  damage,
  ENEMY_HQ,
  fortify,
  fullGame,
  copies,
  does,
  infantry,
  order,
  play,
} from '../board.js';
import { answer, aura, effect, HAND } from '../language/words.js';

/** Faults that generated and hostile cards have found, each in its smallest case. */

const repeat = (times, ...effects) => effect('repeat', { times, effects });

test('an HQ that has fallen stays down, however much more damage it takes', () => {
  const [battle] = board();
  cast(battle, 'friendlyHq', repeat(9, effect('changeDamageDealt', { times: 9 })));
  cast(battle, ENEMY_HQ, repeat(30, damage(1)));
  expect(battle.game.winner).toBe(0);
});

test('8.2 a resample does not show whether an earlier resample left a choice without an answer', () => {
  const hurry = effect('modify', { cost: -1, target: { ...HAND, kind: 'unit', pick: 'choice' } });
  const twice = order(does(repeat(2, hurry, effect('addCounters', { target: { kind: 'hq' } }))));
  const recruit = infantry(1, 1);
  const battle = fullGame([recruit, ...copies(9, twice)]);
  battle.debug.setHand(0, [twice, recruit]);
  play(battle, twice);
  answer(battle, 0);
  const samples = Array.from({ length: 12 }, (_, seed) => battle.game.resample(1, seed));
  expect(new Set(samples.map((sample) => sample.legal.has(0))).size).toBe(2);
  for (const seed of samples.keys())
    expect(new Set(samples.map((sample) => sample.resample(1, seed).cells.join())).size).toBe(1);
});

test.each(['dealt', 'excess'])("an aura cannot read %s, which would be some other ability's", (value) => {
  const unit = infantry(1, 1, aura({}, effect('modify', { attack: { value } })));
  expect(() => board({}, { cards: [unit] })).toThrow(`deals no damage, so it has no ${value}`);
});

describe('8.2 a resample and the passes that a repeat has left', () => {
  const recruit = infantry(1, 1);
  const spare = order(does(fortify()));
  const ask = effect('addCounters', { target: { kind: 'hq', pick: 'choice' } });
  const unitsInHand = { plus: [1, { count: { ...HAND, kind: 'unit' } }] };

  /** A game that waits at the order's first choice, with that many units among the three other cards in hand. */
  function paused(effects, units) {
    const card = order(does(...effects), { id: 'asking' });
    const hand = [...copies(units, recruit), ...copies(3 - units, spare)];
    const battle = fullGame([card, ...copies(4, recruit), ...copies(4, spare)]);
    battle.debug.setHand(0, [card, ...hand]);
    play(battle, card);
    return battle.game;
  }

  function choicesLeft(game) {
    let choices = 0;
    for (; game.view(0).pendingChoice; choices++) game.apply(game.legal.nth(0));
    return choices;
  }

  const loopsOf = ({ state }) => [0, 1, 2, 3].map((depth) => state.extra(Extra.Loops + depth));

  test.each([
    ['a loop', [repeat(unitsInHand, ask)], 1],
    ['an outer loop', [repeat(unitsInHand, repeat(2, ask))], 2],
  ])('%s follows the hand that was dealt, and not the true one', (_, effects, inner) => {
    const game = paused(effects, 3);
    const counts = new Set();
    for (let seed = 0; seed < 12; seed++) {
      const sample = game.resample(1, seed);
      const units = sample.view(0).own.hand.filter(({ card }) => card.type === 'infantry').length;
      expect(choicesLeft(sample)).toBe(inner * (1 + units));
      counts.add(units);
    }
    expect(counts.size).toBeGreaterThan(1);
    expect(choicesLeft(game.resample(0, 0))).toBe(inner * 4);
  });

  test('a loop that has stopped leaves no trace', () => {
    const stopped = { ...repeat(unitsInHand, fortify()), while: { turn: 'enemy' } };
    const game = paused([repeat(2, stopped, ask)], 3);
    expect(loopsOf(game.resample(1, 0)).slice(1)).toEqual([0, 0, 0]);
    expect(choicesLeft(game.resample(1, 0))).toBe(2);
  });

  test('a number that both players know stays', () => {
    const discardOne = effect('discardCards', { target: { ...HAND, pick: 'choice' } });
    const game = paused([repeat({ count: HAND }, discardOne)], 1);
    game.apply(game.legal.nth(0));
    expect(choicesLeft(game.resample(1, 0))).toBe(2);
  });

  test('a random number is drawn again for its own player too', () => {
    const game = paused([repeat({ random: [1, 9] }, ask)], 0);
    const counts = Array.from({ length: 12 }, (_, seed) => choicesLeft(game.resample(0, seed)));
    expect(new Set(counts).size).toBeGreaterThan(2);
  });
});
