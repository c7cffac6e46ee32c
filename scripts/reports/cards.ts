import { existsSync } from 'node:fs';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Language, Localized } from '../../env/core/text/language.js';
import { plural } from '../../env/core/text/numbers.js';
import { oneLine } from '../../env/core/text/paint.js';
import { type CardSet, checkCardSet } from '../../env/kards/language/checks/card-set.js';
import { type CardDefinition, isUnitDefinition } from '../../env/kards/cards/definition.js';
import { cardFileJsonSchema } from '../../env/kards/language/checks/json-schema.js';
import { builtInCopies, countCopies, DECK_NAMES, resolveDecks } from '../../env/kards/decks/deck-options.js';
import { type Copies, countByNation, countOf } from '../../env/kards/decks/deck-rules.js';
import type { KardsOptions } from '../../env/kards/options.js';
import { cardText } from '../../env/kards/language/text/card-text.js';
import {
  cardName,
  keywordName,
  keywordReminder,
  mechanicReminders,
  NATION_NAMES,
  RARITY_NAMES,
  TYPE_NAMES,
} from '../../env/kards/language/text/terms.js';
import { formatTable } from '../cli/table.js';

/** What `kards-gym cards` prints. */

interface Deck {
  readonly name: string;
  readonly copies: Copies;
}

const ENGLISH = {
  head: ['Name', 'Id', 'Nation', 'Type', 'Rarity', 'Cost', 'Activation', 'Stats', 'Text'],
  copies: 'Copies',
  cost: (kredits: number): string => `Costs ${plural(kredits, 'kredit')}.`,
  stats: (attack: number, defense: number, kredits: number): string =>
    `${attack} attack, ${defense} defense. Each move or attack costs ${plural(kredits, 'kredit')}.`,
  deck: (name: string, size: number, nations: string): string =>
    `${name}: ${plural(size, 'card')}, ${nations}`,
  summary: (cards: number, decks: number, plugins: number): string =>
    `No mistakes in ${plural(cards, 'card')}, ${plural(decks, 'deck')} and ${plural(plugins, 'plug-in')}.`,
};

const WORDS: Localized<typeof ENGLISH> = {
  en: ENGLISH,
  zh: {
    head: ['名称', 'ID', '国家', '类型', '稀有度', '花费', '行动花费', '攻/防', '效果'],
    copies: '张数',
    cost: (kredits) => `花费${kredits}个指挥点。`,
    stats: (attack, defense, kredits) => `攻击力${attack}，防御力${defense}，行动花费${kredits}。`,
    deck: (name, size, nations) => `${name}：${size}张，${nations}`,
    summary: (cards, decks, plugins) => `${cards}张卡牌、${decks}套卡组和${plugins}个插件均无错误。`,
  },
};

export class CardListing {
  /** Those named, or else those in the decks, or else all. */
  readonly cards: readonly CardDefinition[];
  private readonly set: CardSet;
  private readonly decks: readonly Deck[];
  private readonly words: typeof ENGLISH;

  constructor(
    options: KardsOptions,
    private readonly names: readonly string[],
    private readonly language: Language,
  ) {
    this.set = checkCardSet(options);
    this.words = WORDS[language];
    this.decks = options.decks === undefined ? [] : this.listDecks(options);
    const inDecks = new Set(this.decks.flatMap(({ copies }) => [...copies.keys()]));
    this.cards = names.length > 0 ? this.findNamed() : inDecks.size > 0 ? [...inDecks] : this.set.all;
  }

  schema(): object {
    return cardFileJsonSchema(this.set.vocabulary);
  }

  summary(): string {
    const { cards, all, vocabulary } = this.set;
    return this.words.summary(cards.length || all.length, this.decks.length, vocabulary.plugins.length);
  }

  format(): string {
    if (this.names.length > 0) return this.cards.map((card) => this.formatCard(card)).join('\n\n');
    if (this.decks.length > 0) return this.decks.map((deck) => this.formatDeck(deck)).join('\n\n');
    return formatTable(
      this.words.head,
      this.cards.map((card) => this.cells(card)),
      Infinity,
    );
  }

  /** A random deck has no list, and leaves every card on show. */
  private listDecks({ decks, deckRules = true }: KardsOptions): Deck[] {
    const options = new Set(resolveDecks(decks, this.set, deckRules).map(({ option }) => option));
    return [...options].flatMap((option) => {
      if (option === 'random' || option === 'own-cards') return [];
      if (typeof option === 'string') return { name: option, copies: builtInCopies(option, this.set) };
      return { name: option.name, copies: countCopies(option.cards, this.set) };
    });
  }

  /** A name of several words needs no quotes. */
  private findNamed(): CardDefinition[] {
    const { names } = this.set;
    const whole = names.find(this.names.join(' '));
    if (whole !== undefined) return [whole];
    return this.names.map((name) => {
      const card = names.find(name);
      if (card !== undefined) return card;
      if (DECK_NAMES.some((deck) => deck === name.toLowerCase()))
        throw new UsageError(`${quote(name)} is a deck, not a card. Put --decks before it.`);
      if (existsSync(name))
        throw new UsageError(`${quote(name)} is a path, not a card. Put --cards or --decks before it.`);
      const isOneName = this.names.every((word) => names.find(word) === undefined);
      throw new UsageError(names.explainUnknown(isOneName ? this.names.join(' ') : name));
    });
  }

  private kind({ nation, type, rarity = 'standard' }: CardDefinition): string[] {
    return [NATION_NAMES[nation], TYPE_NAMES[type], RARITY_NAMES[rarity]].map((name) => name[this.language]);
  }

  private cells(card: CardDefinition): string[] {
    const stats = isUnitDefinition(card)
      ? [`${card.activationCost}`, `${card.attack}/${card.defense}`]
      : ['', ''];
    const text = cardText(card, this.language, this.set.table);
    return [cardName(card, this.language), card.id, ...this.kind(card), `${card.cost}`, ...stats, text];
  }

  /** All but the copies and names is a comment, so the listing is a deck file to start from. */
  private formatDeck({ name, copies }: Deck): string {
    const { words, language } = this;
    const nations = countByNation(copies).map(
      ([nation, count]) => `${NATION_NAMES[nation][language]} ${count}`,
    );
    const row = (count: string, [card, id, ...rest]: string[]): string[] => [count, card, `# ${id}`, ...rest];
    const rows = [...copies]
      .sort(([one], [other]) => one.cost - other.cost)
      .map(([card, held]) => row(`${held}x`, this.cells(card)));
    const table = formatTable(row(`# ${words.copies}`, words.head), rows, Infinity);
    return `# ${words.deck(name, countOf(copies), nations.join(' + '))}\n${table}`;
  }

  private formatCard(card: CardDefinition): string {
    const { words, language } = this;
    const { table } = this.set;
    const unit = isUnitDefinition(card) ? card : undefined;
    const text = cardText(card, language, table);
    const reminders = table.vocabulary.keywordNames
      .map((keyword) => [keywordName(keyword, language, table), keywordReminder(keyword, language, table)])
      .filter(([name]) => text.replace(/“.*?”/g, '').includes(name));
    const lines = [
      this.kind(card).join(' · '),
      words.cost(card.cost),
      unit === undefined ? '' : words.stats(unit.attack, unit.defense, unit.activationCost),
      text,
      ...reminders.map(([name, reminder]) => `(${name}: ${reminder})`),
      ...mechanicReminders(card, language).map(({ name, reminder }) => `(${name}: ${reminder})`),
    ];
    return [
      `${cardName(card, language)} [${card.id}]`,
      ...lines.filter(Boolean).map((line) => `  ${oneLine(line)}`),
    ].join('\n');
  }
}
