/** A typed line as lower-case words. Full-width letters, digits and spaces read as the usual ones. */
export const wordsOf = (text: string): string[] => text.normalize('NFKC').toLowerCase().match(/\S+/g) ?? [];

/** The meaning whose synonyms hold `word`. */
export function lookUp<Meaning extends string>(
  synonyms: Readonly<Record<Meaning, readonly string[]>>,
  word: string,
): Meaning | undefined {
  return (Object.keys(synonyms) as Meaning[]).find((meaning) => synonyms[meaning].includes(word));
}
