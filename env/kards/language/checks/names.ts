import { quote, suggest } from '../../../core/checks.js';
import { refuse } from './field-error.js';
import type { CardDefinition } from '../../cards/definition.js';
import { EXPANSION_CARDS } from '../../cards/expansion/expansion.js';

const NAME_FIELDS = ['id', 'name', 'chineseName'] as const;

/** What is left of a name without case, accents, width, spacing and dashes. Numbers stay apart: 2 5 is not 25. */
function keyOf(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f\p{Cf}'"‘’“”「」]/gu, '')
    .replace(/[\s\p{Pd}_.。·]+/gu, ' ')
    .replace(/(?<!\d) | (?!\d)/g, '');
}

/** Finds a card by its id, English name or Chinese name, however that is typed. */
export class CardNames {
  private readonly cardsByKey: Map<string, CardDefinition> = new Map();
  private readonly cardsByImportId: Map<string, CardDefinition> = new Map();

  /** Refuses a card that a deck could not tell from another. */
  add(card: CardDefinition): void {
    for (const field of NAME_FIELDS) {
      const name = card[field];
      if (name === undefined) continue;
      const key = keyOf(name);
      const other = this.cardsByKey.get(key) ?? card;
      if (other !== card) {
        refuse(
          [field],
          `${quote(name)} already names the card ${quote(other.id)}. Change it, or take that card's id to replace it.`,
        );
      }
      this.cardsByKey.set(key, card);
    }
    if (card.importId === undefined) return;
    const other = this.findByImportId(card.importId);
    if (other !== undefined)
      refuse(['importId'], `The card ${quote(other.id)} has this importId. Change one of them.`);
    this.cardsByImportId.set(card.importId, card);
  }

  find(name: string): CardDefinition | undefined {
    return this.cardsByKey.get(keyOf(name));
  }

  /** Here case matters. */
  findByImportId(importId: string): CardDefinition | undefined {
    return this.cardsByImportId.get(importId);
  }

  list(): string[] {
    const cards = [...new Set(this.cardsByKey.values())];
    return cards.flatMap((card) => [card.name, card.chineseName ?? card.name, card.id]);
  }

  explainUnknown(name: string): string {
    const isNamed = (card: CardDefinition): boolean =>
      NAME_FIELDS.some((field) => keyOf(card[field]!) === keyOf(name));
    if (EXPANSION_CARDS.some(isNamed))
      return `${quote(name)} is a card of the expansion. Add --cards expansion (cards: 'expansion').`;
    return `Unknown card ${quote(name)}. ${suggest(name, this.list())}`;
  }
}
