import { quote, UsageError } from '../../core/checks.js';
import { hashText, scramble } from '../../core/random.js';
import type { Card } from '../state/card.js';
import type { CardDefinition } from '../cards/definition.js';
import type { CardTable } from '../language/compiler/table.js';
import { checkCard } from '../language/checks/card.js';
import { CARD_INDEX_MASK } from '../state/cells.js';

/** A card's id, or its whole definition. */
export type CardInput = string | CardDefinition;

/** By content, since a caller may change a definition and hand it in again. It goes no deeper than `checked`. */
function isSameData(checked: unknown, given: unknown): boolean {
  if (checked === given) return true;
  if (typeof checked !== 'object' || typeof given !== 'object' || checked === null || given === null)
    return false;
  const fields = Object.entries(checked);
  return (
    Array.isArray(checked) === Array.isArray(given) &&
    fields.length === Object.keys(given).length &&
    fields.every(([name, value]) => isSameData(value, (given as Record<string, unknown>)[name]))
  );
}

/** The cards of one battle: its options', and the definitions that have been handed to it since. */
export class CardRegistry {
  readonly table: CardTable;
  /** One for the options' cards, then one more for each definition kept. */
  readonly fingerprints: number[];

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
    if (known !== undefined && isSameData(known.definition, input)) return known;
    if (this.table.cards.length > CARD_INDEX_MASK) {
      throw new UsageError(`A battle holds ${CARD_INDEX_MASK} definitions at most. Start a new one.`);
    }
    return this.table.compile(checkCard(input, this.table));
  }

  /** Cards to keep in this order. One may name another before it. */
  readAll(inputs: readonly CardInput[]): Card[] {
    const trial = new CardRegistry(this.table, 0);
    return Array.from(inputs, (input) => trial.keep(trial.read(input)));
  }

  keep(card: Card): Card {
    if (this.table.cards[card.index] === card) return card;
    const { fingerprints } = this;
    fingerprints.push(
      scramble(fingerprints[fingerprints.length - 1], hashText(JSON.stringify(card.definition))),
    );
    return this.table.add(card);
  }
}
