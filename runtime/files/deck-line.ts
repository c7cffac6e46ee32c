import { quote, UsageError } from '../../env/core/checks.js';
import type { CardDefinition } from '../../env/kards/cards/definition.js';
import { MAX_NAME_LENGTH } from '../../env/kards/cards/limits.js';
import type { CardNames } from '../../env/kards/language/checks/names.js';

/** One line of a deck list, as people type it. A name may begin or end with digits, so each line is tried in every form. */

const BARE_NAME = /^(?<name>.+)$/;
const FORMS = [
  BARE_NAME,
  // The game's export has the cost after the count.
  /^(?<count>\d+) ?[x×]? ?\(\d+k\) ?(?<name>.+)$/i,
  /^(?<count>\d+) ?[x×*张個个] ?(?<name>.+)$/i,
  /^(?<count>\d+)(?: |(?=\p{Script=Han}))(?<name>.+)$/u,
  /^(?<name>.+?) ?[x×*] ?(?<count>\d+)$/i,
];
/** Tried only if no other form fits, since "Tank 2" is more likely a name. */
const LOOSE_FORMS = [
  /^(?<count>\d+) ?[,;:] ?(?<name>.+)$/,
  /^[x×](?<count>\d+) (?<name>.+)$/i,
  /^(?<name>.+?) ?: ?["']?(?<count>\d+)(?:\.0+)?["']?$/,
  /^(?<name>.+?)(?: ?[,;:] ?| )(?<count>\d+)[x×张]?$/i,
  /^(?<name>.+?) ?\([x×]?(?<count>\d+)\)$/i,
];
const COMMENT = /#|\/\//g;
const MAX_LINE_LENGTH = 2 * MAX_NAME_LENGTH;

export interface CardCount {
  card: CardDefinition;
  count: number;
}

function readAs(forms: readonly RegExp[], entry: string, names: CardNames): CardCount[] {
  return forms.flatMap((form) => {
    const { name, count = 1 } = form.exec(entry)?.groups ?? {};
    const card = name === undefined ? undefined : names.find(name);
    return card === undefined ? [] : [{ card, count: Number(count) }];
  });
}

function readEntry(entry: string, names: CardNames): CardCount | undefined {
  const strict = readAs(FORMS, entry, names);
  const [first, ...others] = strict.length > 0 ? strict : readAs(LOOSE_FORMS, entry, names);
  const rival = others.find(({ card, count }) => card !== first.card || count !== first.count);
  if (rival === undefined) return first;
  const [one, other] = [first, rival].map(({ card, count }) => quote(`${count}x ${card.id}`));
  throw new UsageError(`${quote(entry)} could mean ${one} or ${other}. Write one of those.`);
}

/** The line in plain characters and single spaces, without a list's bullet. */
export const tidyLine = (typed: string): string =>
  typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^[-*•] /, '')
    .slice(0, MAX_LINE_LENGTH);

export const withoutComment = (line: string): string => line.split(COMMENT, 1)[0].trim();

/** The card on a tidy line, if it has one. */
export function readCardLine(line: string, names: CardNames): CardCount | undefined {
  // A name may hold a comment's sign, so each place where the comment could start is tried, from the last.
  const ends = [...Array.from(line.matchAll(COMMENT), ({ index }) => index), line.length];
  for (const end of ends.toReversed()) {
    const found = readEntry(line.slice(0, end).replace(/[ ,;]+$/, ''), names);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** For a line that names no known card: the name beside its count, or nothing if it has no count. */
export function nameBesideCount(line: string): string | undefined {
  const readings = [...FORMS, ...LOOSE_FORMS].map((form) => form.exec(line)?.groups);
  // A larger number is more likely a year in a title.
  return readings.find((groups) => Number(groups?.count) < 100)?.name;
}
