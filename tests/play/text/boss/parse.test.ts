import { expect, test } from 'vitest';
import { CardType, parseBattleCommand } from '../../../../play/index.js';

test.each([
  ['follow 2 good', 2, CardType.GOOD],
  ['跟牌 3 恶', 3, CardType.EVIL],
  ['跟 1 中立', 1, CardType.NEUTRAL],
  ['跟 1 neutral', 1, 'neutral'],
  ['  FOLLOW \t 3   Evil\r', 3, 'evil'],
  ['跟　２　善', 2, 'good'],
  ['ｆｏｌｌｏｗ １ ＧＯＯＤ', 1, 'good'],
  ['\uFEFFfollow 1 good', 1, 'good'],
])('%j is a follow', (text, numCards, claim) => {
  expect(parseBattleCommand(text)).toEqual({ action: 'follow', numCards, claim });
});

test.each(['challenge', ' Challenge ', '质疑', '疑'])('%j is a challenge', (text) => {
  expect(parseBattleCommand(text)).toEqual({ action: 'challenge' });
});

test.each(['fold', 'FOLD', '不跟', '弃'])('%j is a fold', (text) => {
  expect(parseBattleCommand(text)).toEqual({ action: 'fold' });
});

test.each([
  ...[
    'follow 0 good',
    'follow 4 good',
    'follow -1 good',
    'follow 1.5 good',
    'follow 0x2 good',
    'follow 2x good',
  ],
  ...['follow 2 purple', 'follow 2 constructor', 'follow good 2'],
  ...['follow', 'follow 2', 'follow good', 'follow 2 good now', 'challenge now', '弃 1'],
  ...['', '  ', 'hint', 'quit', '__proto__'],
])('%j is no move', (text) => {
  expect(parseBattleCommand(text)).toBeNull();
});
