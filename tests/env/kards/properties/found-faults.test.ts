import { expect, test } from 'vitest';
import { board, cast, damage, ENEMY_HQ, fullGame, copies, does, infantry, order, play } from '../board.js';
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
