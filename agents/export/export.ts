import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { quote, requireKnownKeys, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { GameName } from '../../env/game-names.js';
import manifest from '../../package.json' with { type: 'json' };
import { makeFolder, writeAtomic } from '../../runtime/files/write-file.js';
import { isFolder } from '../../runtime/files/text-file.js';
import { gameForAgents, type GameOrEnv } from '../game-for-agents.js';
import { networkFolder } from '../load-agent.js';
import { createNetwork } from '../networks/architecture.js';
import type { Checkpoint } from '../checkpoints/checkpoint.js';
import { readRun } from '../checkpoints/load-run.js';
import type { SerializedModel } from './graph.js';
import { MODEL_FILE, WEIGHTS_FILE } from './model-file.js';
import { traceNetwork } from './trace.js';

export interface ExportOptions {
  /** A game's name, or a game or env. Its floor or its cards decide which network `pretrained` is. */
  game: GameName | GameOrEnv;
  /** A run's folder, or `'pretrained'`. */
  agent: string;
  /** A folder that is new or empty. */
  out: string;
}

export interface ExportResult {
  /** The path of model.json. */
  readonly path: string;
  /** The function of TensorFlow.js that opens it. */
  readonly loader: 'loadGraphModel' | 'loadLayersModel';
}

async function store(
  { record: { design }, weights }: Checkpoint,
  { ruleset }: Game,
): Promise<SerializedModel> {
  const { encoding } = ruleset;
  if (design.network === 'layers')
    return (await import('./layers.js')).serializeLayers(design, weights, encoding);
  const network = createNetwork(design, encoding);
  return traceNetwork(network, weights, network.encoding ?? encoding);
}

/** Writes a standard TensorFlow.js model, from raw observations to a logit for each action and a value. */
export async function exportModel(options: ExportOptions): Promise<ExportResult> {
  requireKnownKeys('export option', options, ['game', 'agent', 'out']);
  const { agent, out } = options;
  if (typeof out !== 'string' || out.trim() === '') {
    throw new UsageError(`out must be a folder's path, not ${quote(out)}.`);
  }
  if (existsSync(out) && (!isFolder(out) || readdirSync(out).length > 0)) {
    throw new UsageError(`${quote(out)} already exists. Move it, or give another --out.`);
  }
  // The sizes of a boss fight scale the model's inputs. No KARDS option changes a run's model.
  const game = await gameForAgents(options.game, options.game === 'kards' ? [] : [agent]);
  const checkpoint = readRun(await networkFolder(agent, game), game);
  const { weightSpecs, weightData, ...model } = await store(checkpoint, game);
  const { id, encoding } = game.ruleset;
  const sizes = game.ruleset.name === 'boss' ? { options: game.ruleset.options } : {};
  const kind = checkpoint.record.design.network === 'lookahead' ? { observation: 'lookahead' } : {};
  const json = JSON.stringify({
    ...model,
    generatedBy: `${manifest.name} ${manifest.version}`,
    userDefinedMetadata: { env: id, actions: encoding.actions.map(({ name }) => name), ...kind, ...sizes },
    weightsManifest: [{ paths: [WEIGHTS_FILE], weights: weightSpecs }],
  });
  const path = join(out, MODEL_FILE);
  makeFolder(out);
  // The weights go first, so that a model.json is never there without them.
  writeAtomic(join(out, WEIGHTS_FILE), Buffer.from(weightData));
  try {
    writeAtomic(path, json);
  } catch (error) {
    // Alone, they would keep a second try out of the folder.
    rmSync(join(out, WEIGHTS_FILE));
    throw error;
  }
  return { path, loader: model.format === 'graph-model' ? 'loadGraphModel' : 'loadLayersModel' };
}
