import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../../../env/core/agent.js';
import type { Game } from '../../../env/core/game.js';
import manifest from '../../../package.json' with { type: 'json' };
import { isFolder } from '../../../runtime/files/text-file.js';
import { builtInName, namesSearch, pretrainedNames, searchSettings } from '../../../agents/agent-name.js';
import { CHECKPOINT_FILE } from '../../../agents/checkpoints/folder.js';
import { pretrainedFolder } from '../../../agents/checkpoints/pretrained.js';
import { exportFolder, WEIGHTS_FILE } from '../../../agents/export/model-file.js';
import { pluginsOf } from '../../../runtime/workers/serialized-game.js';

/** What decides an arena's games besides its `ArenaSpec`. Paths are left out, since machines differ in them. */
export interface Provenance {
  /** The version of kards-gym. */
  readonly release: string;
  /** Digests of the game's options, cards and plug-ins, of the variant's, and of each agent's file. */
  readonly rules: string;
  readonly variant: string | null;
  readonly agents: readonly (string | null)[];
}

export const digest = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex');

function digestRules({ ruleset: { id, fingerprint, options } }: Game): string {
  const plugins = pluginsOf<{ url?: string }>(options).map(
    ({ url }) => url?.startsWith('file:') && digest(readFileSync(new URL(url))),
  );
  return digest(JSON.stringify([id, fingerprint, { ...options, plugins }]));
}

/** A run that is still training, say, is another agent with each checkpoint. */
function digestAgent(agent: string | Agent | undefined, game: Game): string | null {
  if (typeof agent !== 'string') return null;
  const name = builtInName(agent, game);
  if (name !== undefined && pretrainedNames(game).includes(name))
    return digestAgent(pretrainedFolder(game, name), game);
  if (name !== undefined) return namesSearch(name) ? digestAgent(searchSettings(name).network, game) : null;
  const exported = exportFolder(agent);
  if (exported !== undefined) return digestAgent(join(exported, WEIGHTS_FILE), game);
  const path = isFolder(agent) ? join(agent, CHECKPOINT_FILE) : agent;
  return existsSync(path) ? digest(readFileSync(path)) : null;
}

export function traceProvenance(
  game: Game,
  variant: Game | undefined,
  agents: readonly (string | Agent)[],
): Provenance {
  return {
    release: manifest.version,
    rules: digestRules(game),
    variant: variant === undefined ? null : digestRules(variant),
    agents: agents.map((agent) => digestAgent(agent, game)),
  };
}
