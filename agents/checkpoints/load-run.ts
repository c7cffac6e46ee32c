import { quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { createEvaluator } from '../networks/architecture.js';
import { NetworkAgent } from '../networks/network-agent.js';
import { type Checkpoint, readCheckpoint, requireFit } from './checkpoint.js';
import { isRunFolder } from './folder.js';
import { seedRuns } from './seeds.js';

/** A run's checkpoint, if it fits this game. */
export function readRun(folder: string, game: Game): Checkpoint {
  const [seedRun] = seedRuns(folder);
  if (seedRun !== undefined) {
    throw new UsageError(
      `${quote(folder)} holds the runs of several seeds. Give one, such as ${quote(seedRun)}.`,
    );
  }
  if (!isRunFolder(folder)) {
    throw new UsageError(
      `The folder ${quote(folder)} holds no trained agent. Give the --out folder of a run.`,
    );
  }
  const checkpoint = readCheckpoint(folder);
  requireFit(checkpoint, game, folder);
  return checkpoint;
}

/** The agent that a run has trained so far. */
export async function loadRun(folder: string, game: Game): Promise<NetworkAgent> {
  const checkpoint = readRun(folder, game);
  const { encoding } = game.ruleset;
  const evaluator = await createEvaluator(checkpoint.record.design, encoding);
  evaluator.load(checkpoint.weights);
  return new NetworkAgent(evaluator, encoding);
}
