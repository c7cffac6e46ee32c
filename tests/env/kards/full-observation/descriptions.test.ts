import { expect, test } from 'vitest';
import { createGame } from '../../../../env/games.js';
import { order, unit, unitWith } from '../checks/samples.js';
import { part, read } from './read.js';

function rowOf(card, more = {}) {
  const game = createGame('kards', { cards: [card], decks: [[card.id]], deckRules: false, ...more });
  const observation = read(game.observation(0, 'full'));
  return observation.slot('cards', observation.value('hand[0].row') - 1);
}

function clausesOf(card, more) {
  const row = rowOf(card, more);
  return Array.from({ length: Math.min(4, row.effects) }, (_, at) => part(row, `clause[${at}].`));
}

const damage = (amount) => ({ effect: 'damage', amount });
const DRAW = { effect: 'draw' };

test('a clause has the trigger, the effect and its target', () => {
  const strike = (type) =>
    order({ target: { side: 'enemy', types: [type], pick: 'choice' }, effects: [damage(3)] });
  const common = { trigger: 'played', whose: 'self', effect: 'damage', amount: 3 };
  const target = { zone: 'battlefield', side: 'enemy', kind: 'unit', pick: 'choice', picks: 1 };
  expect(clausesOf(strike('tank'))).toEqual([{ ...common, ...target, tank: 1 }]);
  expect(clausesOf(strike('bomber'))).toEqual([{ ...common, ...target, bomber: 1 }]);
});

test('a row has the card as printed', () => {
  const card = unit({
    nation: 'italy',
    keywords: ['salvage', 'heavyArmor2'],
    alsoType: 'artillery',
    intel: 2,
  });
  const { 'hash[0]': _a, 'hash[1]': _b, 'hash[2]': _c, 'hash[3]': _d, 'hash[4]': _e, ...row } = rowOf(card);
  expect(row).toEqual({
    ...{ tank: 1, artillery: 1, attack: 2, defense: 3, activationCost: 1, cost: 1 },
    ...{ nation: 'italy', rarity: 'standard', intel: 2, salvage: 1, heavyArmor: 2, enemyUnseen: 1 },
  });
});

test.each([
  [
    'gains, losses and a duration',
    {
      trigger: 'attacks',
      target: 'self',
      effects: [{ effect: 'modify', attack: 2, defense: -1, duration: 'turn' }],
    },
    [{ trigger: 'attacks', reference: 'self', attackUp: 2, defenseDown: 1, duration: 'turn' }],
  ],
  [
    'a watcher',
    {
      trigger: 'destroyed',
      of: { side: 'enemy', keyword: 'guard' },
      once: 'turn',
      effects: [{ ...DRAW, player: 'both' }],
    },
    [
      {
        whose: 'enemy',
        once: 'turn',
        condition: 'keyword',
        conditionArgument: 'guard',
        side: 'any',
        amount: 1,
      },
    ],
  ],
  [
    'a computed discount',
    {
      ...{ trigger: 'static', zone: 'hand', target: 'self' },
      effects: [{ effect: 'modify', cost: { times: [-1, { count: { side: 'friendly' } }] } }],
    },
    [{ fromHand: 1, computed: 'times', costDown: 2 }],
  ],
  [
    'filters',
    {
      trigger: 'deployed',
      target: { damaged: true, cost: { max: 3 }, pinned: false },
      effects: [{ effect: 'destroy' }],
    },
    [{ filter: 'cost', filterArgument: 'max', filterNumber: 3, secondFilter: 'damaged', moreFilters: 1 }],
  ],
  [
    'both branches',
    {
      trigger: 'deployed',
      effects: [
        {
          effect: 'if',
          condition: { side: 'enemy', atLeast: 3 },
          then: [DRAW],
          else: [{ effect: 'shuffle' }],
        },
      ],
    },
    [
      { block: 'then', effect: 'draw', conditionSide: 'enemy', conditionArgument: 'min', conditionNumber: 3 },
      { block: 'else', effect: 'shuffle', conditionNumber: 3 },
    ],
  ],
  [
    'options and delays',
    {
      trigger: 'deployed',
      effects: [
        { effect: 'chooseOne', options: [{ effects: [DRAW] }, { target: 'enemyHq', effects: [damage(2)] }] },
        { effect: 'later', at: 'yourTurnStart', skip: 1, effects: [DRAW] },
      ],
    },
    [
      { block: 'option', blockNumber: 1, effect: 'draw' },
      { block: 'option', blockNumber: 2, reference: 'enemyHq' },
      { block: 'later', blockNumber: 2, trigger: 'turnStart' },
    ],
  ],
  [
    'a given ability',
    {
      trigger: 'deployed',
      target: 'self',
      effects: [{ effect: 'grantAbility', ability: { trigger: 'turnEnd', effects: [DRAW] } }],
    },
    [{ effect: 'grantAbility' }, { block: 'given', trigger: 'turnEnd', whose: 'friendly', effect: 'draw' }],
  ],
  [
    'a ban against some units',
    {
      trigger: 'static',
      target: 'self',
      effects: [{ effect: 'forbid', action: 'beAttacked', against: { types: ['fighter'] } }],
    },
    [{ effect: 'forbid', argument: 'beAttacked', condition: 'types', conditionArgument: 'fighter' }],
  ],
  [
    'the card that it makes',
    { trigger: 'destroyed', effects: [{ effect: 'addUnit', card: 'trial', count: 2 }] },
    [{ effect: 'addUnit', amount: 2, attackUp: 2, defenseUp: 3, costUp: 1 }],
  ],
])('clauses show %s', (_, ability, clauses) => {
  expect(clausesOf(unitWith(ability))).toMatchObject(clauses);
});

test('a tag has the same code on a card and in a selector', () => {
  const aura = { trigger: 'static', target: { tags: ['naval'] }, effects: [{ effect: 'modify', attack: 1 }] };
  const row = rowOf(unit({ tags: ['naval', 'alpine-corps'], abilities: [aura] }));
  expect(row['clause[0].filterNumber']).toBe(row['tag[0]']);
  expect(row['tag[1]']).not.toBe(row['tag[0]']);
});

test("a plug-in's effect is `plugin`, with its traits", () => {
  const bombard = { on: 'unit', apply() {}, traits: () => ({ damage: 4 }), text: { en: () => 'bombard it' } };
  const row = rowOf(order({ target: { side: 'enemy' }, effects: [{ effect: 'bombard' }] }), {
    plugins: [{ name: 'guns', effects: { bombard } }],
  });
  expect(row).toMatchObject({ 'clause[0].effect': 'plugin', 'clause[0].side': 'enemy', unitDamage: 4 });
});

test('names and the order of fields make no difference, and an effect past the last clause does', () => {
  const drawing = (count) => order({ effects: [DRAW, DRAW, DRAW, DRAW, { effect: 'intel', count }] });
  const renamed = { ...drawing(1), id: 'other', name: 'Other', chineseName: '其他', importId: 'a1' };
  expect(rowOf(Object.fromEntries(Object.entries(renamed).reverse()))).toEqual(rowOf(drawing(1)));
  expect(rowOf(drawing(2))).not.toEqual(rowOf(drawing(1)));
});
