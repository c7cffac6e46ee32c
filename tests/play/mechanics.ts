import { scratch } from '../scratch.js';

/** Two small decks of free cards, each its player's whole opening hand, that show every new thing on a screen. */

const card = (name, chineseName, nation, fields) => ({
  id: name.toLowerCase(),
  name,
  chineseName,
  nation,
  cost: 0,
  ...fields,
});
const order = (name, chineseName, nation, ...effects) =>
  card(name, chineseName, nation, { type: 'order', abilities: [{ effects }] });
const unit = (name, chineseName, nation, fields = {}) =>
  card(name, chineseName, nation, { type: 'tank', activationCost: 1, attack: 3, defense: 4, ...fields });

const fortify = { effect: 'gainHqDefense', amount: 3 };
const shell = { effect: 'damage', target: 'enemyHq', amount: 2 };
const inHand = { zone: 'hand', side: 'friendly', kind: 'unit', pick: 'choice' };
const reserves = { zone: 'library', tags: ['reserve'], pick: 'choice' };

const FIRST = [
  order('Dilemma', '两难', 'italy', {
    effect: 'chooseOne',
    options: [{ effects: [fortify] }, { effects: [shell] }],
  }),
  order('Levy', '点兵', 'poland', { effect: 'addCard', copyOf: reserves }),
  order('Refit', '改装', 'anzac', { effect: 'modify', target: inHand, cost: -4, attack: 2 }),
  unit('Phantom', '幻影', 'france', { cost: 4, keywords: ['covert'] }),
];

const SECOND = [
  { ...order('Wiretap', '窃听', 'poland', { effect: 'gainExtraSlots', amount: 14 }), intel: 3 },
  unit('Anvil', '铁砧', 'finland'),
  unit('Hammer', '铁锤', 'anzac', { pincer: [{ trigger: 'attacks', effects: [fortify] }] }),
  order('Vigil', '守夜', 'italy', { effect: 'later', at: 'yourTurnStart', effects: [shell] }),
  unit('Bystander', '旁观者', 'germany', { cost: 20 }),
];

const RESERVES = [
  unit('Alpha', '甲队', 'finland', { cost: 7, tags: ['reserve'] }),
  unit('Bravo', '乙队', 'france', { cost: 8, tags: ['reserve'] }),
  unit('Charlie', '丙队', 'italy', { cost: 9, tags: ['reserve'] }),
];

const deckOf = (cards) => cards.map(({ id }) => id);

/** The options of `createGame`. */
export const MECHANICS = {
  cards: [...FIRST, ...SECOND, ...RESERVES],
  decks: [deckOf(FIRST), deckOf(SECOND)],
  deckRules: false,
  mulligan: false,
};

/** The same as the flags of `play`. */
export function mechanicsFlags() {
  const [first, second] = MECHANICS.decks.map((deck) => deck.map((id) => `1 ${id}`).join('\n'));
  const path = scratch({
    'cards.json': JSON.stringify({ cards: MECHANICS.cards }),
    'a.txt': first,
    'b.txt': second,
  });
  const decks = `${path('a.txt')},${path('b.txt')}`;
  return ['--cards', path('cards.json'), '--decks', decks, '--no-deck-rules', '--no-mulligan'];
}
