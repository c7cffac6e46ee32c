import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import type { BenchCase } from '../case.js';

/** The least that each command can be asked to do. `play` shows its first screen and meets the end of input. */
const COMMANDS: Readonly<Record<string, string>> = {
  help: '--help',
  'play-boss': 'play boss',
  'play-kards': 'play kards',
  'arena-kards': 'arena kards random random --games 2',
  'arena-boss': 'arena boss random random --games 2',
  bench: 'bench --list',
};

export function startUpCases(): BenchCase[] {
  const cli = createRequire(import.meta.url).resolve('#dist/cli.js');
  return [
    nodeCase('node-alone', ['--eval', '']),
    ...Object.entries(COMMANDS).map(([name, line]) => nodeCase(name, [cli, ...line.split(' ')])),
  ];
}

function nodeCase(name: string, args: readonly string[]): BenchCase {
  return {
    name: `start-up/${name}`,
    unit: 'run',
    wallClock: true,
    prepare: () => () => {
      execFileSync(process.execPath, args, { input: '', stdio: 'pipe' });
      return 1;
    },
  };
}
