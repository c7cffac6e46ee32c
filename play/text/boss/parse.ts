import { actionFor, type BattleCommand } from '../../../env/boss/actions.js';
import { lookUp, wordsOf } from '../typed-line.js';

const VERBS = {
  follow: ['follow', '跟牌', '跟'],
  challenge: ['challenge', '质疑', '疑'],
  fold: ['fold', '不跟', '弃'],
} as const;

const TYPES = { good: ['good', '善'], evil: ['evil', '恶'], neutral: ['neutral', '中立'] } as const;

/** Whether a line begins as a move does, whatever comes after. */
export const beginsAsMove = (text: string): boolean => lookUp(VERBS, wordsOf(text)[0]) !== undefined;

/** The move that a line spells, or null if it spells none. */
export function parseBattleCommand(text: string): BattleCommand | null {
  const [verb, ...rest] = wordsOf(text);
  const action = lookUp(VERBS, verb);
  if (action === undefined) return null;
  if (action !== 'follow') return rest.length === 0 ? { action } : null;

  const claim = lookUp(TYPES, rest[1]);
  if (rest.length !== 2 || claim === undefined || !/^\d+$/.test(rest[0])) return null;
  const command = { action, numCards: Number(rest[0]), claim };
  return actionFor(command) === undefined ? null : command;
}
