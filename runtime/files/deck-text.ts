import { quote, UsageError } from '../../env/core/checks.js';
import type { CardDefinition } from '../../env/kards/cards/definition.js';
import { MAX_NAME_LENGTH } from '../../env/kards/cards/limits.js';
import type { CardNames } from '../../env/kards/language/checks/names.js';
import { FieldError } from '../../env/kards/language/checks/field-error.js';
import { MAX_DECK_CARDS } from '../../env/kards/state/limits.js';
import { addCopies } from '../../env/kards/decks/deck-options.js';
import { checkDeck, type Copies } from '../../env/kards/decks/deck-rules.js';

/** Deck lists as people type them. A name may begin or end with digits, so each line is tried in every form. */

const BARE_NAME = /^(?<name>.+)$/;
const FORMS = [
  BARE_NAME,
  /^(?<count>\d+) ?[x×*张個个] ?(?<name>.+)$/i,
  /^(?<count>\d+)(?: |(?=\p{Script=Han}))(?<name>.+)$/u,
  /^(?<name>.+?) ?[x×*] ?(?<count>\d+)$/i,
];
/** Tried only if no other form fits, since "Tank 2" is more likely a name. */
const LOOSE_FORMS = [
  /^(?<count>\d+) ?[,;:] ?(?<name>.+)$/,
  /^[x×](?<count>\d+) (?<name>.+)$/i,
  /^(?<name>.+?)(?: ?[,;:] ?| )(?<count>\d+)[x×张]?$/i,
  /^(?<name>.+?) ?\([x×]?(?<count>\d+)\)$/i,
];
const COMMENT = /#|\/\//g;
const LONGEST_ENTRY = 2 * MAX_NAME_LENGTH;

interface Reading {
  card: CardDefinition;
  count: number;
}

function readAs(forms: readonly RegExp[], entry: string, names: CardNames): Reading[] {
  return forms.flatMap((form) => {
    const { name, count = 1 } = form.exec(entry)?.groups ?? {};
    const card = name === undefined ? undefined : names.find(name);
    return card === undefined ? [] : [{ card, count: Number(count) }];
  });
}

function readEntry(entry: string, names: CardNames): Reading | undefined {
  const strict = readAs(FORMS, entry, names);
  const [first, ...others] = strict.length > 0 ? strict : readAs(LOOSE_FORMS, entry, names);
  const rival = others.find(({ card, count }) => card !== first.card || count !== first.count);
  if (rival === undefined) return first;
  const [one, other] = [first, rival].map(({ card, count }) => quote(`${count}x ${card.id}`));
  throw new UsageError(`${quote(entry)} could mean ${one} or ${other}. Write one of those.`);
}

/** The part of an entry that was most likely meant as the name. */
function guessName(entry: string): string {
  const [, ...counted] = FORMS;
  return counted.map((form) => form.exec(entry)?.groups?.name).find((name) => name !== undefined) ?? entry;
}

/** Nothing, for a blank line or a comment. */
function readLine(typed: string, names: CardNames): Reading | undefined {
  const tidy = typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
  const line = tidy.replace(/^[-*•] /, '').slice(0, LONGEST_ENTRY);
  // A name may hold a comment's sign, so each place where the comment could start is tried, from the last.
  const ends = [...Array.from(line.matchAll(COMMENT), ({ index }) => index), line.length];
  if (ends[0] === 0) return undefined;
  for (const end of ends.toReversed()) {
    const reading = readEntry(line.slice(0, end).replace(/[ ,;]+$/, ''), names);
    if (reading === undefined) continue;
    if (reading.count <= MAX_DECK_CARDS) return reading;
    throw new UsageError(`A deck has at most ${MAX_DECK_CARDS} cards. Lower the count in ${quote(line)}.`);
  }
  const entry = line.slice(0, ends[0]).trim();
  throw new UsageError(
    `${names.explainUnknown(guessName(entry))} A line is a card, as in "4 Name", or a # comment. Your own cards need --cards (the cards option).`,
  );
}

/** `source` is the file's name, for messages. */
export function parseDeckText(text: string, source: string, names: CardNames, deckRules: boolean): Copies {
  const copies = new Map<CardDefinition, number>();
  const lastLines = new Map<unknown, number>();
  let lineNumber: number | undefined = 0;
  try {
    for (const line of text.split(/\r\n|[\n\r\u2028\u2029]/)) {
      lineNumber++;
      const reading = readLine(line, names);
      if (reading === undefined) continue;
      addCopies(copies, reading.card, reading.count);
      lastLines.set(reading.card.id, lineNumber);
    }
    checkDeck(copies, deckRules);
    return copies;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    if (error instanceof FieldError) lineNumber = lastLines.get(error.path[0]);
    throw new UsageError(
      `${source}${lineNumber === undefined ? '' : `, line ${lineNumber}`}: ${error.message}`,
    );
  }
}
