import { type BattleEngine } from '../../../../env/index.js';
import { chooseAction } from '../../../../env/kards/rules/actions.js';
import { cast, ENEMIES, FRIENDS } from '../board.js';

/** Short words for the tests of the card language, beyond those of `board.ts`. */

export const effect = (name, fields = {}) => ({ effect: name, ...fields });
export const aura = (target, ...effects) => ({ trigger: 'static', target, effects });
export const HAND = { ...FRIENDS, zone: 'hand' };
export const DECK = { ...FRIENDS, zone: 'deck' };
export const ENEMY_HAND = { ...ENEMIES, zone: 'hand' };

/** Answers a choice of a card or an option. */
export const answer = (battle: BattleEngine, index) => battle.game.apply(chooseAction(index));

export const viewOf = (battle: BattleEngine, player = 0) => battle.game.view(player);
export const hqs = (battle) => [viewOf(battle).own.hq, viewOf(battle).enemy.hq];
export const costs = (battle, player = 0) =>
  viewOf(battle, player).own.hand.map(({ card, cost }) => cost ?? card.cost);
export const cardsOn = (battle, line = 'support', player = 0) =>
  battle.line(line, player).flatMap(({ card }) => card ?? []);

/** What an amount comes to for the mover, read off their HQ. */
export function valueOf(battle, amount) {
  const hq = () => viewOf(battle, battle.activePlayer).own.hq;
  const before = hq();
  cast(battle, effect('gainHqDefense', { amount: { plus: [50, amount] } }));
  return hq() - before - 50;
}

export const countOf = (battle, selector) => valueOf(battle, { count: selector });
export const holds = (battle, condition) => valueOf(battle, { if: condition, then: 1 }) === 1;

/** Puts these cards on the mover's deck, the first on top. */
export function stackDeck(battle, ...cards) {
  for (const { id } of cards.toReversed()) cast(battle, effect('addCard', { card: id, to: 'deckTop' }));
}
