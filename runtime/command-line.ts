import { basename, relative } from 'node:path';
import { oneLine } from '../env/core/text/paint.js';

const quoteForShell = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** A command that works as printed, in the folder and the way in which this one was started. */
export function commandLine(...words: readonly string[]): string {
  const [, script] = process.argv;
  const isInstalled = basename(script) === 'kards-gym';
  const program = isInstalled ? ['npx', 'kards-gym'] : ['node', relative('.', script)];
  return oneLine([...program, ...words].map(quoteForShell).join(' '));
}
