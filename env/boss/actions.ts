import type { ActionField } from '../core/layout.js';
import { CARD_TYPES, type CardType } from './cards.js';

/** The most cards in one follow. */
export const LONGEST_FOLLOW = 3;

/** Actions below these two are follows. */
export const CHALLENGE = 9;
export const FOLD = 10;
export const ACTION_COUNT = 11;

export const followAction = (claim: number, count: number): number => claim * LONGEST_FOLLOW + count - 1;

export const claimOf = (follow: number): number => (follow / LONGEST_FOLLOW) | 0;

export const countIn = (follow: number): number =>
  (follow + 1 - Math.imul(claimOf(follow), LONGEST_FOLLOW)) | 0;

/** An action as an object. */
export type BattleCommand =
  { action: 'follow'; numCards: number; claim: CardType } | { action: 'challenge' } | { action: 'fold' };

export function commandFor(action: number): BattleCommand {
  if (action === CHALLENGE) return { action: 'challenge' };
  if (action === FOLD) return { action: 'fold' };
  return { action: 'follow', numCards: countIn(action), claim: CARD_TYPES[claimOf(action)] };
}

/** A command's action number, or undefined if the command is malformed. */
export function actionFor(command: BattleCommand): number | undefined {
  if (command?.action === 'challenge') return CHALLENGE;
  if (command?.action === 'fold') return FOLD;
  if (command?.action !== 'follow' || !CARD_TYPES.includes(command.claim)) return undefined;
  const { claim, numCards } = command;
  const isCount = Number.isInteger(numCards) && numCards >= 1 && numCards <= LONGEST_FOLLOW;
  return isCount ? followAction(CARD_TYPES.indexOf(claim), numCards) : undefined;
}

export const ACTIONS: readonly ActionField[] = Array.from({ length: ACTION_COUNT }, (_, action) => {
  const command = commandFor(action);
  if (command.action !== 'follow') return { name: command.action, kind: command.action };
  const kind = `follow ${command.numCards}`;
  return { name: `${kind} ${command.claim}`, kind, source: claimOf(action) };
});
