import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { createGame } from '../../../../env/index.js';
import { Renderer } from '../../../../env/kards/display/renderer.js';
import { GlossaryTable } from '../../../../env/kards/language/text/glossary.js';
import { logEntry, tell } from '../../../../play/text/kards/log.js';
import { Dice } from '../../../../tools/generator/dice.js';
import { randomOptions } from '../../../../tools/generator/random-cards.js';

const { table } = createGame('kards').ruleset;
const mine = { id: 1, owner: 0, card: 'panzer-ii' };
const hidden = { id: 2, owner: 1, faceDown: true };
const cannotMove = { trigger: 'static', target: 'self', effects: [{ effect: 'forbid', action: 'move' }] };

test.each([
  [
    { type: 'deployed', unit: hidden, position: 0 },
    'The enemy deployed Face-down unit #2.',
    '敌方部署了隐蔽单位 #2。',
  ],
  [
    { type: 'promoted', unit: mine, was: 'panzer-iii' },
    'Panzer III was promoted to Panzer II #1.',
    '三号坦克晋升为二号坦克 #1。',
  ],
  [
    { type: 'abilityGained', unit: mine, ability: cannotMove },
    'Panzer II #1 gained an ability: "This unit cannot move."',
    '二号坦克 #1获得能力：“本单位无法移动。”',
  ],
  [
    { type: 'triggered', player: 0, origin: 'elastic-defense', unit: { id: 'hq', owner: 0 } },
    'Your HQ used an ability from Elastic Defense.',
    '我方总部发动了来自弹性防御的能力。',
  ],
  [
    { type: 'countersAdded', unit: mine, amount: -2 },
    'Panzer II #1 lost 2 counters.',
    '二号坦克 #1失去2个指示物。',
  ],
  [
    { type: 'putInDeck', player: 1, position: 'top', secret: true },
    "A card went on top of the enemy's deck.",
    '一张牌被置于敌方的牌库顶。',
  ],
  [{ type: 'choseOption', player: 0, option: 1 }, 'You chose option 2.', '你选择了第2项。'],
  [
    { type: 'fatigued', player: 0, amount: 2 },
    'You had no card to draw, and lost 2 HQ defense.',
    '你无牌可抽，总部受到2点伤害。',
  ],
  [
    { type: 'fatigued', player: 0, amount: 2, cause: 'bond' },
    'You had no unit of that nation for Bond, and lost 2 HQ defense.',
    '你未满足协力条件，总部受到2点伤害。',
  ],
  [{ type: 'shuffled', player: 0 }, 'Your deck was shuffled.', '你的牌库被洗切。'],
])('an event is told in both languages (%#)', (event, english, chinese) => {
  expect(['en', 'zh'].map((language) => logEntry(event, 0, new Renderer(table, language)).text)).toEqual([
    english,
    chinese,
  ]);
});

/** What player 0 sees of a random game, as a replay would store it. */
function watch(game, seed) {
  const dice = new Dice(seed);
  const seen = { views: [], events: [] };
  game.reset(seed);
  game.listen(0, (event) => seen.events.push(event));
  for (let step = 0; step < 70 && !game.over; step++) {
    const action = dice.pick(game.legalActions());
    expect(game.describe(action)).not.toMatch(/undefined|^choose (offer|option|hand) \d+$/);
    game.apply(action);
    if (step % 5 === 0 || game.view(0).pendingChoice) seen.views.push(game.view(0));
  }
  const words = new Set();
  const stored = JSON.parse(JSON.stringify(seen), (key, value) => (words.add(key).add(value), value));
  return { ...stored, glossary: JSON.parse(JSON.stringify(game.glossary(words))) };
}

const shout = {
  on: 'player',
  apply() {},
  text: { en: () => 'shout', zh: () => '呐喊' },
};
const shouting = [{ effect: 'shout' }];
const herald = {
  id: 'herald',
  name: 'Herald',
  nation: 'usa',
  type: 'infantry',
  cost: 0,
  activationCost: 0,
  attack: 1,
  defense: 1,
  promotesTo: 'tiger-company',
  pincer: [{ trigger: 'attacks', effects: shouting }],
  abilities: [
    {
      trigger: 'deployed',
      effects: [
        { effect: 'chooseOne', options: [{ effects: shouting }, { effects: [{ effect: 'draw' }] }] },
        { effect: 'later', at: 'yourTurnEnd', effects: shouting },
        { effect: 'grantAbility', target: 'enemyHq', ability: { trigger: 'isDamaged', effects: shouting } },
      ],
    },
  ],
};

test.each([
  [
    'a plug-in',
    () => ({
      plugins: [{ name: 'shouts', effects: { shout } }],
      cards: [herald],
      decks: { herald: 30 },
      deckRules: false,
    }),
  ],
  ['the expansion', () => ({ decks: ['france', 'poland'] })],
  ['random cards', () => randomOptions(1)],
])('a game with %s fits the page, and reads the same from its glossary', (_, options) => {
  const game = createGame('kards', options());
  const { views, events, glossary } = watch(game, 1);
  for (const language of ['en', 'zh']) {
    const [live, stored] = [game.ruleset.table, new GlossaryTable(glossary)].map((cards) => {
      const renderer = new Renderer(cards, language);
      return [
        ...views.flatMap((view) => renderer.board(view).split('\n')),
        ...events.flatMap((event) => tell(event, 0, renderer)),
      ];
    });
    expect(stored).toEqual(live);
    expect(live.filter((line) => stringWidth(line) > 80 || /undefined|NaN/.test(line))).toEqual([]);
  }
});
