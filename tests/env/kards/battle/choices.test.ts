import { expect, test } from 'vitest';
import {
  board,
  cast,
  damage,
  deploy,
  does,
  expectRefusal,
  fortify,
  infantry,
  move,
  must,
  on,
  order,
  pass,
  tank,
} from '../board.js';
import { aura, DECK, effect, ENEMY_HAND, HAND } from '../language/words.js';

const [first, second, third] = [1, 2, 3].map((cost) => tank(1, 1, { cost }));

test('an option is chosen by its index or its entry', () => {
  const [battle] = board();
  const options = [does(fortify(3)), { target: 'enemyHq', effects: [damage(2)] }];
  for (const answer of [() => 0, () => battle.pendingChoice.options[1]]) {
    cast(battle, effect('chooseOne', { options }));
    for (const wrong of [2, -1, '0', 'hq', null, undefined, {}])
      expectRefusal(battle, 'invalidChoice', () => battle.choose(wrong));
    must(battle.choose(answer()));
  }
  expect([battle.hq(0), battle.hq(1)]).toEqual([23, 18]);
});

test('a card in hand is chosen by its id or its index, if it is offered', () => {
  const [battle] = board();
  const spare = order(does(fortify()));
  battle.debug.setHand(0, [spare, first, second, third]);
  const discard = () => cast(battle, { ...HAND, kind: 'unit', pick: 'choice' }, effect('discardCards'));
  discard();
  for (const wrong of [0, spare.id]) expectRefusal(battle, 'invalidChoice', () => battle.choose(wrong));
  expect(must(battle.choose(third.id)).message).toBe(`Chose ${third.name}.`);
  discard();
  must(battle.choose(1));
  expect(battle.hand(0)).toEqual([spare.id, second.id]);
});

test('a deck can be set, and a card that it offers is chosen by its id', () => {
  const [battle] = board();
  battle.debug.setDeck(0, [third, third]);
  battle.debug.setDeck(0, [first, second]);
  cast(battle, { ...DECK, pick: 'choice' }, effect('drawCards'));
  expect(battle.pendingChoice.cards.map(({ card }) => card.id)).toEqual([first.id, second.id]);
  must(battle.choose(second.id));
  expect([battle.hand(0), battle.game.view(0).own.deck]).toEqual([[second.id], { [first.id]: 1 }]);
  expect(battle.game.view(1).enemy.unseen).toEqual({ [first.id]: 1, [second.id]: 1 });
});

test('of two copies, the one that can be paid for is played', () => {
  const [battle] = board();
  battle.debug.setHand(0, [third, third]);
  cast(battle, { ...HAND, pick: 'choice' }, effect('modify', { cost: -2 }));
  must(battle.choose(1));
  expect(battle.handCards(0).map(({ cost }) => cost)).toEqual([undefined, 1]);
  deploy(battle, third.id);
  expect([battle.getKredits(0), battle.handCards(0)[0].cost]).toEqual([0, undefined]);
});

test('a card that an aura forbids is refused', () => {
  const [battle] = board({ enemy: [infantry(1, 1, aura(ENEMY_HAND, effect('forbid', { action: 'play' })))] });
  const plan = order(does(fortify()));
  battle.debug.setHand(0, [first, plan]);
  expectRefusal(battle, 'playForbidden', () => battle.deployUnitToSupport(first.id, 0));
  expectRefusal(battle, 'playForbidden', () => battle.playOrder(plan.id, 0));
});

test("a result names the mover's face-down unit, and never the enemy's", () => {
  const [battle] = board();
  const spy = tank(2, 2, 'covert', 'blitz');
  const id = deploy(battle, spy);
  expect(move(battle, id).message).toBe(`Moved ${spy.name}.`);
  expect(battle.unit(id)).toMatchObject({ card: spy.id, faceDown: true });
  pass(battle);
  cast(battle, { faceDown: true, pick: 'choice' }, effect('reveal'));
  expect(must(battle.choose(id)).message).toBe('Chose a face-down unit.');
});

test('each unit of a pincer names the other as its anchor', () => {
  const [battle, partner] = board({ own: [first] });
  const id = deploy(battle, tank(1, 1, { pincer: [on('attacks', fortify())] }));
  must(battle.choose(partner));
  expect([id, partner].map((each) => battle.unit(each).given[0].anchors)).toEqual([[partner], [id]]);
});
