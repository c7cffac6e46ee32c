import seedrandom from 'seedrandom';
import type { Game } from '../../env/core/game.js';
import { deriveSeed } from '../../runtime/derive-seed.js';
import { networkFolder } from '../load-agent.js';
import { createNetwork } from '../networks/design.js';
import { initialWeights } from '../networks/network.js';
import type { RunRecord } from '../checkpoints/checkpoint.js';
import { readRun } from '../checkpoints/load-run.js';
import type { TrainOptions } from './options.js';
import { resolveSettings } from '../checkpoints/settings.js';

/** The network that a new run starts with, and the settings that suit it. */
interface FirstNetwork extends Pick<RunRecord, 'design' | 'settings' | 'origin'> {
  readonly weights: Float32Array;
}

/** The steps that a run's weights have learned from, in it and in the runs that it started from. */
export const lifetimeSteps = ({ steps, origin }: RunRecord): number => steps + (origin?.steps ?? 0);

export async function draftNetwork(options: TrainOptions, { ruleset }: Game): Promise<FirstNetwork> {
  const settings = resolveSettings(options, ruleset.name);
  if (options.model === undefined) {
    const design = { network: settings.network, width: settings.width };
    const random = seedrandom(String(deriveSeed(settings.seed, 'weights')));
    return {
      design,
      settings,
      weights: initialWeights(createNetwork(design, ruleset.encoding), random.quick),
    };
  }
  const { selectBackend } = await import('../networks/backend.js');
  const { LayersModel } = await import('../networks/layers-model.js');
  await selectBackend(options.backend);
  return { settings, ...(await LayersModel.draft(options.model, ruleset.encoding)) };
}

export async function adoptNetwork(options: TrainOptions, game: Game, from: string): Promise<FirstNetwork> {
  const { record, weights } = readRun(await networkFolder(from, game), game);
  const { design } = record;
  const shape = design.network === 'layers' ? { model: design.topology } : design;
  const settings = resolveSettings({ ...options, ...shape }, game.ruleset.name);
  return { design, settings, weights, origin: { from, steps: lifetimeSteps(record) } };
}
