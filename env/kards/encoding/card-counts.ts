import { isSameList } from '../../core/json-data.js';
import { cardIndexOf } from '../state/hand.js';
import type { KardsState } from '../state/state.js';

/** Copies by card id. */
export type CardCounts = Record<string, number>;

/** How a view counts a whole deck. That is most of its work, which some callers can save. */
export type DeckCounter = (state: KardsState, cards: readonly number[]) => CardCounts;

export const cardIdOf = (state: KardsState, cell: number): string =>
  state.table.cards[cardIndexOf(cell)].definition.id;

/** Sorted first, since even the order of the keys would reveal the order of the cards. */
export function countCards(state: KardsState, cards: readonly number[]): CardCounts {
  const counts: CardCounts = {};
  const sorted = new Uint16Array(cards).sort();
  for (let first = 0, next = 1; first < sorted.length; next++) {
    if (sorted[next] === sorted[first]) continue;
    counts[cardIdOf(state, sorted[first])] = next - first;
    first = next;
  }
  return counts;
}

/** Two views have eight counts between them. */
const RECENT_COUNTS = 16;

/** For one game: gives the very same object for the same cards as lately. */
export function recentCounter(): DeckCounter {
  const recent: { cards: readonly number[]; counts: CardCounts }[] = [];
  return (state, cards) => {
    const at = recent.findLastIndex((entry) => isSameList(entry.cards, cards));
    const entry = at < 0 ? { cards, counts: countCards(state, cards) } : recent.splice(at, 1)[0];
    if (recent.push(entry) > RECENT_COUNTS) recent.shift();
    return entry.counts;
  };
}
