import { dirname } from 'node:path';
import { BossGame } from '../../env/boss/game.js';
import { UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { KardsGame } from '../../env/kards/game.js';
import { builtFile } from '../../runtime/built-file.js';
import type { NetworkAgent } from '../networks/network-agent.js';
import { CHECKPOINT_FILE } from './folder.js';
import { loadRun } from './load-run.js';

/** The game's folder under agents/pretrained. */
function pretrainedName(game: Game): string {
  if (game instanceof KardsGame) return 'kards';
  if (game instanceof BossGame) return `boss-${game.ruleset.options.floor}`;
  throw new UsageError(`No pretrained agent plays ${game.ruleset.name}. Train one, and give its folder.`);
}

export function pretrainedFolder(game: Game): string {
  return dirname(builtFile(`pretrained/${pretrainedName(game)}/${CHECKPOINT_FILE}`));
}

/** The network that ships with the package. */
export const loadPretrained = (game: Game): Promise<NetworkAgent> => loadRun(pretrainedFolder(game), game);
