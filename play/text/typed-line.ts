import { quote, UsageError } from '../../env/core/checks.js';

/** A longer line is no command, and is not searched for one. */
export const MAX_COMMAND_LENGTH = 1000;

/** A typed line as lower-case words. Full-width letters, digits and spaces read as the usual ones. */
export function wordsOf(text: string): string[] {
  if (typeof text !== 'string') throw new UsageError(`A command is a line of text, not ${quote(text)}.`);
  if (text.length > MAX_COMMAND_LENGTH) return [];
  return text.normalize('NFKC').toLowerCase().match(/\S+/g) ?? [];
}

/** The key whose list of synonyms contains `word`. */
export function lookUp<Meaning extends string>(
  synonyms: Readonly<Record<Meaning, readonly string[]>>,
  word: string,
): Meaning | undefined {
  return (Object.keys(synonyms) as Meaning[]).find((meaning) => synonyms[meaning].includes(word));
}

/** The commands that both games have. */
export const SHARED_COMMANDS = {
  moves: ['moves', 'legal', '行动', '可选'],
  log: ['log', '记录', '日志'],
  save: ['save', '保存', '存档'],
  quit: ['quit', 'exit', '退出'],
} as const;

/** Null unless the line is a `save`. Its path stays as it was typed, less any quotes around it. */
export function parseSave(line: string): { path?: string } | null {
  if (lookUp(SHARED_COMMANDS, wordsOf(line)[0]) !== 'save') return null;
  const path = line
    .trim()
    .replace(/^\S+\s*/, '')
    .replace(/^["'“](.*)["'”]$/, '$1');
  return path === '' ? {} : { path };
}
