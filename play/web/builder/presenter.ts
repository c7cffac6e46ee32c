import { joinSentences, type Language, type Localized } from '../../../env/core/text/language.js';
import type { CardDefinition } from '../../../env/kards/cards/definition.js';
import { EXPANSION_CARDS } from '../../../env/kards/cards/expansion/expansion.js';
import {
  alliancesOf,
  type Copies,
  copyLimit,
  countByNation,
  countOf,
  DECK_SIZE,
  withCopies,
} from '../../../env/kards/decks/deck-rules.js';
import { Renderer } from '../../../env/kards/display/renderer.js';
import type { CardSet } from '../../../env/kards/language/checks/card-set.js';
import { cardName, NATION_NAMES, RARITY_NAMES, TYPE_NAMES } from '../../../env/kards/language/text/terms.js';
import type { Swap } from '../../../evaluation/decks/improve.js';
import { CardPresenter } from '../presenters/kards-cards.js';
import type { Advice, Catalog, Draft } from '../protocol/builder.js';
import type { Choice } from '../protocol/scenes.js';
import { BUILDER_WORDS } from './words.js';

export interface FoundSwaps {
  /** Of the deck as it is. */
  readonly winRate: number | null;
  /** Those that are not yet made. */
  readonly swaps: readonly Swap[];
  readonly hadSwaps: boolean;
}

const points = (share: number): string => (100 * share).toFixed(1);

/** Puts the builder's cards, deck and advice into one language. */
export class BuilderPresenter {
  private readonly words: (typeof BUILDER_WORDS)[Language];
  private readonly cards: readonly CardDefinition[];

  constructor(
    private readonly set: CardSet,
    private readonly language: Language,
  ) {
    this.words = BUILDER_WORDS[language];
    this.cards = set.all.filter(({ token }) => !token).sort((one, other) => one.cost - other.cost);
  }

  catalog(hasExpansion: boolean): Catalog {
    const faces = new CardPresenter(new Renderer(this.set.table, this.language));
    const choices = (names: Readonly<Record<string, Localized>>): Choice[] =>
      Object.entries(names).map(([value, name]) => ({ value, label: name[this.language] }));
    const expansion = new Set(EXPANSION_CARDS);
    return {
      cards: this.cards.map((card) => ({ ...faces.card(card.id), isExpansion: expansion.has(card) })),
      nations: choices(NATION_NAMES),
      types: choices(TYPE_NAMES),
      rarities: choices(RARITY_NAMES),
      hasExpansion,
    };
  }

  draft(copies: Copies, canUndo: boolean): Draft {
    const { language } = this;
    const held = [...copies].sort(([one], [other]) => one.cost - other.cost);
    const alliances = alliancesOf(copies);
    const fits = (card: CardDefinition): boolean =>
      alliancesOf(withCopies(copies, card, 1), alliances).length > 0;
    // Whether a card fits depends only on these, and there may be thousands of cards.
    const kindOf = ({ nation, exile, rarity }: CardDefinition): string => `${nation} ${exile} ${rarity}`;
    const kinds = new Map(this.cards.map((card) => [kindOf(card), card]));
    const fitting = new Set([...kinds.values()].filter(fits).map(kindOf));
    return {
      copies: Object.fromEntries(held.map(([{ id }, count]) => [id, count])),
      size: countOf(copies),
      fullSize: DECK_SIZE,
      nations: countByNation(copies)
        .map(([nation, count]) => `${NATION_NAMES[nation][language]} ${count}`)
        .join(' + '),
      problem: this.problem(copies),
      barred: this.cards.filter((card) => !fitting.has(kindOf(card))).map(({ id }) => id),
      text: held.map(([card, count]) => `${count}x ${cardName(card, language)}\n`).join(''),
      canUndo,
    };
  }

  /** Why the deck is not legal, or null. */
  problem(copies: Copies): string | null {
    const { tooFew, tooMany } = this.words;
    const missing = DECK_SIZE - countOf(copies);
    return this.breach(copies) ?? (missing > 0 ? tooFew(missing) : missing < 0 ? tooMany(-missing) : null);
  }

  /** A rule that adding cards cannot mend, other than the deck's size. */
  breach(copies: Copies): string | null {
    const { words, language } = this;
    const [card] = [...copies].find(([each, held]) => held > copyLimit(each)) ?? [];
    if (card !== undefined) return words.tooManyCopies(cardName(card, language), copyLimit(card));
    return alliancesOf(copies).length === 0 ? words.nations : null;
  }

  advice({ winRate, swaps, hadSwaps }: FoundSwaps): Advice {
    const { words, language } = this;
    if (winRate === null) return { state: 'done', summary: words.unrated, swaps: [] };
    const notes = !hadSwaps ? [words.noSwaps] : swaps.length > 1 ? [words.gains] : [];
    const name = (id: string): string => cardName(this.set.table.card(id).definition, language);
    return {
      state: 'done',
      summary: joinSentences([words.rating(points(winRate)), ...notes], language),
      swaps: swaps.map(({ remove, add, copies, gain: { difference, interval } }) => ({
        remove: `${copies}× ${name(remove.id)}`,
        add: `${copies}× ${name(add.id)}`,
        gain: words.gain(
          `${difference! < 0 ? '' : '+'}${points(difference!)}`,
          points((interval[1] - interval[0]) / 2),
        ),
      })),
    };
  }
}
