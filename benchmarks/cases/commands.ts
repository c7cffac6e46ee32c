import { execFileSync } from 'node:child_process';
import { builtFile } from '../../runtime/built-file.js';
import { type BenchCase, scratchFolder } from '../case.js';

interface CommandCase {
  readonly unit: string;
  /** A small and a large input. */
  readonly sizes: readonly number[];
  /** A command that makes the input, untimed. */
  readonly before?: string;
  /** `run` counts the runs, so that each can write to a new folder. */
  line(size: number, run: number): string;
}

const COMMANDS: Readonly<Record<string, CommandCase>> = {
  collect: {
    unit: 'step',
    sizes: [1000, 50_000],
    line: (steps, run) => `collect kards greedy --decks starters --steps ${steps} --seed 0 --out data-${run}`,
  },
  analyze: {
    unit: 'sample',
    sizes: [8, 128],
    before: 'arena kards greedy greedy --games 2 --seed 0 --record games',
    line: (samples) => `analyze games/000001.replay.json --step 20 --samples ${samples}`,
  },
  deck: {
    unit: 'game',
    sizes: [1000, 5000],
    line: (games) => `deck build --nation germany --games ${games} --seed 0`,
  },
};

function runCommand(line: string, cwd: string): void {
  const args = [builtFile('cli.js'), ...line.split(' '), '--workers', '1'];
  execFileSync(process.execPath, args, { cwd, input: '', stdio: 'pipe' });
}

/** Commands that do a job of a given size, each as a whole process with one worker. */
export const COMMAND_CASES: readonly BenchCase[] = Object.entries(COMMANDS).flatMap(
  ([name, { unit, sizes, before, line }]) =>
    sizes.map((size) => ({
      name: `${name}-${size}`,
      unit,
      wallClock: true,
      prepare() {
        const cwd = scratchFolder();
        let runs = 0;
        if (before !== undefined) runCommand(before, cwd);
        return () => {
          runCommand(line(size, runs++), cwd);
          return size;
        };
      },
    })),
);
