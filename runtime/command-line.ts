import { basename, relative } from 'node:path';
import { oneLine } from '../env/core/text/paint.js';

const quoteForUnix = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** Double quotes work in cmd.exe and PowerShell alike, but PowerShell expands `$name` and backticks in them. */
function quoteForWindows(word: string): string {
  if (/^[\w+:./-]+$/.test(word)) return word;
  // Only cmd.exe sets PROMPT.
  if (/`|\$[^\\/. ]/.test(word) && process.env.PROMPT === undefined) return `'${word.replaceAll("'", "''")}'`;
  return `"${word.replace(/(\\*)("|$)/g, '$1$1$2$2')}"`;
}

/** A command that works as printed, in the folder and the way in which this one was started. */
export function commandLine(...words: readonly string[]): string {
  const [, script] = process.argv;
  const isWindows = process.platform === 'win32';
  // npm installs the command as a link, but on Windows as a batch file that starts the script itself.
  const isInstalled = isWindows
    ? script.includes('\\node_modules\\kards-gym\\')
    : basename(script) === 'kards-gym';
  const program = isInstalled ? ['npx', 'kards-gym'] : ['node', relative('.', script)];
  return oneLine([...program, ...words].map(isWindows ? quoteForWindows : quoteForUnix).join(' '));
}
