import type { Language } from '../../../env/core/text/language.js';

/** The commands that are valid now, in one language. */
export type Completions = readonly string[];

/** A game takes commands in either language, and offers its own first. */
export const commandLanguages = (own: Language): Language[] => [own, own === 'en' ? 'zh' : 'en'];

const fold = (text: string): string => text.normalize('NFKC').toLowerCase();

const verbOf = (phrase: string): string => phrase.replace(/(?<= ).*/, '');

/** The completions of `line`: a verb first, and then a whole command. They come from the first list with a match. */
export function complete(line: string, lists: readonly Completions[]): string[] {
  const typed = fold(line).trimStart().replace(/\s+/g, ' ');
  const matches = lists.map((list) => list.filter((phrase) => fold(phrase).startsWith(typed)));
  const phrases = matches.find((found) => found.length > 0) ?? [];
  return [...new Set(typed.includes(' ') ? phrases : phrases.map(verbOf))];
}
