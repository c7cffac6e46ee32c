import type { Language } from '../../env/core/text/language.js';

/** Whole commands that make sense now, in one language. */
export type Phrasebook = readonly string[];

/** A game takes commands in either language, and offers its own first. */
export const spokenLanguages = (own: Language): Language[] => [own, own === 'en' ? 'zh' : 'en'];

const fold = (text: string): string => text.normalize('NFKC').toLowerCase();

const verbOf = (phrase: string): string => phrase.replace(/(?<= ).*/, '');

/** What `line` may grow into: a verb first, and then a whole command. The first book with a match answers. */
export function complete(line: string, books: readonly Phrasebook[]): string[] {
  const typed = fold(line).trimStart().replace(/\s+/g, ' ');
  const matches = books.map((book) => book.filter((phrase) => fold(phrase).startsWith(typed)));
  const phrases = matches.find((found) => found.length > 0) ?? [];
  return [...new Set(typed.includes(' ') ? phrases : phrases.map(verbOf))];
}
