import { expect, test } from 'vitest';
import { createGame } from '../../../../env/index.js';
import { REFERENCES } from '../../../../env/kards/cards/definition.js';
import { EXPANSION_CARDS } from '../../../../env/kards/cards/expansion/expansion.js';
import { checkCardSet, starterSet } from '../../../../env/kards/language/checks/card-set.js';
import { abilityText, cardText } from '../../../../env/kards/language/text/card-text.js';
import { randomCards } from '../../../../tools/generator/random-cards.js';
import {
  boost,
  countermeasure,
  draw,
  hit,
  isAccepted,
  order,
  pin,
  unit,
  unitWith,
} from '../checks/samples.js';

const LANGUAGES = ['en', 'zh'];
const chosen = { pick: 'choice' };
const tanks = { side: 'friendly', types: ['tank'] };
const aura = (target, ...effects) => unitWith({ trigger: 'static', target, effects });
const when = (condition, then, otherwise) => ({
  effect: 'if',
  condition,
  then,
  ...(otherwise && { else: otherwise }),
});

test.each([
  [
    order({
      target: chosen,
      effects: [
        ...hit,
        when({ is: 'target', destroyed: true }, [
          { effect: 'damage', target: 'enemyHq', amount: { value: 'excess' } },
        ]),
      ],
    }),
    'Deal 1 damage to a unit. If it is destroyed, deal damage to the enemy HQ equal to the excess damage.',
    '对一个单位造成1点伤害。若该目标已被消灭，对敌方总部造成等同于溢出伤害值的伤害。',
  ],
  [
    unitWith({
      trigger: 'static',
      zone: 'hand',
      target: 'self',
      effects: [{ effect: 'modify', cost: { times: [-1, { count: tanks }] }, minCost: 1 }],
    }),
    'This card costs 1 less (but at least 1) for each friendly tank.',
    '每有一个友方坦克，本卡牌花费-1（不低于1）。',
  ],
  [
    order({
      effects: [
        { effect: 'addCard', copyOf: { zone: 'library', kind: 'unit', rarities: ['elite'], ...chosen } },
        { effect: 'modify', target: 'previous', cost: -1 },
      ],
    }),
    'Add one of 3 random elite units (your choice) to your hand, then make it cost 1 less.',
    '将随机3个精英单位中你选择的一个加入你的手牌，然后使它花费-1。',
  ],
  [
    unitWith({
      trigger: 'deployed',
      target: { side: 'enemy', ...chosen },
      effects: [
        { effect: 'remove' },
        {
          effect: 'grantAbility',
          target: 'self',
          ability: { trigger: 'leavesPlay', target: 'linked', effects: [{ effect: 'putInPlay' }] },
        },
      ],
    }),
    'Deployment: Remove an enemy unit from the game, then give this unit “When this unit leaves the battlefield, put the chosen unit into play”.',
    '部署：将一个敌方单位移出游戏，然后使本单位获得“本单位离场时，将所选单位置入战场”。',
  ],
  [
    unitWith({
      trigger: 'attacks',
      of: tanks,
      once: 'turn',
      when: { is: 'other', kind: 'hq' },
      target: 'subject',
      effects: boost,
    }),
    'When a friendly tank attacks an HQ (once a turn), give that unit +1 attack.',
    '友方坦克攻击总部时（每回合限一次），使该单位获得+1攻击力。',
  ],
  [
    unitWith({
      trigger: 'isRepaired',
      target: 'self',
      effects: [{ effect: 'modify', attack: { value: 'eventAmount' } }],
    }),
    'When this unit is repaired, give it +X attack (X is that amount).',
    '本单位被修复时，使本单位获得+X攻击力（X为该数值）。',
  ],
  [
    unitWith({
      trigger: 'turnEnd',
      condition: {
        or: [
          { happened: 'attacked', side: 'friendly', atLeast: 2 },
          { not: { happened: 'played', side: 'friendly', types: ['order'] } },
        ],
      },
      effects: draw,
    }),
    'At the end of your turn, if friendly units attacked 2 or more times in total this turn or you played no orders this turn, draw a card.',
    '你的回合结束时，若本回合友方单位合计有至少2次发起攻击，或者本回合没有友方指令被使用，抽1张牌。',
  ],
  [
    order({
      target: { side: 'enemy' },
      effects: [
        {
          effect: 'damage',
          amount: { if: { zone: 'deck', side: 'friendly', top: 1, nations: ['italy'] }, then: 3, else: 2 },
        },
      ],
    }),
    'Deal 2 damage to all enemy units (3 instead if the top card of your deck is Italian).',
    '对所有敌方单位造成2点伤害（若你的牌库中最上方的一张卡牌为意大利卡牌，改为3）。',
  ],
  [
    order({
      target: {},
      effects: [
        { effect: 'damage', amount: { stat: 'cost' } },
        { effect: 'forbid', action: 'move', duration: 'untilYourTurn' },
      ],
    }),
    "Deal damage to all units equal to each one's cost. They cannot move until your next turn.",
    '对所有单位造成等同于各自的花费的伤害。这些目标在你的下个回合开始前无法移动。',
  ],
  [
    order({ target: tanks, effects: [{ effect: 'allow', action: 'ignoreGuard', duration: 'turn' }] }),
    'Give all friendly tanks “Ignores Guard” this turn.',
    '使所有友方坦克在本回合内获得“无视守护”。',
  ],
  [
    order({
      target: { side: 'friendly', ...chosen },
      effects: [
        { effect: 'fight', with: 'target', target: { side: 'enemy', pick: 'random' } },
        { effect: 'repair' },
      ],
    }),
    'Choose a friendly unit. Make it fight a random enemy unit, then fully repair the first unit.',
    '选择一个友方单位。使该目标与随机一个敌方单位战斗，然后完全修复先前的单位。',
  ],
  [
    order({
      effects: [
        { effect: 'chooseOne', options: [{ effects: draw }, { target: chosen, effects: [...hit, ...pin] }] },
        { effect: 'shuffle', player: 'both' },
      ],
    }),
    "Choose one: draw a card; or deal 1 damage to a unit, then pin it. Then shuffle each player's deck.",
    '抉择：抽1张牌；或对一个单位造成1点伤害，然后压制该目标。然后洗切双方牌库。',
  ],
  [
    order({
      effects: [
        {
          effect: 'repeat',
          times: 3,
          while: { is: 'previous', destroyed: true },
          effects: [{ ...hit[0], target: { pick: 'random' } }],
        },
      ],
    }),
    'Do this up to 3 times: deal 1 damage to a random unit, and repeat only if it is destroyed.',
    '至多执行3次：对随机一个单位造成1点伤害，若该目标已被消灭才再次执行。',
  ],
  [
    order({
      effects: [
        {
          effect: 'forEach',
          target: { anyOf: [{ pinned: true }, { damaged: true }] },
          effects: [
            {
              effect: 'later',
              at: 'yourTurnStart',
              effects: [{ effect: 'destroy' }, { effect: 'draw', player: 'target' }],
            },
          ],
        },
      ],
    }),
    'For each pinned or damaged unit, at the start of your next turn, destroy it, then its owner draws a card.',
    '对于每个（已被压制或已受伤）的单位，你的下个回合开始时，消灭该目标，然后该目标的拥有者抽1张牌。',
  ],
  [
    aura(
      { side: 'friendly', except: { keyword: 'guard' } },
      ...boost,
      { effect: 'forbid', action: 'beAttacked', against: { types: ['bomber'] } },
      { effect: 'changeDamageDealt', times: 2, source: 'attack' },
    ),
    'Friendly units without Guard have +1 attack, cannot be attacked by bombers and deal double damage when attacking.',
    '不具有守护的友方单位具有+1攻击力，且无法被轰炸机攻击，且攻击时造成的伤害翻倍。',
  ],
  [aura('enemyHq', { effect: 'forbid', action: 'draw' }), 'The enemy cannot draw cards.', '敌方无法抽牌。'],
  [
    countermeasure({
      trigger: 'cardDiscarded',
      by: 'friendly',
      when: { is: 'other', side: 'enemy' },
      effects: [{ effect: 'addCard', copyOf: 'subject' }],
    }),
    'When you discard a card because of the enemy, add a copy of that card to your hand.',
    '你因敌方的效果弃掉卡牌时，将该卡牌的复制加入你的手牌。',
  ],
  [
    unit({
      keywords: ['salvage'],
      intel: 1,
      exile: 'poland',
      alsoType: 'artillery',
      tags: ['naval'],
      promotesTo: 'panzer-ii',
      pincer: [{ trigger: 'static', target: 'self', effects: boost }],
    }),
    'Salvage, Intel 1, Exile (Poland). Also an artillery unit. Pincer: “This unit has +1 attack”. Promotes to “Panzer II”. Tags: naval.',
    '收缴，情报1，流亡（波兰）。也视为炮兵。钳击：“本单位具有+1攻击力”。可晋升为“二号坦克”。标签：「naval」。',
  ],
  [
    unitWith({
      trigger: 'attacks',
      effects: [{ effect: 'addUnit', card: 'panzer-ii', line: 'front', beside: 'self' }],
    }),
    'When this unit attacks, add “Panzer II” to the front line if possible, or else to your support line (to the right of this unit, if that is in the same line).',
    '本单位攻击时，将1个“二号坦克”加入前线（若不能，则加入你的支援线；若与本单位同线，则置于其右侧）。',
  ],
  [
    order({ effects: [{ effect: 'addUnit', card: 'panzer-ii', count: 3, line: 'front' }] }),
    'Add 3 copies of “Panzer II” to the front line if possible, or else to your support line.',
    '将3个“二号坦克”加入前线（若不能，则加入你的支援线）。',
  ],
  [
    order({
      target: { zone: 'hand', side: 'friendly', kind: 'unit', ...chosen },
      effects: [{ effect: 'putInPlay', line: 'front' }],
    }),
    'Put a unit in your hand into play (on the front line if possible).',
    '将你的手牌中的一张单位置入战场（若可能，置入前线）。',
  ],
  [
    unitWith({ trigger: 'afterCombat', when: { is: 'other', destroyed: true }, effects: draw }),
    'After this unit destroys a unit in combat and survives, draw a card.',
    '本单位在战斗中消灭单位并存活后，抽1张牌。',
  ],
  [
    unitWith({
      trigger: 'afterAttack',
      when: { is: 'other', destroyed: true, types: ['tank'] },
      effects: draw,
    }),
    'After this unit destroys a tank in its attack and survives, draw a card.',
    '本单位攻击、消灭坦克并存活后，抽1张牌。',
  ],
  [
    aura('self', { effect: 'changeDamageDealt', add: 2, max: 2 }),
    'This unit deals 2 more damage (at most 2 in total).',
    '本单位造成的伤害+2（总伤害至多为2）。',
  ],
  [
    aura('self', { effect: 'changeDamageTaken', max: 2 }),
    'This unit takes at most 2 damage at a time.',
    '本单位受到的伤害至多为2。',
  ],
])('a card reads as it plays (%#)', (card, english, chinese) => {
  expect(isAccepted(card)).toBe(true);
  expect([cardText(card), cardText(card, 'zh')]).toEqual([english, chinese]);
});

function expectAllDifferent(abilities) {
  for (const language of LANGUAGES) {
    const texts = abilities.map((ability) => abilityText(ability, 'tank', language));
    const repeats = texts.flatMap((text, at) =>
      texts.indexOf(text) < at ? [`${text} ${JSON.stringify(abilities[at])}`] : [],
    );
    expect(repeats).toEqual([]);
  }
}

test('how far a block reaches, when a target is picked, and what "it" is, can all be read', () => {
  const random = { pick: 'random' };
  const repeat = (effects) => ({ effect: 'repeat', times: 2, effects });
  const later = (effects) => ({ effect: 'later', at: 'turnEnd', effects });
  const shuffle = [{ effect: 'shuffle' }];
  const addUnit = { effect: 'addUnit', card: 'panzer-ii' };
  const yours = { turn: 'friendly' };
  const blocks = [
    (effects) => when(tanks, effects),
    (effects) => when(tanks, shuffle, effects),
    repeat,
    later,
  ];
  const abilities = [
    ...blocks.flatMap((block) => [
      { effects: [block([...draw, ...shuffle])] },
      { effects: [block(draw), ...shuffle] },
      { condition: yours, effects: [block([...draw, ...shuffle])] },
      { condition: yours, effects: [block(draw), ...shuffle] },
      { effects: [when(yours, [block(draw)]), ...shuffle] },
      { target: random, effects: [block(hit)] },
      { effects: [block([{ ...hit[0], target: random }])] },
    ]),
    { effects: [when(yours, [when(tanks, draw, shuffle)])] },
    { effects: [when(yours, [when(tanks, draw)], shuffle)] },
    { target: chosen, effects: [...pin, ...draw] },
    { effects: [{ ...pin[0], target: chosen }, ...draw] },
    { target: tanks, effects: [addUnit, ...boost] },
    { effects: [addUnit, { ...boost[0], target: tanks }] },
    { target: chosen, effects: [...pin, addUnit, ...boost] },
    { target: chosen, effects: [...pin, addUnit, { ...boost[0], target: 'previous' }] },
    { target: chosen, effects: [...pin, { ...hit[0], target: random }, ...boost] },
    { target: chosen, effects: [...pin, { ...hit[0], target: random }, { ...boost[0], target: 'previous' }] },
    { condition: { and: [yours, { or: [tanks, { pinned: true }] }] }, effects: draw },
    { condition: { or: [{ and: [yours, tanks] }, { pinned: true }] }, effects: draw },
  ];
  expectAllDifferent(abilities.map((ability) => ({ trigger: 'deployed', ...ability })));
});

test('a lasting effect with no end does not read as an aura of its own', () => {
  const ban = { effect: 'forbid', action: 'move' };
  const given = unitWith({ trigger: 'deployed', effects: [...draw, { ...ban, target: 'self' }] });
  const own = unitWith(
    { trigger: 'deployed', effects: draw },
    { trigger: 'static', target: 'self', effects: [ban] },
  );
  for (const language of LANGUAGES) expect(cardText(given, language)).not.toBe(cardText(own, language));
});

const { vocabulary } = starterSet().table;
const ANY_CARDS = { zone: 'discards' };

/** Values for a parameter that all mean something different. */
function valuesOf(parameter) {
  const selectors = [tanks, { side: 'enemy' }];
  const amounts = [2, 3, { value: 'slots' }, { value: 'fatigue' }];
  const abilities = [draw, [{ effect: 'shuffle' }]].map((effects) => ({ trigger: 'turnEnd', effects }));
  return {
    integer: amounts,
    amount: amounts,
    pair: [
      [{ value: 'slots' }, 2],
      [{ value: 'slots' }, 3],
      [{ value: 'fatigue' }, 2],
    ],
    bounds: ['min', 'max', 'above', 'below'].flatMap((end) => amounts.map((amount) => ({ [end]: amount }))),
    boolean: [true, false],
    option: parameter.options,
    options: parameter.options?.map((option) => [option]),
    keyword: ['guard', 'fury'],
    card: ['panzer-ii', 'panzer-iii'],
    unitCard: ['panzer-ii', 'panzer-iii'],
    cardIds: [['panzer-ii'], ['panzer-iii']],
    tags: [['naval'], ['heavy']],
    reference: ['other', 'friendlyHq', 'enemyHq'],
    selector: selectors,
    target: selectors,
    filter: selectors,
    filters: selectors.map((selector) => [selector, { pinned: true }]),
    condition: selectors,
    conditions: selectors.map((selector) => [selector, { pinned: true }]),
    ability: abilities,
    abilities: abilities.map((ability) => [ability]),
    effects: abilities.map(({ effects }) => effects),
    branches: abilities.map(({ effects }) => [{ effects }, { effects: pin }]),
  }[parameter.type];
}

/** A word's arguments with the first value of each parameter, and then with each other value of each in turn. */
function variantsOf({ parameters = {} }, given = {}) {
  const entries = Object.entries(parameters).filter(([name]) => !(name in given));
  const needed = entries.filter(([, { optional }]) => !optional);
  const first = {
    ...Object.fromEntries(needed.map(([name, parameter]) => [name, valuesOf(parameter)[0]])),
    ...given,
  };
  const others = entries.flatMap(([name, parameter]) =>
    valuesOf(parameter)
      .slice(parameter.optional ? 0 : 1)
      .map((value) => ({ ...first, [name]: value })),
  );
  return [first, ...others];
}

const watching = (fields) => ({ trigger: 'attacks', of: {}, ...fields });

test('every effect reads differently for each value of each parameter', () => {
  const effects = [...vocabulary.effects].flatMap(([effect, word]) => {
    const given = 'card' in (word.parameters ?? {}) ? [{ card: 'tiger-company' }] : [{}];
    const players = word.on === 'player' ? ['enemy', 'both', 'subject'] : [];
    const [first, ...others] = variantsOf(word, effect === 'set' ? { cost: 1 } : {});
    const all = [first, ...others, ...players.map((player) => ({ ...first, player }))];
    return all.map((args) => ({ effect, ...(args.copyOf ? {} : given[0]), ...args }));
  });
  expectAllDifferent(effects.map((effect) => watching({ target: { pick: 'random' }, effects: [effect] })));
});

test('every trigger reads differently, whoever it watches', () => {
  const abilities = [...vocabulary.triggers].flatMap(([trigger, { of }]) => {
    const narrowings = {
      self: [{}, { of: tanks }, { of: { side: 'enemy' } }],
      any: [{}, { by: 'friendly' }, { by: 'enemy' }],
    }[of] ?? [{}];
    return trigger === 'played' || trigger === 'static'
      ? []
      : narrowings.map((fields) => ({
          trigger,
          keyword: trigger === 'losesKeyword' ? 'guard' : undefined,
          ...fields,
          effects: draw,
        }));
  });
  // These two are one ability.
  expectAllDifferent(abilities.filter(({ trigger, by }) => trigger !== 'unitDeployed' || by !== 'enemy'));
});

test('every selector, amount and condition reads differently', () => {
  const plain = ([field, value]) =>
    !['is', 'top', 'during'].includes(field) && !['any', 'unit', 'battlefield'].includes(String(value));
  const fields = [...vocabulary.selectors]
    .flatMap(([field, { parameter }]) => valuesOf(parameter).map((value) => [field, value]))
    .filter(plain);
  const selectors = [
    ...fields.map(([field, value]) => ({ [field]: value })),
    ...valuesOf(vocabulary.selectors.get('during').parameter)
      .slice(1)
      .map((during) => ({ happened: 'played', during })),
    ...[1, 2].map((top) => ({ zone: 'deck', side: 'enemy', top })),
    ...REFERENCES.filter((is) => ['other', 'previous', 'target', 'linked'].includes(is)).map((is) => ({
      is,
      pinned: true,
    })),
  ];
  const picks = ['random', 'top', 'latest'].flatMap((pick) =>
    [1, 2].map((count) => ({ ...ANY_CARDS, pick, count })),
  );
  const offers = [undefined, 2, 3].map((among) => ({ ...ANY_CARDS, ...chosen, among }));
  const amounts = [...vocabulary.amounts].flatMap(([name, word]) =>
    name === 'count' ? [] : variantsOf(word, name === 'stat' ? { of: tanks } : {}),
  );
  const conditions = [...vocabulary.conditions].flatMap(([name, word]) =>
    variantsOf(word).slice(name === 'amount' ? 4 : 0),
  );
  expectAllDifferent([
    ...[...selectors, ...picks, ...offers].map((target) => watching({ target, effects: pin })),
    ...[...selectors, ...conditions].map((condition) => watching({ condition, effects: draw })),
    ...[...selectors.map((count) => ({ count })), ...amounts].map((amount) =>
      watching({ target: 'enemyHq', effects: [{ effect: 'damage', amount }] }),
    ),
  ]);
});

const BROKEN =
  /undefined|null|NaN|false|\[object|[{}]|\(\)|（）|“”| {2}| [,.;)]|[,.，。；：]{2}|的的|, then them/;

function expectWellFormed(card, table) {
  const [english, chinese] = LANGUAGES.map((language) => cardText(card, language, table));
  for (const text of [english, chinese]) {
    expect(text).not.toMatch(BROKEN);
    expect(text.split(/[(（]/)).toHaveLength(text.split(/[)）]/).length);
  }
  expect(english).toMatch(/^([A-Z][ -~“”‘’]+\.)?$/);
  // Names and tags are the designer's own, and capitals stand for amounts.
  expect(chinese.replace(/[“‘][^“‘：]*?[”’]|「.*?」/g, '')).not.toMatch(/[a-z ]/);
  for (const [letter] of english.matchAll(/\b[XYZ]\b/g)) expect(english).toContain(`${letter} is `);
}

test('random cards and the expansion have whole sentences, in one language', () => {
  for (const seed of [1, 2, 3]) {
    const cards = randomCards(seed);
    const { table } = checkCardSet({ cards });
    for (const card of cards) expectWellFormed(card, table);
  }
  const { table } = createGame('kards', { cards: 'expansion' }).ruleset;
  for (const card of EXPANSION_CARDS) expectWellFormed(card, table);
});

test("a plug-in's effect is given letters for amounts, and is told for any player", () => {
  const tax = {
    on: 'player',
    parameters: { amount: { type: 'integer', min: 1, max: 9 } },
    apply() {},
    text: { en: ({ amount }, { isEnemy }) => `${isEnemy ? 'the enemy pays' : 'pay'} ${amount}` },
  };
  const { table } = checkCardSet({ plugins: [{ name: 'taxes', effects: { tax } }] });
  const card = order({ effects: [{ effect: 'tax', player: 'both', amount: { count: tanks } }] });
  expect(cardText(card, 'en', table)).toBe(
    'Have each player do this (pay X) (X is the number of friendly tanks).',
  );
});
