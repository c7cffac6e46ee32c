import { fork } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { setupOf } from '../agents/game-for-agents.js';
import { builtFile } from '../runtime/built-file.js';
import { type SerializedGame, serializeGame } from '../runtime/workers/serialized-game.js';
import { quote, suggest, UsageError } from '../env/core/checks.js';
import type { BenchCase, BenchSetup } from './case.js';
import { listCases } from './cases/index.js';
import { type Measurement, median } from './measure.js';

export interface CaseRequest {
  readonly name: string;
  readonly games: readonly SerializedGame[];
  readonly workers: number;
  readonly seconds: number;
}

/** A case that needs something that is not there, such as Python. */
export interface SkippedCase {
  readonly name: string;
  readonly reason: string;
}

export type CaseReply = Measurement | SkippedCase;

export interface CaseResult extends Measurement {
  /** For a case on several workers, its rate over that of one worker. */
  readonly speedUp?: number;
}

export interface BenchResult {
  /** Each game's options, by its name. */
  readonly options: Readonly<Record<string, unknown>>;
  readonly machine: { readonly cpu: string; readonly cores: number; readonly node: string };
  /** The median over all cases, in ticks per CPU second. */
  readonly yardstick: number;
  readonly cases: readonly CaseResult[];
  readonly skipped: readonly SkippedCase[];
}

/** A filter picks the case of that name, or else the default cases whose names contain it, or else any such case. */
export function selectCases(
  setup: BenchSetup,
  filters: readonly string[],
  isDefault: (benchCase: BenchCase) => boolean,
): BenchCase[] {
  const cases = listCases(setup);
  const defaults = cases.filter(isDefault);
  if (filters.length === 0) return defaults;

  const chosen = filters.flatMap((filter) => {
    const text = filter.toLowerCase();
    const exact = cases.filter(({ name }) => name === text);
    const matches = ({ name }: BenchCase): boolean => name.includes(text);
    const found = [exact, defaults.filter(matches), cases.filter(matches)].find((some) => some.length > 0);
    if (found !== undefined) return found;
    const advice = suggest(filter, [...new Set(cases.flatMap(({ name }) => [name, ...name.split('/')]))]);
    throw new UsageError(
      `No benchmark has ${quote(filter)} in its name. ${advice} --all --list shows them all.`,
    );
  });
  return cases.filter((benchCase) => chosen.includes(benchCase));
}

/** Measures the cases one after another, each for about `seconds`, in a process of its own. */
export async function bench(
  { games, workers }: BenchSetup,
  cases: readonly BenchCase[],
  seconds: number,
  onCase: (index: number) => void,
): Promise<BenchResult> {
  const results: CaseResult[] = [];
  const skipped: SkippedCase[] = [];
  for (const [index, { name, baseline }] of cases.entries()) {
    onCase(index);
    const measured = await runCase({
      name,
      games: Object.values(games).map(serializeGame),
      workers,
      seconds,
    });
    if ('reason' in measured) {
      skipped.push(measured);
      continue;
    }
    const base = results.find((result) => result.name === baseline);
    results.push(
      base === undefined ? measured : { ...measured, speedUp: measured.perSecond / base.perSecond },
    );
  }
  if (results.length === 0) throw new UsageError(skipped[0].reason);
  return {
    options: Object.fromEntries(
      Object.values(games).map((game) => [game.ruleset.name, setupOf(game).options]),
    ),
    machine: {
      cpu: cpus()[0]?.model.trim() ?? 'unknown',
      cores: availableParallelism(),
      node: process.version,
    },
    yardstick: median(results.map((result) => result.yardstick)),
    cases: results,
    skipped,
  };
}

function runCase(request: CaseRequest): Promise<CaseReply> {
  return new Promise((resolve, reject) => {
    let measured: CaseReply | undefined;
    const child = fork(builtFile('bench-case.js'), {
      execArgv: ['--expose-gc'],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    // The child is too busy to notice that its parent has gone, so it is ended first.
    const endBoth = (signal: NodeJS.Signals): void => {
      child.kill();
      process.kill(process.pid, signal);
    };
    for (const name of ['SIGINT', 'SIGTERM']) process.once(name, endBoth);
    child
      .on('message', (message) => (measured = message as CaseReply))
      .on('error', reject)
      .on('close', (code, signal) => {
        for (const name of ['SIGINT', 'SIGTERM']) process.off(name, endBoth);
        if (measured !== undefined) resolve(measured);
        else
          reject(
            new Error(`The benchmark ${request.name} ended early, with ${signal ?? `exit code ${code}`}.`),
          );
      })
      .send(request);
  });
}
