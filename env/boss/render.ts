import { enemyOf } from '../core/header.js';
import { PHRASES } from './phrases.js';
import type { BossMove, BossView } from './view.js';

const SIDES = ['Player', 'Boss'] as const;
const MOVES_SHOWN = 6;

const listCards = PHRASES.en.cards;

function renderMove(move: BossMove): string {
  const side = SIDES[move.player];
  if (move.action === 'fold') return `${side} folds`;
  if (move.action === 'follow') {
    return `${side} claims ${move.numCards} ${move.claim}${move.cards ? ` (${listCards(move.cards)})` : ''}`;
  }
  const pile = move.pile ? ` (${listCards(move.pile)})` : '';
  return `${side} challenges: ${listCards(move.shown)} shown, ${SIDES[move.loser]} takes the pile${pile}`;
}

export function renderView(view: BossView): string {
  const { player, toMove, winner, claim } = view;
  const other = enemyOf(player);
  const standing = toMove === null ? `${SIDES[winner!]} wins` : `${SIDES[toMove]} to move`;
  return [
    `Round ${view.round} of ${view.roundLimit}: ${standing}`,
    `${SIDES[player]} (you): ${listCards(view.hand)}`,
    `${SIDES[other]}: ${view.handSizes[other]} in hand`,
    claim ? `Pile: ${view.pileSize}, last claim ${claim.numCards} ${claim.type}` : 'Pile: empty',
    ...view.moves.slice(-MOVES_SHOWN).map((move) => `  ${renderMove(move)}`),
  ].join('\n');
}
