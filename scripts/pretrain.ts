import { mkdirSync } from 'node:fs';
import { Argument, Command } from 'commander';
import type { TrainOptions } from '../agents/learning/options.js';
import { readCheckpoint, writeCheckpoint } from '../agents/runs/checkpoint.js';
import { holdsRun } from '../agents/runs/folder.js';
import type { Floor } from '../env/boss/options.js';
import { createGame } from '../env/games.js';
import { runProgram } from './cli/run.js';
import { formatTraining, trainWithProgress } from './reports/training.js';

/** A long run gains from a wider network and calmer steps. */
const LONG_RUN = { width: 128, batchSize: 4096, rollout: 32_768 };

const boss = (floor: Floor): TrainOptions => ({
  ...LONG_RUN,
  game: createGame('boss', { floor }),
  entropy: 0.3,
  leagueShare: 0.15,
  steps: 30_000_000,
});

const RECIPES = {
  kards: { ...LONG_RUN, game: 'kards', opponent: ['league', 'league', 'greedy'], steps: 150_000_000 },
  'boss-4': boss(4),
  'boss-7': boss(7),
  'boss-10': boss(10),
} satisfies Record<string, TrainOptions>;

/** The weights depend on the workers and the backend, so these are the ones that every machine has. */
const EVERYWHERE = { workers: 1, backend: 'wasm' } as const;

async function pretrain(name: keyof typeof RECIPES): Promise<void> {
  const out = `runs/pretrained-${name}`;
  const result = await trainWithProgress({ ...RECIPES[name], ...EVERYWHERE, out, resume: holdsRun(out) });
  console.log(formatTraining(result));
  if (result.interrupted) return;
  const { record, weights } = readCheckpoint(out);
  const folder = `agents/pretrained/${name}`;
  mkdirSync(folder, { recursive: true });
  writeCheckpoint(folder, { record, weights });
  console.log(`Its weights are now those in ${folder}.`);
}

await runProgram(
  new Command('pretrain')
    .description('Train one of the agents that ship with the package. Run it again to continue.')
    .addArgument(new Argument('<agent>', 'which agent').choices(Object.keys(RECIPES)))
    .action(pretrain),
);
