import { expect, test } from 'vitest';
import { createGame } from '../../../../env/index.js';
import {
  board,
  boost,
  cast,
  CHOICE,
  countermeasure,
  damage,
  DESTROY,
  does,
  ENEMIES,
  fortify,
  FRIENDS,
  infantry,
  on,
  order,
  PIN,
} from '../board.js';
import { aura, DECK, effect, HAND, hqs } from './words.js';

const load = (cards, options = {}) => createGame('kards', { cards, decks: 'starters', ...options });
const orderThat = (...parts) => order(does(...parts));
const unitThat = (...abilities) => infantry(1, 1, ...abilities);
const nested = (depth) =>
  depth === 0 ? fortify() : effect('repeat', { times: 2, effects: [nested(depth - 1)] });
const sum = (depth) => (depth === 0 ? 1 : { plus: [1, sum(depth - 1)] });
const gift = effect('grantAbility', { ability: on('destroyed', fortify()) });

test.each([
  [
    orderThat(fortify({ cuont: FRIENDS })),
    /effects\[0\]\.amount: An amount has one of .* Did you mean "count"\?/,
  ],
  [
    orderThat(fortify({ count: { zone: 'hnad' } })),
    'amount.count.zone: Unknown zone "hnad". Did you mean "hand"?',
  ],
  [unitThat('covert', on('deployed', fortify())), 'abilities[0]: A Covert unit is deployed face down'],
  [unitThat('covert', { ...on('cardPlayed', fortify()), of: 'self' }), 'so this ability never happens'],
  [unitThat('covert', 'bond'), 'keywords[1]: A Covert unit is deployed face down, so its Bond never'],
  [unitThat('covert', { intel: 1 }), 'so its Intel never happens'],
  [unitThat('covert', { pincer: [aura('self', boost(1, 0))] }), 'so its Pincer never happens'],
  [orderThat('taget', PIN), 'Did you mean "target"?'],
  [orderThat({ zone: 'hand' }, effect('discardCards')), 'target.side: Say whose cards these are'],
  [orderThat(HAND, damage(1)), 'damage acts on units and HQs, and the target is a card in hand'],
  [
    orderThat({ ...FRIENDS, zone: ['battlefield', 'hand'] }, gift),
    'No effect here acts on anything in the hand',
  ],
  [
    orderThat({ ...HAND, line: 'front' }, effect('discardCards')),
    'Only things on the battlefield can meet line',
  ],
  [orderThat({ ...HAND, pick: 'top' }, effect('discardCards')), 'pick: top goes with zone: deck'],
  [
    orderThat(DECK, boost(1, 1, { duration: 'turn' })),
    'modify acts on units, and the target is a card in a deck',
  ],
  [orderThat({ cards: ['panzer-2'] }, PIN), 'target.cards[0]: No card has the id "panzer-2"'],
  [orderThat({ ...PIN, target: 'previous' }), 'No earlier effect here'],
  [orderThat(fortify({ stat: 'attack' })), 'nothing is being acted on here'],
  [orderThat(fortify({ stat: 'turns', of: 'self' })), 'Only a unit has turns'],
  [orderThat(effect('addCard')), 'addCard needs either card'],
  [orderThat(effect('forEach', { effects: [fortify()] })), 'forEach needs a target'],
  [
    orderThat(effect('later', { at: 'turnEnd', effects: [{ ...DESTROY, target: CHOICE }] })),
    'ask for a choice',
  ],
  [orderThat(FRIENDS, effect('forbid', { action: 'draw' })), 'forbid acts on HQs'],
  [orderThat(FRIENDS, boost(1, 0, { duration: 'whileHere' })), 'whileHere needs a unit'],
  [orderThat(nested(4)), 'nest at most 3 deep'],
  [orderThat(fortify(sum(5000))), 'nests more than 28 deep'],
  [unitThat(on('turnEnd', 'other', PIN)), 'This trigger has no other party'],
  [unitThat(on('attacks', 'linked', PIN)), 'linked is the target of an ability that gave this one'],
  [unitThat(on('attacks', 'self', effect('promote'))), 'nothing to be promoted to'],
  [unitThat(on('losesKeyword', fortify())), 'losesKeyword and the field keyword go together'],
  [
    unitThat(on('attacks', effect('chooseOne', { options: [does(fortify()), does(fortify(2))] }))),
    'Give pick: random',
  ],
  [unitThat(aura('self', boost({ random: [1, 2] }, 0))), 'cannot depend on chance'],
  [unitThat({ ...aura(ENEMIES, boost(1, 0)), zone: 'hand' }), 'An aura in hand changes only its own card'],
  [unitThat({ ...on('attacks', fortify()), zone: 'hand' }), 'never happens to a card in hand'],
  [countermeasure(on('turnEnd', fortify())), "A countermeasure answers an enemy's action"],
  [order('blitz', does(fortify())), 'An order can have only bond and salvage'],
])('a mistake in the new words is refused with its cause (%#)', (card, message) => {
  expect(() => load([card])).toThrow(message);
});

test('only a card that uses more than the basic words makes the state larger', () => {
  const size = (...cards) => load(cards).cells.length;
  expect(size(infantry(1, 1, { nation: 'france', tags: ['light'], exile: 'usa', importId: 'a1' }))).toBe(
    size(),
  );
  expect(size(infantry(1, 1, 'covert'))).toBeGreaterThan(size());
});

test('basic cards play the same game whether or not the state is extended', () => {
  const [basic, extended] = [load([]), load([infantry(1, 1, 'covert')])];
  for (let seed = 0; seed < 200; seed++) {
    const [first, second] = [basic, extended].map(
      (game) => (game.reset(seed), [game.playout(seed), game.observation(0).join()]),
    );
    expect(second).toEqual(first);
  }
});

test("a plug-in's word hides a built-in one that is not basic", () => {
  const text = { en: () => 'it' };
  const plugin = {
    name: 'older',
    selectors: {
      zone: { parameter: { type: 'boolean' }, matches: (battle, unit) => battle.attack(unit) > 1, text },
    },
    effects: {
      repeat: {
        on: 'unit',
        parameters: { target: { type: 'integer', min: 1, max: 9 } },
        apply: (battle, _, { target }) => battle.gainHqDefense(0, target),
        text,
      },
    },
  };
  const [battle] = board({ own: [infantry(1, 1), infantry(2, 2)] }, { plugins: [plugin] });
  cast(battle, { zone: true }, effect('repeat', { target: 3 }));
  expect(hqs(battle)[0]).toBe(23);
});
