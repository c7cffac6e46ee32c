import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UsageError } from '../../../../env/core/checks.js';
import { createGame } from '../../../../env/games.js';
import { starterSet } from '../../../../env/kards/language/checks/card-set.js';
import { checkCard } from '../../../../env/kards/language/checks/card.js';
import { STARTER_CARDS } from '../../../../env/kards/cards/starters/starters.js';
import { FUZZ } from '../../../fuzz.js';
import {
  anyCard,
  boost,
  countermeasure,
  draw,
  hit,
  isAccepted,
  order,
  pin,
  unit,
  unitWith,
} from './samples.js';

const check = (card) => checkCard(card, starterSet().table);
const withCards = (...cards) => createGame('kards', { cards });
const kredit = { effect: 'gainKredits', amount: 1 };
const enemy = { side: 'enemy' };

test("every starter card and deck passes the checks that users' do", () => {
  const game = createGame('kards', { cards: STARTER_CARDS, decks: 'starters' });
  expect(game.ruleset.options.cards).toEqual(STARTER_CARDS);
});

test.each([
  [unit({ defence: 2, defense: undefined }), 'defence: Unknown field. Did you mean "defense"?'],
  [unit({ type: 'tnak' }), 'type: Unknown type "tnak". Did you mean "tank"?'],
  [unit({ nation: 'USA' }), 'Did you mean "usa"?'],
  [unit({ keywords: ['blitz', 'gaurd'] }), 'keywords[1]: Unknown keyword "gaurd". Did you mean "guard"?'],
  [unit({ covert: true }), 'covert: Unknown field. It is a keyword, so write keywords: [covert].'],
  [unit({ veteran: 'other' }), 'or promotesTo for a unit that becomes one'],
  [unit({ keywords: ['intel2'] }), 'Intel is a field of the card'],
  [unit({ keywords: ['pincer'] }), 'Pincer is a field of the card'],
  [unit({ keywords: 'covert' }), 'Give a list in [ ] or with dashes, not "covert".'],
  [unit({ pincer: boost }), 'pincer[0].effect: Unknown field. An effect goes in the list effects'],
  [order({ effects: [{ damage: 2 }] }), 'This is missing. Write effect: damage,'],
  [order({ effects: [{ effect: 'if', condition: enemy, effects: draw }] }), 'Use one of: condition, then,'],
  [
    order({ effects: [{ effect: 'draw', count: { count: { pick: 'choice' } } }] }),
    'Only a target or a copyOf can pick',
  ],
  [unit({ attack: 100 }), 'attack: Give a whole number from 0 to 99, not 100.'],
  [unit({ defense: 0 }), 'from 1 to 99, not 0'],
  [unit({ cost: 1.5 }), 'not 1.5'],
  [unit({ cost: undefined }), 'cost: This is missing.'],
  [unit({ id: 'hq' }), 'reserved'],
  [unit({ id: 'constructor' }), 'reserved'],
  [unit({ id: '__proto__' }), 'Give an id'],
  [unit({ name: 'Red\u001b[31m' }), 'no control characters, not "Red\\u001b[31m"'],
  [unit({ chineseName: '\u202e坦克' }), 'no control characters'],
  [{ ...order({ effects: draw }), attack: 1 }, 'attack: Unknown field.'],
  [
    order({ effects: [{ effect: 'darw' }] }),
    'effects[0].effect: Unknown effect "darw". Did you mean "draw"?',
  ],
  [order({ effects: [{ effect: 'draw', cuont: 2 }] }), 'Did you mean "count"?'],
  [order({ target: { cost: { min: 3, max: 2 } }, effects: pin }), 'min is above max'],
  [order({ target: { cost: {} }, effects: pin }), 'Give min, max or both'],
  [order(...Array(9).fill({ effects: draw })), 'abilities: Give at most 8'],
  [null, 'The card: This is missing.'],
])('a card of the wrong form is refused (%#)', (card, message) => {
  expect(() => check(card)).toThrow(message);
});

test.each([
  [order(), 'does nothing'],
  [order({ trigger: 'deployed', effects: draw }), 'trigger: An order takes effect as it is played'],
  [unitWith({ effects: draw }), 'needs a trigger'],
  [
    countermeasure({ trigger: 'deployed', effects: draw }),
    'attacks, isAttacked, movesToFront, unitDeployed, orderPlayed.',
  ],
  [countermeasure({ trigger: 'orderPlayed', by: 'friendly', effects: draw }), "only the enemy's actions"],
  [
    unitWith({ trigger: 'attacks', by: 'enemy', effects: draw }),
    'by: Only a trigger that watches both sides',
  ],
  [unitWith({ trigger: 'attacks', target: { pick: 'choice' }, effects: pin }), 'ask for a choice'],
  [order({ target: { count: 2 }, effects: pin }), 'count goes with pick: random'],
  [unitWith({ trigger: 'orderPlayed', effects: [{ effect: 'cancel' }] }), 'no attack or order'],
  [countermeasure({ trigger: 'destroyed', effects: [{ effect: 'cancel' }] }), 'no attack or order'],
  [unitWith({ trigger: 'static', target: {}, effects: pin }), 'An aura gives only'],
  [unitWith({ trigger: 'static', target: { pick: 'random' }, effects: boost }), 'An aura reaches all'],
  [
    unitWith({ trigger: 'static', target: {}, effects: [{ ...boost[0], duration: 'turn' }] }),
    'An aura lasts',
  ],
  [
    unitWith({ trigger: 'turnEnd', target: {}, effects: [{ ...boost[0], duration: 'turn' }] }),
    'would expire',
  ],
  [order({ effects: hit }), 'damage needs a target'],
  [order({ target: enemy, effects: draw }), 'No effect here acts on a target'],
  [order({ target: { kind: 'hq' }, effects: [...hit, ...pin] }), 'pin acts on units'],
  [order({ target: { kind: 'any', pick: 'choice' }, effects: pin }), 'No effect here acts on an HQ'],
  [order({ target: { kind: 'hq', cost: { max: 1 } }, effects: hit }), 'An HQ has no cost'],
  [order({ target: { kind: 'any', types: ['tank'] }, effects: hit }), 'leaves out every HQ'],
  [order({ target: { kind: 'hq', line: 'front' }, effects: hit }), 'Nothing can ever meet all of kind, line'],
  [order({ target: { self: true }, effects: pin }), 'This card is not a unit'],
  [unitWith({ trigger: 'destroyed', target: { adjacent: true }, effects: pin }), 'has left the battlefield'],
  [unitWith({ trigger: 'deployed', target: { adjacent: true, ...enemy }, effects: pin }), 'Nothing can ever'],
  [
    unitWith({ trigger: 'deployed', target: { self: true, types: ['bomber'] }, effects: pin }),
    'Nothing can ever',
  ],
  [unitWith({ trigger: 'destroysUnit', target: { subject: true }, effects: pin }), 'no other party'],
  [countermeasure({ trigger: 'orderPlayed', target: { subject: true }, effects: hit }), 'Add kind: hq'],
  [
    countermeasure({ trigger: 'isAttacked', target: { subject: true, ...enemy }, effects: pin }),
    'Nothing can ever',
  ],
  [
    countermeasure({ trigger: 'movesToFront', target: { subject: true, line: 'front' }, effects: pin }),
    'Nothing can ever',
  ],
  [order({ condition: { line: 'front', atLeast: 6 }, effects: draw }), 'No more than 5'],
  [order({ condition: { atLeast: 3, atMost: 2 }, effects: draw }), 'atLeast is above atMost'],
  [order({ condition: { atLeast: 0 }, effects: draw }), 'always holds'],
  [order({ target: enemy, effects: [{ effect: 'modify' }] }), 'changes nothing'],
  [order({ target: enemy, effects: [{ effect: 'destroy' }, ...pin] }), 'destroyed before this'],
  [order({ effects: [{ ...kredit, player: 'enemy' }] }), 'would be reset'],
  [countermeasure({ trigger: 'attacks', effects: [kredit] }), 'would be reset'],
  [unitWith({ trigger: 'isAttacked', effects: [kredit] }), 'would be reset'],
  [
    order({ target: { line: 'front' }, effects: [{ effect: 'grantKeyword', keyword: 'smokescreen' }] }),
    'cannot have smokescreen',
  ],
  [unit({ type: 'fighter', keywords: ['smokescreen'] }), 'cannot have smokescreen'],
  [unit({ keywords: ['smokescreen', 'guard'] }), 'cannot have smokescreen'],
  [unit({ keywords: ['heavyArmor1', 'heavyArmor2'] }), 'heavyArmor is here twice'],
  [
    order({ effects: [{ effect: 'addCard', card: 'panzer-2' }] }),
    'card: No card has the id "panzer-2". Did you mean "panzer-i',
  ],
  [order({ effects: [{ effect: 'addUnit', card: 'trial' }] }), '"trial" is not a unit'],
])('a card that would not do what it says is refused (%#)', (card, message) => {
  expect(() => check(card)).toThrow(message);
});

test.each([
  unitWith({ trigger: 'isAttacked', effects: [{ effect: 'cancel' }] }),
  unitWith({ trigger: 'destroyed', target: { subject: true }, effects: pin }),
  unitWith({ trigger: 'destroyed', effects: [{ effect: 'addUnit', card: 'trial' }, kredit] }),
  countermeasure({ trigger: 'attacks', effects: [{ ...kredit, player: 'enemy' }] }),
  order({ target: { kind: 'any', pick: 'choice' }, effects: [{ effect: 'destroy' }, ...hit] }),
])('an unusual card that works is accepted (%#)', (card) => {
  expect(check(card)).toEqual(card);
});

test('any value at all is accepted or gets a one-line UsageError', () => {
  const fields = fc.constantFrom('id', 'name', 'type', 'cost', 'keywords', 'abilities');
  const mangled = fc
    .tuple(anyCard, fields, fc.anything())
    .map(([card, key, value]) => ({ ...card, [key]: value }));
  const property = fc.property(fc.oneof(fc.anything(), mangled), (card) => {
    let message = 'accepted';
    try {
      check(card);
    } catch (error) {
      message = error instanceof UsageError ? error.message : '';
    }
    expect(message).toMatch(/^\P{Cc}+$/u);
  });
  fc.assert(property, { ...FUZZ, numRuns: 5 * FUZZ.numRuns });
});

test('accepted cards play to the end', () => {
  const cards = fc.sample(anyCard, { seed: 2, numRuns: 2000 }).filter(isAccepted);
  expect(cards.length).toBeGreaterThan(100);
  const own = cards.map((card, index) => ({ ...card, id: `c${index}`, name: `C${index}` }));
  const game = createGame('kards', { cards: [unit(), ...own], decks: 'random' });
  for (let seed = 0; seed < 100; seed++) {
    game.reset(seed);
    game.playout(seed);
    expect(game.over).toBe(true);
  }
});

describe('a list of cards', () => {
  test('may not repeat an id, or a name however it is typed', () => {
    expect(() => withCards(unit(), unit({ name: 'Other' }))).toThrow('An earlier card has this id');
    expect(() => withCards(unit({ name: 'PANZER  ii' }))).toThrow(/Card "trial", name: .* "panzer-ii"/);
  });

  test('replaces a starter card in its place, so that the deal stays', () => {
    const panzer = STARTER_CARDS.find(({ id }) => id === 'panzer-ii');
    const [plain, changed] = [createGame('kards'), withCards({ ...panzer, attack: 9 })];
    const hands = (game) =>
      [1, 2, 3, 4, 5].map((seed) => (game.reset(seed), game.view(0).own.hand.map(({ card }) => card.id)));
    expect(hands(changed)).toEqual(hands(plain));
    expect(changed.ruleset.table.card('panzer-ii').attack).toBe(9);
  });

  test('may not turn a unit that a starter card adds into an order', () => {
    expect(() => withCards({ ...order({ effects: draw }), id: 'fresh-recruits' })).toThrow(
      '"fresh-recruits" is not a unit',
    );
  });

  test('is copied, and nothing that a game hands out can change a card', () => {
    const card = unitWith({ trigger: 'deployed', effects: [{ effect: 'draw' }] });
    const game = createGame('kards', { cards: [card], decks: { trial: 9 }, deckRules: false });
    card.abilities[0].effects[0].effect = 'discard';
    const held = game.view(0).own.hand[0].card;
    expect(held.abilities[0].effects).toEqual(draw);
    expect(() => held.abilities[0].effects.pop()).toThrow(TypeError);
    expect(() => game.ruleset.options.cards.pop()).toThrow(TypeError);
    expect(() => (createGame('kards').view(0).own.hand[0].card.cost = 0)).toThrow(TypeError);
  });

  test('is refused if it is a path, or too long', () => {
    expect(() => createGame('kards', { cards: ['cards.yaml'] })).toThrow('readCards');
    expect(() => createGame('kards', { cards: Array(20_001).fill(unit()) })).toThrow('at most 20000');
  });

  test('is compiled once for all games that have none of their own', () => {
    expect(createGame('kards', { decks: 'japan' }).ruleset.table).toBe(createGame('kards').ruleset.table);
  });
});
