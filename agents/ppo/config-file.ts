import { join } from 'node:path';
import { writeAtomic } from '../../runtime/files/write-file.js';
import { CONFIG_FILE } from '../checkpoints/folder.js';
import { NETWORK_SETTINGS, type Settings } from '../checkpoints/settings.js';
import type { InitialState } from './new-run.js';
import type { RunInfo } from './progress.js';

/** Stands where the run was given code. `--config` then asks for that code on the command line. */
export const OWN_CODE = '(your own)';

/** Writes the file with which `train --config` repeats a run. It states the defaults too, since a release may change them. */
export function writeConfig(
  { record, opponents }: InitialState,
  { version, game, out, workers, backend }: RunInfo,
): void {
  const { budget, origin, design } = record;
  const { plugins, ...options } = record.options;
  const hasOwnModel = design.network === 'layers' && origin === undefined;
  const settings: Partial<Settings> = { ...record.settings };
  if (hasOwnModel || origin !== undefined) for (const name of NETWORK_SETTINGS) delete settings[name];
  const config = {
    version,
    game,
    ...(budget.unit === 'steps' ? { steps: budget.total } : { minutes: budget.total / 60 }),
    from: origin?.from,
    opponent: opponents.map((opponent) => (typeof opponent === 'string' ? opponent : OWN_CODE)),
    model: hasOwnModel ? OWN_CODE : undefined,
    reward: record.shapedReward ? OWN_CODE : undefined,
    plugin: Array.isArray(plugins) && plugins.length > 0 ? plugins : undefined,
    workers,
    backend,
    ...settings,
    // In a list, a text such as "7" or "a,b" is one seed as it stands.
    seed: typeof settings.seed === 'string' ? [settings.seed] : settings.seed,
    options,
  };
  writeAtomic(join(out, CONFIG_FILE), `${JSON.stringify(config, null, 2)}\n`);
}
