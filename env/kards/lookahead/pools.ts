import { includes, packBytes } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { type Card, CardType, type CompiledCards, isUnit } from '../state/card.js';
import { CARD_INDEX_MASK, Pile, Side } from '../state/cells.js';
import { Keyword } from '../state/keywords.js';
import type { KardsState } from '../state/state.js';
import { sumSummaries } from '../encoding/features.js';

/** A card's values for `POOL`: 1 for each kind that it is of. */
function kindsOf(card: Card): number[] {
  const {
    unitDamage = 0,
    destroy = 0,
    reach = 0,
    hqDamage = 0,
  } = sumSummaries(card.abilities.map(({ summary }) => summary));
  const isRemoval = unitDamage + destroy > 0;
  const isRanged = [CardType.Artillery, CardType.Fighter, CardType.Bomber].includes(card.type);
  return [
    packBytes(
      +(isUnit(card) && card.cost <= 2),
      +(isUnit(card) && card.cost >= 5),
      +includes(card.keywords, Keyword.Guard),
      +includes(card.keywords, Keyword.Blitz),
    ),
    packBytes(+isRanged, +isRemoval, +(isRemoval && reach > 1), +(hqDamage > 0)),
  ];
}

/** Counts the kinds of card that are still to come. No count can pass a byte, so four are added at once. */
export class Pools {
  private readonly kinds: number[] = [];

  constructor(private readonly table: CompiledCards) {}

  /** For the player's deck, and then for the enemy's deck and hand together. */
  write(state: KardsState, player: Player, words: Int32Array, at: number): void {
    const { kinds, table } = this;
    const enemy = enemyOf(player);
    while (kinds.length < 2 * table.cards.length) kinds.push(...kindsOf(table.cards[kinds.length / 2]));
    this.add(state, player, Pile.Deck, state.side(player, Side.DeckSize), words, at);
    this.add(state, enemy, Pile.Deck, state.side(enemy, Side.DeckSize), words, at + 2);
    this.add(state, enemy, Pile.Hand, state.side(enemy, Side.HandSize), words, at + 2);
  }

  private add(
    state: KardsState,
    player: Player,
    pile: Pile,
    size: number,
    words: Int32Array,
    at: number,
  ): void {
    for (let index = 0; index < size; index++) {
      const card = state.inPile(player, pile, index) & CARD_INDEX_MASK;
      words[at] += this.kinds[2 * card];
      words[at + 1] += this.kinds[2 * card + 1];
    }
  }
}
