import { quote, UsageError } from '../../core/checks.js';
import { hashText, scramble } from '../../core/random.js';
import type { Card } from '../cards/card.js';
import type { CardDefinition } from '../cards/definition.js';
import type { CardTable } from '../cards/table.js';

/** A card's id, or its whole definition. */
export type CardInput = string | CardDefinition;

/** A hand keeps a card's index in 16 bits. */
const MOST_CARDS = 0xffff;

/** The cards of one battle: its options', and the definitions that have been handed to it since. */
export class CardShelf {
  readonly table: CardTable;
  /** One for the options' cards, then one more for each definition kept. */
  readonly fingerprints: number[];
  /** Definitions as they were handed in, since a caller may change one and hand it in again. */
  private readonly texts: WeakMap<CardDefinition, string> = new WeakMap();

  constructor(table: CardTable, fingerprint: number) {
    this.table = table.fork();
    this.fingerprints = [fingerprint];
  }

  /** The compiled card. A new definition is not the battle's until `keep`, so a refusal leaves no trace. */
  read(input: CardInput): Card {
    if (typeof input === 'string') return this.table.card(input);
    if (typeof input !== 'object' || input === null) {
      throw new UsageError(`A card is an id or a definition, not ${quote(input)}.`);
    }
    const known = this.table.find(input.id);
    if (known?.definition === input) return known;
    const text = JSON.stringify(input);
    if (known !== undefined && this.texts.get(known.definition) === text) return known;

    if (this.table.cards.length > MOST_CARDS) {
      throw new UsageError(`A battle holds ${MOST_CARDS} definitions at most. Start a new one.`);
    }
    const definition = structuredClone(input);
    this.texts.set(definition, text);
    return this.table.fork().add(definition);
  }

  keep(card: Card): Card {
    if (this.table.cards[card.index] === card) return card;
    const { fingerprints } = this;
    fingerprints.push(
      scramble(fingerprints[fingerprints.length - 1], hashText(JSON.stringify(card.definition))),
    );
    return this.table.add(card.definition);
  }
}
