import { execFileSync } from 'node:child_process';
import { builtFile } from '../../runtime/built-file.js';
import { type BenchCase, scratchFolder } from '../case.js';

/** The least that each command can be asked to do. `play` shows its first screen and ends with its input. */
const COMMANDS: Readonly<Record<string, string>> = {
  help: '--help',
  'play-boss': 'play boss',
  'play-kards': 'play kards',
  'arena-boss': 'arena boss random random --games 2',
  'arena-kards': 'arena kards random random --games 2',
  'train-boss': 'train boss --steps 1',
  'train-kards': 'train kards --steps 1',
  cards: 'cards',
  bench: 'bench --list',
};

export function startUpCases(): BenchCase[] {
  const cli = builtFile('cli.js');
  return [
    nodeCase('node-alone', ['--eval', '0']),
    ...Object.entries(COMMANDS).map(([name, line]) => nodeCase(name, [cli, ...line.split(' ')])),
  ];
}

function nodeCase(name: string, args: readonly string[]): BenchCase {
  return {
    name,
    unit: 'run',
    wallClock: true,
    prepare() {
      const cwd = scratchFolder();
      return () => {
        execFileSync(process.execPath, args, { cwd, input: '', stdio: 'pipe' });
        return 1;
      };
    },
  };
}
