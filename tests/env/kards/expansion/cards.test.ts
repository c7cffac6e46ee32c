import { expect, test } from 'vitest';
import { playAction } from '../../../../env/kards/rules/actions.js';
import {
  arm,
  attack,
  board,
  castOn,
  damage,
  deploy,
  DESTROY,
  fighter,
  infantry,
  keywordsOf,
  move,
  must,
  pass,
  play,
  stats,
  tank,
} from '../board.js';
import { answer, cardsOn, costs, hqs, stackDeck, viewOf } from '../language/words.js';

/** A played example of each card whose text could be written in the language in a wrong way. */

function start(lines = {}) {
  const [battle, ...ids] = board(lines, { cards: 'expansion' });
  for (const player of [0, 1]) battle.debug.setKreditSlots(player, 10);
  battle.debug.setKredits(0, 24);
  return [battle, ...ids];
}

function playOn(battle, card, ...targets) {
  play(battle, card);
  for (const target of targets) must(battle.choose(target));
}

function deployOn(battle, card, target) {
  const id = deploy(battle, card);
  must(battle.choose(target));
  return id;
}

test('Patient Sleeper grows by the turns that it waited', () => {
  const [battle] = start();
  const sleeper = deploy(battle, 'patient-sleeper');
  pass(battle, 4);
  play(battle, 'midnight-broadcast');
  expect(stats(battle, sleeper)).toBe('6/7');
});

test("Railway Saboteurs cost the enemy kredits in the enemy's turn", () => {
  const [battle] = start();
  deploy(battle, 'railway-saboteurs');
  play(battle, 'midnight-broadcast');
  pass(battle);
  expect(battle.getKredits(1)).toBe(battle.getKreditSlots(1) - 2);
});

test('Tools Down takes one slot from the enemy', () => {
  const [battle] = start();
  play(battle, 'tools-down');
  pass(battle, 3);
  expect(battle.getKreditSlots(1)).toBe(11);
});

test('Pyrenees Trail saves the defender, which is then cheaper', () => {
  const [battle, friend, enemy] = start({ own: [tank(1, 1, { cost: 5 })], enemy: [fighter(3, 3)] });
  arm(battle, 'pyrenees-trail');
  pass(battle);
  attack(battle, enemy, friend);
  expect([stats(battle, friend, enemy), costs(battle)]).toEqual(['gone 3/3', [2]]);
});

test('Eight-Knot Convoy arrives in the second turn from now', () => {
  const [battle] = start();
  play(battle, 'eight-knot-convoy');
  stackDeck(battle, ...Array(5).fill({ id: 'rivet-gang' }));
  pass(battle, 2);
  const before = battle.hand(0).length;
  expect(before).toBeLessThanOrEqual(1);
  pass(battle, 2);
  expect(battle.hand(0).length).toBe(2 * before + 3);
});

test("Limpet Divers' mine goes off even if they are gone", () => {
  const [battle, enemy] = start({ enemy: [tank(1, 5)] });
  castOn(battle, deployOn(battle, 'limpet-divers', enemy), DESTROY);
  pass(battle);
  expect(stats(battle, enemy)).toBe('1/5');
  pass(battle);
  expect(stats(battle, enemy)).toBe('1/2');
});

test('a Drifting Bomb hurts whoever draws it', () => {
  const [battle] = start();
  stackDeck(battle, { id: 'drifting-bomb' });
  play(battle, 'forged-papers');
  expect(hqs(battle)).toEqual([17, 20]);
});

test('Over the Side deals the cost of the card that is discarded', () => {
  const [battle, enemy] = start({ enemyFront: [tank(1, 9)] });
  battle.debug.setHand(0, ['steel-ram']);
  play(battle, 'over-the-side');
  answer(battle, 0);
  expect([stats(battle, enemy), battle.hand(0)]).toEqual(['1/2', []]);
});

test('Burn the Codebooks draws two more cards than it discards', () => {
  const [battle] = start();
  battle.debug.setHand(0, ['steel-ram', 'steel-ram']);
  stackDeck(battle, ...Array(6).fill({ id: 'rivet-gang' }));
  play(battle, 'burn-the-codebooks');
  expect(battle.hand(0)).toEqual(Array(4).fill('rivet-gang'));
});

test('Lagoon Tender strengthens a Catapult Floatplane each time that it returns', () => {
  const [battle] = start({ own: ['lagoon-tender'] });
  attack(battle, deploy(battle, 'catapult-floatplane'), 'hq');
  expect(stats(battle, deploy(battle, 'catapult-floatplane'))).toBe('3/2');
});

test('Eye of the Storm gives a card to the owner of the unit that it destroys', () => {
  const [battle, friend, enemy] = start({ own: [tank(5, 5)], enemy: [tank(4, 4)] });
  stackDeck(battle, { id: 'rivet-gang' });
  play(battle, 'eye-of-the-storm');
  expect([stats(battle, friend, enemy), battle.hand(0)]).toEqual(['gone 4/4', ['rivet-gang']]);
});

test("Shortwave Announcer hits the HQ on the lost unit's side", () => {
  const [battle, , enemy] = start({ own: ['shortwave-announcer'], enemy: [tank(1, 1)] });
  castOn(battle, enemy, DESTROY);
  expect(hqs(battle)).toEqual([20, 19]);
});

test('Attic Wireless taxes, and Mole at Headquarters blocks, only the cards that are known', () => {
  const [battle] = start({ own: ['attic-wireless', 'mole-at-headquarters'] });
  battle.debug.setHand(1, ['forged-papers']);
  expect(costs(battle, 1)).toEqual([2]);
  pass(battle);
  expect(costs(battle, 1)).toEqual([3]);
  expect(battle.game.legalActions()).not.toContain(playAction(0));
});

test('Improved Pattern turns each unit into one that costs a little more', () => {
  const [battle] = start({ own: [infantry(1, 1, { cost: 1 }), infantry(1, 1, { cost: 5 })] });
  play(battle, 'improved-pattern');
  const { table } = battle.game.ruleset;
  expect(cardsOn(battle).map((id) => table.card(id).cost)).toEqual([2, 6]);
});

test('House by House goes on while it destroys', () => {
  const [battle, ...enemies] = start({ enemy: [tank(1, 2), tank(1, 3), tank(1, 5), tank(1, 6)] });
  play(battle, 'house-by-house');
  expect(stats(battle, ...enemies)).toBe('gone gone 1/2 1/6');
});

test('Platform Marshal lets a new unit move at once', () => {
  const [battle] = start({ own: ['platform-marshal'] });
  move(battle, deploy(battle, infantry(1, 1)));
  expect(battle.frontController).toBe(0);
});

test('False Campfires draws the attack to Straw Soldiers', () => {
  const [battle, enemy] = start({ enemy: [fighter(5, 5)] });
  arm(battle, 'false-campfires');
  pass(battle);
  const { events } = attack(battle, enemy, 'hq');
  expect(events.filter(({ type }) => type === 'destroyed')).toMatchObject([
    { unit: { card: 'straw-soldiers' } },
  ]);
});

test('Felled Pines keeps a unit from the front', () => {
  const [battle, enemy] = start({ enemy: [tank(3, 5)] });
  arm(battle, 'felled-pines');
  pass(battle);
  move(battle, enemy);
  expect([battle.frontController, stats(battle, enemy)]).toEqual([null, '3/3']);
});

test('Barn Mechanics rebuild what Bottle and Rag salvages', () => {
  const [battle, , enemy] = start({ own: ['barn-mechanics'], enemy: ['panzer-ii'] });
  playOn(battle, 'bottle-and-rag', enemy);
  expect(stats(battle, deploy(battle, 'panzer-ii'))).toBe('3/3');
});

test('Duel at the Crossroads makes the two chosen units fight', () => {
  const [battle, friend, enemy] = start({ own: [tank(3, 3)], enemy: [tank(4, 4)] });
  playOn(battle, 'duel-at-the-crossroads', friend, enemy);
  expect(stats(battle, friend, enemy)).toBe('3/1 4/1');
});

test('Around the Right Flank hits the rightmost unit of the enemy support line', () => {
  const [battle, friend, ...enemies] = start({ own: [tank(3, 3)], enemy: [tank(1, 5), tank(1, 5)] });
  playOn(battle, 'around-the-right-flank', friend);
  expect(stats(battle, friend, ...enemies)).toBe('3/3 1/5 1/2');
});

test("Right Shell for the Job hits its target's type even after destroying it", () => {
  const [battle, ...enemies] = start({ enemy: [tank(1, 4), tank(1, 5), infantry(1, 5)] });
  playOn(battle, 'right-shell-for-the-job', enemies[0]);
  expect(stats(battle, ...enemies)).toBe('gone 1/3 1/5');
});

test('Tunnel Gun fires harder each turn', () => {
  const [battle] = start({ own: ['tunnel-gun'] });
  const damageInTurn = () => {
    const before = battle.hq(1);
    pass(battle, 2);
    return before - battle.hq(1);
  };
  expect([damageInTurn(), damageInTurn(), damageInTurn()]).toEqual([1, 2, 3]);
});

test('Perimeter Diggers become veterans after a turn in which they were attacked', () => {
  const [battle, diggers, enemy] = start({ own: ['perimeter-diggers'], enemy: [fighter(1, 9)] });
  pass(battle, 3);
  expect(keywordsOf(battle, diggers)).toEqual(['guard']);
  attack(battle, enemy, diggers);
  pass(battle);
  expect(cardsOn(battle)).toEqual(['perimeter-veterans']);
});

test('Provost Escort holds a unit until it leaves', () => {
  const [battle, enemy] = start({ enemy: ['panther'] });
  const escort = deployOn(battle, 'provost-escort', enemy);
  pass(battle, 2);
  expect(cardsOn(battle, 'support', 1)).toEqual([]);
  castOn(battle, escort, DESTROY);
  expect(cardsOn(battle, 'support', 1)).toEqual(['panther']);
});

test('Prize Crew feeds Defiant Gunners', () => {
  const [battle, , enemy] = start({ own: ['defiant-gunners'], enemy: [tank(1, 9)] });
  playOn(battle, 'prize-crew', enemy);
  expect([stats(battle, enemy), viewOf(battle).own.hq]).toEqual(['1/3', 23]);
});

test('Rubber Tanks cancels an order at a friendly unit', () => {
  const [battle, friend] = start({ own: [tank(1, 3)] });
  arm(battle, 'rubber-tanks');
  pass(battle);
  castOn(battle, friend, damage(2));
  expect(stats(battle, friend)).toBe('1/3');
});

test("Whistle at Dawn lasts to the end of its player's next turn", () => {
  const [battle, friend] = start({ own: [tank(1, 6)] });
  playOn(battle, 'whistle-at-dawn', friend);
  pass(battle, 2);
  expect(stats(battle, friend)).toBe('6/6');
  pass(battle);
  expect(stats(battle, friend)).toBe('1/6');
});
