import { expect, test } from 'vitest';
import { createGame } from '../../../../env/games.js';
import { cardText } from '../../../../env/kards/language/text/card-text.js';
import { countermeasure, draw, order, pin, unit } from './samples.js';

const text = { en: () => 'zap' };
const zap = { on: 'unit', parameters: { volts: { type: 'integer', min: 1, max: 5 } }, apply() {}, text };
const keyword = { name: { en: 'Tough' }, text: { en: 'Hard to kill.' } };
const trigger = { moment: 'attack', of: 'any', text: { en: 'When {who} charges' } };
const start = (words, cards = []) => createGame('kards', { plugins: [{ name: 'mine', ...words }], cards });

test.each([
  [{ name: undefined }, 'The plug-in, name: This is missing.'],
  [{ effect: {} }, 'Plug-in "mine", effect: Unknown field. Did you mean "effects"?'],
  [{ effects: [zap] }, 'one field for each name'],
  [{ effects: { 'big zap': zap } }, 'This cannot be a name'],
  [{ effects: { zap: { ...zap, apply: 'code' } } }, 'effects.zap.apply: Give a function, not "code".'],
  [{ effects: { zap: { ...zap, on: 'units' } } }, 'Did you mean "unit"?'],
  [{ effects: { zap: { ...zap, parameters: { player: { type: 'boolean' } } } } }, 'This cannot be a name'],
  [
    { effects: { zap: { ...zap, parameters: { v: { type: 'integer', min: 1, max: 5, default: 9 } } } } },
    'v.default: Give a whole number from 1 to 5',
  ],
  [{ effects: { draw: zap } }, 'the effect "draw" exists'],
  [{ selectors: { near: { parameter: { type: 'number' }, matches() {}, text } } }, 'Unknown type "number"'],
  [{ triggers: { dawn: { ...trigger, moment: 'turnStart', of: 'self' } } }, "a player's moment"],
  [{ triggers: { charge: { ...trigger, text: { en: 'On a charge' } } } }, 'Put {who} in the text'],
  [{ keywords: { tough: { ...keyword, name: { en: '\u001b[2J' } } } }, 'no control characters'],
  [
    { keywords: { tough: { ...keyword, abilities: [{ trigger: 'atacks', effects: draw }] } } },
    'keyword "tough", abilities[0].trigger: Unknown trigger "atacks"',
  ],
  [
    { keywords: { tough: { ...keyword, abilities: [{ trigger: 'attacks', effects: pin }] } } },
    'pin needs a target',
  ],
])('a malformed plug-in is refused (%#)', (words, message) => {
  expect(() => start(words)).toThrow(message);
});

test('a plug-in may be given only once, and not as a path', () => {
  expect(() => createGame('kards', { plugins: [{ name: 'a' }, { name: 'a' }] })).toThrow('given twice');
  expect(() => createGame('kards', { plugins: ['mine.js'] })).toThrow('loadPlugin');
});

test("a plug-in's words are checked on cards like built-in ones", () => {
  const zapping = (volts) => [order({ target: {}, effects: [{ effect: 'zap', volts }] })];
  expect(() => start({ effects: { zap } }, zapping(6))).toThrow('volts: Give a whole number from 1 to 5');
  expect(() => start({ effects: { zap } }, zapping())).toThrow('volts: This is missing');
  expect(() => start({ keywords: { tough: keyword } }, [unit({ keywords: ['tuogh'] })])).toThrow(
    'Did you mean "tough"?',
  );
  const answer = [countermeasure({ trigger: 'charge', effects: draw })];
  expect(() => start({ triggers: { charge: { ...trigger, of: 'friendly' } } }, answer)).toThrow(
    "answers an enemy's action",
  );
  const { table } = start({ triggers: { charge: trigger } }, answer).ruleset;
  expect(cardText(answer[0], 'en', table)).toBe('When an enemy unit charges, draw a card.');
});

test('English stands in for missing Chinese', () => {
  const { table } = start({ keywords: { tough: keyword } }).ruleset;
  expect(cardText(unit({ keywords: ['tough'] }), 'zh', table)).toBe('Tough。');
});

test("a plug-in is copied, and the user's own object is left as it was", () => {
  const abilities = [{ trigger: 'attacks', effects: [{ effect: 'draw' }] }];
  const game = start({ keywords: { tough: { ...keyword, abilities } } });
  abilities[0].effects[0].effect = 'discard';
  expect(game.ruleset.options.plugins[0].keywords.tough.abilities[0].effects).toEqual(draw);
});

test('an aura may not give a keyword that has an aura, which would do nothing', () => {
  const aura = (effect) => ({ trigger: 'static', target: { side: 'friendly' }, effects: [effect] });
  const keywords = { rally: { ...keyword, abilities: [aura({ effect: 'modify', attack: 1 })] } };
  const giver = {
    ...{
      id: 'giver',
      name: 'Giver',
      nation: 'usa',
      type: 'tank',
      cost: 1,
      activationCost: 1,
      attack: 1,
      defense: 1,
    },
    abilities: [aura({ effect: 'grantKeyword', keyword: 'rally' })],
  };
  expect(() => start({ keywords }, [giver])).toThrow('An aura cannot give a keyword that has an aura');
});
