import { requireOneOf, UsageError } from '../../env/core/checks.js';
import { ALL_NATIONS, type MainNation, type Nation, NATIONS } from '../../env/kards/cards/definition.js';
import { countCopies, type DeckList } from '../../env/kards/decks/deck-options.js';
import {
  canBeAllied,
  copyLimit,
  countsAs,
  DECK_SIZE,
  MAX_ALLIED_CARDS,
} from '../../env/kards/decks/deck-rules.js';
import type { KardsGame } from '../../env/kards/game.js';
import { checkCardSet } from '../../env/kards/language/checks/card-set.js';
import { within } from '../../env/kards/language/checks/field-error.js';
import type { OrderedDeck } from './ordered-deck.js';

export interface PoolOptions {
  /** The copies that decks may use, by id or name. The default is every loaded card. */
  owned?: DeckList;
  nation?: MainNation;
  ally?: Nation;
}

/** Copies of one card leave a deck, and as many of another take their places. */
export interface CardSwap {
  readonly remove: number;
  readonly add: number;
  readonly copies: number;
}

/** A main nation and an ally. */
interface Alliance {
  readonly nation: number;
  /** For each card that a deck of the two may hold, whether it counts as the ally's. */
  readonly isAllied: ReadonlyMap<number, boolean>;
}

type Values = ArrayLike<number>;

const copiesIn = (cards: readonly number[], card: number): number =>
  cards.filter((held) => held === card).length;

export function applySwap({ nation, cards }: OrderedDeck, { remove, add, copies }: CardSwap): OrderedDeck {
  let left = copies;
  return { nation, cards: cards.map((card) => (card === remove && left-- > 0 ? add : card)) };
}

/** The legal decks that some cards allow, and the best of them for given values of those cards. */
export class CardPool {
  /** Those that some deck can hold. */
  readonly cards: readonly number[];
  private readonly limits: Map<number, number> = new Map();
  private readonly alliances: readonly Alliance[];

  /** The cards of `start` count as owned, and only decks of its nations are in the pool. */
  constructor(
    { ruleset: { table, options } }: KardsGame,
    { owned, nation, ally }: PoolOptions,
    start?: OrderedDeck,
  ) {
    if (nation !== undefined) requireOneOf('nation', nation, NATIONS);
    if (ally !== undefined) requireOneOf('ally', ally, ALL_NATIONS);
    if (ally !== undefined && ally === nation)
      throw new UsageError(`ally must differ from the main nation, ${nation}.`);
    if (owned !== undefined && (typeof owned !== 'object' || owned === null))
      throw new UsageError('owned must be a list of cards, or an object with the copies of each.');
    const copies =
      owned &&
      within(
        () => 'owned',
        [],
        () => countCopies(owned, checkCardSet(options)),
      );
    const ownedById = copies && new Map(Array.from(copies, ([{ id }, held]) => [id, held]));
    for (const index of table.library) {
      const { definition } = table.cards[index];
      const held = ownedById === undefined ? Infinity : (ownedById.get(definition.id) ?? 0);
      const limit = Math.min(copyLimit(definition), Math.max(held, copiesIn(start?.cards ?? [], index)));
      if (limit > 0) this.limits.set(index, limit);
    }
    const allianceOf = (main: MainNation, second: Nation): Alliance => {
      const isAllied = new Map<number, boolean>();
      for (const index of this.limits.keys()) {
        const card = table.cards[index].definition;
        if (countsAs(card, main)) isAllied.set(index, false);
        else if (countsAs(card, second) && canBeAllied(card, second)) isAllied.set(index, true);
      }
      return { nation: NATIONS.indexOf(main), isAllied };
    };
    if (
      ally !== undefined &&
      ![...this.limits.keys()].some((index) => countsAs(table.cards[index].definition, ally))
    )
      throw new UsageError(
        `No card of the ally ${ally} is ${owned ? 'owned' : 'loaded. Add the cards of the expansion'}.`,
      );
    const anyValues = new Float64Array(table.cards.length);
    this.alliances = NATIONS.filter((main) => main === (nation ?? main))
      .flatMap((main) =>
        ALL_NATIONS.filter((second) => second !== main && second === (ally ?? second)).map((second) =>
          allianceOf(main, second),
        ),
      )
      .filter(
        (alliance) =>
          this.fill(alliance, anyValues).length === DECK_SIZE && (!start || this.allows(alliance, start)),
      );
    this.cards = [...new Set(this.alliances.flatMap(({ isAllied }) => [...isAllied.keys()]))];
  }

  get isEmpty(): boolean {
    return this.alliances.length === 0;
  }

  /** Whether it has all the copies that a deck needs. */
  hasCardsOf({ cards }: OrderedDeck): boolean {
    return cards.every((card) => copiesIn(cards, card) <= (this.limits.get(card) ?? 0));
  }

  bestDeck(values: Values): OrderedDeck {
    const decks = this.alliances.map((alliance) => ({
      nation: alliance.nation,
      cards: this.fill(alliance, values),
    }));
    const totals = decks.map(({ cards }) => cards.reduce((total, card) => total + values[card], 0));
    return decks[totals.indexOf(Math.max(...totals))];
  }

  /** Up to `count` swaps, each the best legal one after those before it. A card may be valued higher when it is to leave. */
  bestSwaps(
    deck: OrderedDeck,
    count: number,
    addValues: Values,
    removeValues: Values = addValues,
  ): CardSwap[] {
    const swap = count === 0 ? undefined : this.bestSwap(deck, addValues, removeValues);
    return swap ? [swap, ...this.bestSwaps(applySwap(deck, swap), count - 1, addValues, removeValues)] : [];
  }

  private bestSwap(deck: OrderedDeck, addValues: Values, removeValues: Values): CardSwap | undefined {
    const held = new Map<number, number>();
    for (const card of deck.cards) held.set(card, (held.get(card) ?? 0) + 1);
    let [found, mostGain]: [CardSwap | undefined, number] = [undefined, 0];
    for (const { isAllied } of this.alliances.filter((alliance) => this.allows(alliance, deck))) {
      const alliedRoom = MAX_ALLIED_CARDS - deck.cards.filter((card) => isAllied.get(card)).length;
      for (const [add, isAddAllied] of isAllied) {
        const room = this.limits.get(add)! - (held.get(add) ?? 0);
        for (const [remove, count] of room > 0 ? held : []) {
          if (remove === add || addValues[add] <= removeValues[remove]) continue;
          const copies = Math.min(count, room, isAddAllied && !isAllied.get(remove) ? alliedRoom : Infinity);
          const gain = copies * (addValues[add] - removeValues[remove]);
          if (gain > mostGain) [found, mostGain] = [{ remove, add, copies }, gain];
        }
      }
    }
    return found;
  }

  private allows({ nation, isAllied }: Alliance, deck: OrderedDeck): boolean {
    return (
      nation === deck.nation &&
      deck.cards.every((card) => isAllied.has(card)) &&
      deck.cards.filter((card) => isAllied.get(card)).length <= MAX_ALLIED_CARDS
    );
  }

  /** Takes the best cards first. The rules only cap numbers of cards, so no other order gives more value. */
  private fill({ isAllied }: Alliance, values: Values): number[] {
    const cards: number[] = [];
    let alliedRoom = MAX_ALLIED_CARDS;
    for (const card of [...isAllied.keys()].sort((one, other) => values[other] - values[one])) {
      const copies = Math.min(
        this.limits.get(card)!,
        DECK_SIZE - cards.length,
        isAllied.get(card) ? alliedRoom : Infinity,
      );
      for (let copy = 0; copy < copies; copy++) cards.push(card);
      if (isAllied.get(card)) alliedRoom -= copies;
      if (cards.length === DECK_SIZE) break;
    }
    return cards;
  }
}
