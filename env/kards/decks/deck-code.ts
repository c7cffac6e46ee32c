import { quote } from '../../core/checks.js';
import type { CardDefinition } from '../cards/definition.js';
import { MAX_DECK_CARDS } from '../state/limits.js';
import { refuse } from '../language/checks/field-error.js';
import type { CardNames } from '../language/checks/names.js';
import { addCopies, type Copies } from './deck-rules.js';

/** The game's deck codes: `%%<main nation><ally>|<ids of single cards>;<of pairs>;<of threes>;<of fours>`. */

export type DeckCode = `%%${string}`;

const FORM = /^%%[1-9a][0-9a]?\|(?<groups>(?:[0-9A-Za-z]{2})*(?:;(?:[0-9A-Za-z]{2})*){3})$/;

export const isDeckCode = (text: unknown): text is DeckCode =>
  typeof text === 'string' && text.startsWith('%%');

/** The cards themselves decide the deck's nations, as in any other list. */
export function readDeckCode(code: DeckCode, names: CardNames): Copies {
  const groups = FORM.exec(code.trim())?.groups?.groups.split(';');
  if (groups === undefined) {
    const advice = 'Copy all of it, and put it in quotes on a command line.';
    refuse([], `${quote(code)} is not a whole deck code, such as "%%13|a1;b2;;c3d4". ${advice}`);
  }
  const copies = new Map<CardDefinition, number>();
  const missing = new Set<string>();
  groups.forEach((group, index) => {
    for (const importId of group.match(/../g) ?? []) {
      const card = names.findByImportId(importId);
      if (card === undefined) missing.add(importId);
      else addCopies(copies, card, index + 1);
    }
  });
  if (missing.size === 0) return copies;
  const ids = [...missing].slice(0, MAX_DECK_CARDS).join(', ');
  const advice = 'Load cards that have them, with --cards (the cards option).';
  refuse([], `This is a deck code, and no loaded card has these values of importId: ${ids}. ${advice}`);
}
