import { readdirSync } from 'node:fs';
import { Argument, Command } from 'commander';
import {
  isFinished,
  readCheckpoint,
  readHeader,
  writeCheckpoint,
} from '../../agents/checkpoints/checkpoint.js';
import { isRunFolder } from '../../agents/checkpoints/folder.js';
import { runProgram } from '../../scripts/cli/run.js';
import { trainWithProgress } from '../../scripts/reports/training.js';
import { RECIPES, shippedOptions } from './recipes.js';

/** The weights depend on the workers and the backend, so neither is left to the machine. */
const PORTABLE = { workers: 1, backend: 'wasm' } as const;

const runFolderOf = (name: string): string => `runs/pretrained-${name}`;

/** Trains the recipe, after the one that it starts from. Returns false if it was stopped. */
async function trainRecipe(name: string): Promise<boolean> {
  const { from, ...recipe } = RECIPES[name];
  const out = runFolderOf(name);
  if (isRunFolder(out) && isFinished(readHeader(out))) return true;
  if (from !== undefined && !(await trainRecipe(from))) return false;
  const place = { from: from && runFolderOf(from), out, resume: isRunFolder(out) };
  return !(await trainWithProgress({ ...PORTABLE, ...recipe, ...place })).interrupted;
}

async function retrain(name: string): Promise<void> {
  if (!(await trainRecipe(name)))
    return console.log('Stopped and saved. The same command continues the run.');
  const { record, weights } = readCheckpoint(runFolderOf(name));
  const folder = `agents/pretrained/${name}`;
  writeCheckpoint(folder, { record: { ...record, options: shippedOptions(record.options) }, weights });
  console.log(`Its weights are now those in ${folder}.`);
}

await runProgram(
  new Command('retrain')
    .description('Train one of the agents that ship with the package. Run it again to continue.')
    .addArgument(
      new Argument('<agent>', 'which agent').choices(
        readdirSync('agents/pretrained').filter((name) => name in RECIPES),
      ),
    )
    .action(retrain),
);
