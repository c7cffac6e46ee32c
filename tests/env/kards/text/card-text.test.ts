import { createGame } from '#dist/index.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KEYWORDS } from '../../../../env/kards/state/keywords.js';
import { STARTER_CARDS } from '../../../../env/kards/cards/starters/starters.js';
import { cardText } from '../../../../env/kards/language/text/card-text.js';
import { cardName, keywordName, keywordReminder } from '../../../../env/kards/language/text/terms.js';
import {
  anyCard,
  boost,
  CHOICES,
  countermeasure,
  draw,
  hit,
  isAccepted,
  order,
  pin,
  unit,
  unitWith,
} from '../checks/samples.js';

const enemy = { side: 'enemy' };

test.each([
  [unit(), '', ''],
  [unit({ keywords: ['blitz', 'heavyArmor2'] }), 'Blitz, Heavy Armor 2.', '闪击，重甲2。'],
  [
    unitWith({
      trigger: 'deployed',
      target: { ...enemy, types: ['tank'], pick: 'choice' },
      effects: [...hit, ...pin],
    }),
    'Deployment: Deal 1 damage to an enemy tank, then pin it.',
    '部署：对一个敌方坦克造成1点伤害，然后压制该目标。',
  ],
  [
    order({
      target: { damaged: true, keyword: 'guard', cost: { max: 3 }, pick: 'random', count: 2 },
      effects: pin,
    }),
    'Pin 2 random damaged units with Guard and cost 3 or less.',
    '压制随机2个已受伤、具有守护且花费不大于3的单位。',
  ],
  [
    order(
      { condition: { side: 'friendly', kind: 'hq', defense: { max: 10 } }, effects: draw },
      { effects: draw },
    ),
    'If your HQ has defense 10 or less, draw a card. Draw a card.',
    '若你的总部防御力不大于10，抽1张牌。抽1张牌。',
  ],
  [
    unitWith({
      trigger: 'static',
      condition: { ...enemy, line: 'front', atMost: 0 },
      target: { adjacent: true },
      effects: boost,
    }),
    'While the enemy has no units on the front line, adjacent units have +1 attack.',
    '只要前线没有敌方单位，相邻的单位具有+1攻击力。',
  ],
  [
    countermeasure({
      trigger: 'isAttacked',
      condition: { subject: true },
      target: { subject: true },
      effects: boost,
    }),
    'When a friendly unit is attacked, give that unit +1 attack.',
    '友方单位被攻击时，使该单位获得+1攻击力。',
  ],
  [
    unitWith({
      trigger: 'isAttacked',
      condition: { subject: true, types: ['bomber'] },
      effects: [{ effect: 'cancel' }],
    }),
    'When this unit is attacked, if the attacker is a bomber, cancel the attack.',
    '本单位被攻击时，若攻击者为轰炸机，取消该次攻击。',
  ],
  [
    order({ effects: [{ effect: 'addCard', card: 'panzer-ii', count: 2, player: 'enemy' }] }),
    "Add 2 copies of “Panzer II” to the enemy's hand.",
    '将2张“二号坦克”加入敌方手牌。',
  ],
])('a card reads as it plays (%#)', (card, english, chinese) => {
  expect([cardText(card), cardText(card, 'zh')]).toEqual([english, chinese]);
});

test('a unit in a view reads like its card', () => {
  const game = createGame('kards', { decks: { 'radar-station': 20 }, deckRules: false });
  game.reset(0);
  const placed = () => game.view(0).own.support.find(({ id }) => id !== 'hq');
  while (!placed()) game.apply(game.legalActions().at(-1));
  expect(cardText(placed(), 'zh', game.ruleset.table)).toBe(
    cardText(
      STARTER_CARDS.find(({ id }) => id === 'radar-station'),
      'zh',
    ),
  );
});

test('each keyword has its own name and reminder, and a card with no Chinese name keeps its English one', () => {
  const words = ['en', 'zh'].flatMap((language) =>
    KEYWORDS.flatMap((keyword) => [keywordName(keyword, language), keywordReminder(keyword, language)]),
  );
  expect(new Set(words).size).toBe(4 * KEYWORDS.length);
  expect(cardName(unit(), 'zh')).toBe('Trial');
});

const cards = fc.sample(anyCard, { seed: 3, numRuns: 2500 }).filter(isAccepted);

test('every text is whole sentences, in one language', () => {
  for (const card of [...STARTER_CARDS.filter(({ abilities }) => abilities), ...cards]) {
    const named = JSON.parse(JSON.stringify(card).replaceAll('"card":"trial"', '"card":"panzer-ii"'));
    expect(cardText(named)).toMatch(/^[A-Z](?!.*(undefined|null|false|\{| {2}| [,.]))[ -~“”]+\.$/);
    expect(cardText(named, 'zh').replace(/“.*?”/g, '')).toMatch(/^[^a-zA-Z {]+。$/);
  }
});

/** The card with one field of its target or condition changed, in each way that is accepted. */
function neighboursOf(card) {
  const [ability] = card.abilities;
  const changed = Object.entries(CHOICES).flatMap(([part, fields]) =>
    Object.entries(fields).flatMap(([field, values]) =>
      values.map((value) => ({ ...ability, [part]: { ...ability[part], [field]: value } })),
    ),
  );
  const heard = ['friendly', 'enemy'].map((by) => ({ ...ability, by }));
  return [...changed, ...heard].map((other) => ({ ...card, abilities: [other] })).filter(isAccepted);
}

/** How some random games go. */
function courseOf(card) {
  const deck = { trial: 14, 'rifle-company': 4, 'panzer-ii': 4, 'bf-109-patrol': 3, 'liberty-ships': 2 };
  const game = createGame('kards', { cards: [card], decks: deck, deckRules: false });
  return [0, 1, 2, 3, 4, 5].map(
    (seed) => (game.reset(seed), [game.playout(seed), game.view(0).own.hq, game.view(0).enemy.hq]),
  );
}

test('two cards that read the same play the same', () => {
  let pairs = 0;
  for (const card of cards.filter((sample) => !JSON.stringify(sample).includes('"card"')).slice(0, 50)) {
    const course = courseOf(card);
    for (const other of neighboursOf(card)) {
      const readsAlike = ['en', 'zh'].some(
        (language) => cardText(card, language) === cardText(other, language),
      );
      // A random pick moves the chance stream on, even among one thing.
      if (
        !readsAlike ||
        (card.abilities[0].target?.pick !== other.abilities[0].target?.pick &&
          other.abilities[0].target.pick === 'random')
      )
        continue;
      pairs++;
      expect({ card, other, course: courseOf(other) }).toEqual({ card, other, course });
    }
  }
  expect(pairs).toBeGreaterThan(50);
}, 60_000);

test('an id in place of a card is refused, not read as a card with no text', () => {
  expect(() => cardText('panzer-ii')).toThrow('Give a card\'s definition or a unit, not "panzer-ii".');
});
