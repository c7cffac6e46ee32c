import { dirname } from 'node:path';
import { UsageError } from '../../env/core/checks.js';
import type { Game, Pretrained } from '../../env/core/game.js';
import { builtFile } from '../../runtime/built-file.js';
import { PRETRAINED } from '../agent-name.js';
import type { NetworkAgent } from '../networks/network-agent.js';
import { CHECKPOINT_FILE } from './folder.js';
import { loadRun } from './load-run.js';

export function pretrainedOf({ ruleset }: Game): Pretrained {
  if (ruleset.pretrained !== undefined) return ruleset.pretrained;
  throw new UsageError(`No pretrained agent plays ${ruleset.name}. Train one, and give its folder.`);
}

export function pretrainedFolder(game: Game, name: string = PRETRAINED): string {
  const { folder, v1Folder } = pretrainedOf(game);
  return dirname(builtFile(`pretrained/${name === PRETRAINED ? folder : v1Folder}/${CHECKPOINT_FILE}`));
}

/** The network that ships with the package. */
export const loadPretrained = (game: Game): Promise<NetworkAgent> => loadRun(pretrainedFolder(game), game);
