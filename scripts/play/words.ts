import { quote, UsageError } from '../../env/core/checks.js';

/** A typed line as lower-case words. Full-width letters, digits and spaces read as the usual ones. */
export function wordsOf(text: string): string[] {
  if (typeof text !== 'string') throw new UsageError(`A command is a line of text, not ${quote(text)}.`);
  return text.normalize('NFKC').toLowerCase().match(/\S+/g) ?? [];
}

/** The meaning whose synonyms hold `word`. */
export function lookUp<Meaning extends string>(
  synonyms: Readonly<Record<Meaning, readonly string[]>>,
  word: string,
): Meaning | undefined {
  return (Object.keys(synonyms) as Meaning[]).find((meaning) => synonyms[meaning].includes(word));
}
