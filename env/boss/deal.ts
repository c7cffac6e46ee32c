import { Header } from '../core/header.js';
import { nextBelow } from '../core/random.js';
import { type Cards, cardsOf, countOf, makeCards, NO_CARDS, ONE_OF_EACH, total } from './cards.js';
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
  const size = total(deck);
  let rest = deck;
  for (let drawn = 0; drawn < count; drawn++) {
    const card = nextBelow(state, Header.Chance, size - drawn);
    const good = countOf(rest, 0);
    rest -= cardsOf(+(card >= good) + +(card >= good + countOf(rest, 1)), 1);
  }
  return deck - rest;
}
