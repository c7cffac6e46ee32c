import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Seed } from '../../env/core/random.js';
import { isFolder } from '../../runtime/files/text-file.js';
import { isRunFolder } from './folder.js';

// Runs that differ only in their seed lie side by side, in folders named seed-0, seed-1 and so on. A name with
// an underscore is not one of them: a sweep joins the seed to other settings with it.

const SEED_FOLDER = /^seed-[^\\/,_]+$/;
/** A seed's folder, as one part of a path or of a search's settings. */
const SEED_IN_NAME = /(?<=^|[\\/=])seed-[^\\/,_]+(?=$|[\\/,])/;

export const isSeedFolder = (name: string): boolean => SEED_FOLDER.test(name);

export const seedFolder = (out: string, seed: Seed): string =>
  join(out, `seed-${encodeURIComponent(seed).replaceAll('*', '%2A').replaceAll('_', '%5F')}`);

/** The runs of several seeds that a folder holds. A run's own folder holds none. */
export function seedRuns(folder: string): string[] {
  if (!isFolder(folder) || isRunFolder(folder)) return [];
  return readdirSync(folder)
    .filter(isSeedFolder)
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => join(folder, name))
    .filter(isRunFolder);
}

/** The agents, with each folder of seeds replaced by its runs. A mean over unfinished runs would mislead. */
export async function withSeedRuns<Other>(agents: readonly (string | Other)[]): Promise<(string | Other)[]> {
  const runs = agents.map((agent) => (typeof agent === 'string' ? seedRuns(agent) : []));
  for (const run of runs.flat()) {
    const { isFinished, readHeader } = await import('./checkpoint.js');
    if (isFinished(readHeader(run))) continue;
    throw new UsageError(`The run in ${quote(run)} is not finished. Resume it, or name each run to use.`);
  }
  return agents.flatMap((agent, index) => (runs[index].length > 0 ? runs[index] : [agent]));
}

/**
 * Puts the items whose names differ only in a seed's folder together, under a name such as `runs/a/seed-*`.
 * Any other item is a group by itself, under its own name.
 */
export function groupBySeed<Item>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
): { name: string; members: Item[] }[] {
  const groups = new Map<string, Map<string, Item>>();
  for (const item of items) {
    const name = nameOf(item).replace(/[\\/]+$/, '');
    const pattern = name.replace(SEED_IN_NAME, 'seed-*');
    groups.set(pattern, (groups.get(pattern) ?? new Map()).set(name, item));
  }
  return Array.from(groups, ([pattern, byName]) => {
    const members = [...byName.values()];
    return { name: members.length > 1 ? pattern : nameOf(members[0]), members };
  });
}
