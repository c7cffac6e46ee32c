import { Argument, Command } from 'commander';
import { makeFolder } from '../../agents/files/make-folder.js';
import { readCheckpoint, writeCheckpoint } from '../../agents/runs/checkpoint.js';
import { holdsRun } from '../../agents/runs/folder.js';
import { runProgram } from '../cli/run.js';
import { trainWithProgress } from '../reports/training.js';
import { RECIPES } from './recipes.js';

/** The weights depend on the workers and the backend, so these are the ones that every machine has. */
const EVERYWHERE = { workers: 1, backend: 'wasm' } as const;

async function retrain(name: keyof typeof RECIPES): Promise<void> {
  const out = `runs/pretrained-${name}`;
  const result = await trainWithProgress({ ...RECIPES[name], ...EVERYWHERE, out, resume: holdsRun(out) });
  if (result.interrupted) return console.log('Stopped and saved. The same command continues the run.');
  const { record, weights } = readCheckpoint(out);
  const folder = `agents/pretrained/${name}`;
  makeFolder(folder);
  writeCheckpoint(folder, { record, weights });
  console.log(`Its weights are now those in ${folder}.`);
}

await runProgram(
  new Command('retrain')
    .description('Train one of the agents that ship with the package. Run it again to continue.')
    .addArgument(new Argument('<agent>', 'which agent').choices(Object.keys(RECIPES)))
    .action(retrain),
);
