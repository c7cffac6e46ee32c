import type { Command } from 'commander';

/** Quoted text is the user's own, and a word that touches a dot, a slash or a dash is part of a path or a flag. */
export const QUOTE_OR_WORD = /"(?:[^"\\]|\\.)*"|(?<=^|[ (])[a-z]\w*(?=$|[ ,:)]|\.(?: |$))/g;

/** An option that is also an everyday word counts only as a sentence's subject, or as a thing to change. */
function namesOption(word: string, before: string, after: string): boolean {
  // Before a colon, it is being shown as code.
  if (/[A-Z]/.test(word)) return !after.startsWith(':');
  return before === '' ? after.startsWith(' must ') : /(\braise|\blower|\bleave|" has) $/i.test(before);
}

/** The library's messages name its options, as `handSize`. Someone at a command line needs `--hand-size`. */
export function withFlagNames(message: string, command: Command): string {
  const flags = new Map(command.options.map((option) => [option.attributeName(), option.long]));
  return message.replace(QUOTE_OR_WORD, (word: string, at: number) => {
    const flag = flags.get(word);
    return flag && namesOption(word, message.slice(0, at), message.slice(at + word.length)) ? flag : word;
  });
}
