import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import type { BossGame } from '../../env/boss/game.js';
import { otherVersion, quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { makeFolder, writeAtomic } from '../../runtime/files/write-file.js';
import { parseJson } from '../../runtime/files/text-file.js';
import { SOLUTION_EXTENSION } from '../agent-name.js';
import { type PolicyTable, TableAgent } from './table-agent.js';

const FORMAT = 'kards-gym solution';
const VERSION = 1;
const MAX_BYTES = 500 * 2 ** 20;

const SIZES = z.object({ handSize: z.int(), copies: z.int(), roundLimit: z.int() });
const STAMP = z.object({ format: z.literal(FORMAT), version: z.int() });

const isDistribution = (chances: unknown): boolean =>
  Array.isArray(chances) &&
  chances.every((chance) => typeof chance === 'number' && chance >= 0) &&
  Math.abs(chances.reduce((sum, chance) => sum + chance, 0) - 1) < 1e-6;

const SOLUTION = z.object({
  env: z.string(),
  options: SIZES,
  policy: z.array(z.tuple([z.string(), z.custom<number[]>(isDistribution)])),
});

const sizeFlags = ({ handSize, copies, roundLimit }: z.output<typeof SIZES>): string =>
  `--hand-size ${handSize} --copies ${copies} --round-limit ${roundLimit}`;

/** Refuses a path that cannot take a new solution, and makes its folder. */
export function prepareSolutionPath(path: string): void {
  if (typeof path !== 'string' || !SOLUTION_EXTENSION.test(path)) {
    throw new UsageError(`A solution's path ends in .json, unlike ${quote(path)}. Give another --out.`);
  }
  if (existsSync(path))
    throw new UsageError(`${quote(path)} already exists. Move it, or give another --out.`);
  makeFolder(dirname(path));
}

export function writeSolution(path: string, { ruleset }: BossGame, table: PolicyTable): void {
  const { id: env, options } = ruleset;
  const text = JSON.stringify({ format: FORMAT, version: VERSION, env, options, policy: [...table] });
  prepareSolutionPath(path);
  writeAtomic(path, `${text}\n`);
}

function refuse(path: string, reason: string): never {
  throw new UsageError(`The file ${quote(path)} ${reason}`);
}

export function readSolution(path: string): z.output<typeof SOLUTION> {
  if (statSync(path).size > MAX_BYTES) refuse(path, 'is larger than the limit of 500 MiB for a solution.');
  const stored = parseJson(new TextDecoder().decode(readFileSync(path)));
  const { version } =
    STAMP.safeParse(stored).data ??
    refuse(path, "is no agent, or is cut off. Give a file that solve wrote, a run's folder or a module.");
  if (version !== VERSION) refuse(path, otherVersion(version, VERSION));
  return SOLUTION.safeParse(stored).data ?? refuse(path, 'is damaged. Solve the fight again.');
}

export function loadSolution(path: string, { ruleset }: Game): TableAgent {
  const { env, options, policy } = readSolution(path);
  if (env !== ruleset.id)
    refuse(path, `is for ${quote(env)}, not ${ruleset.id}. Give an agent for ${ruleset.id}.`);
  if (sizeFlags(options) !== sizeFlags(SIZES.parse(ruleset.options))) {
    refuse(path, `solves a fight of another size. Play it with ${sizeFlags(options)}.`);
  }
  return new TableAgent(new Map(policy));
}
