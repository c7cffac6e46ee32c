import { Header } from '../core/header.js';
import { nextBelow } from '../core/random.js';
import { type Cards, countOf, makeCards, NO_CARDS, ONE_OF_EACH, cardCount } from './cards.js';
import type { BossResetOptions, BossSettings, FixedHand } from './options.js';
import { startFight } from './rules.js';
import type { State } from './state.js';

const fixedCards = (hand: FixedHand | undefined): Cards => (hand ? makeCards(...hand) : NO_CARDS);

export function deal(state: State, settings: BossSettings, hands: BossResetOptions['hands']): void {
  const deck = settings.copies * ONE_OF_EACH;
  const fixedBoss = fixedCards(hands?.boss);
  const player = fixedCards(hands?.player) || draw(state, deck - fixedBoss, settings.handSize);
  const boss = fixedBoss || draw(state, deck - player, settings.handSize);
  startFight(state, settings, player, boss);
}

function draw(state: State, deck: Cards, count: number): Cards {
  const size = cardCount(deck);
  // The deck lies in order of type, and these are where the good and the evil cards end.
  let goodEnd = countOf(deck, 0);
  let evilEnd = goodEnd + countOf(deck, 1);
  for (let left = size; left > size - count; left--) {
    const card = nextBelow(state, Header.Chance, left);
    goodEnd -= +(card < goodEnd);
    evilEnd -= +(card < evilEnd);
  }
  return deck - makeCards(goodEnd, evilEnd - goodEnd, size - count - evilEnd);
}
