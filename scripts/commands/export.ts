import type { Command } from 'commander';
import { oneLine } from '../../env/core/text/paint.js';
import type { GameName } from '../../env/game-names.js';
import { jsonOption } from '../cli/flags.js';
import { addGameFlags, gameArgument, type GameFlags, gameFromFlags } from '../cli/game-flags.js';
import { printJson } from '../cli/output.js';

interface ExportFlags extends GameFlags {
  out: string;
  json?: boolean;
}

export function addExportCommand(program: Command): void {
  const command = program
    .command('export')
    .summary('save an agent as a TensorFlow.js model')
    .description("Write an agent's network as a model that TensorFlow.js runs with nothing of kards-gym.")
    .addArgument(gameArgument())
    .argument('<agent>', 'a run\'s folder, or "pretrained"')
    .option('--out <folder>', 'a new folder for model.json and its weights', 'model')
    .addOption(jsonOption());
  addGameFlags(command).action(runExport);
}

async function runExport(name: GameName, agent: string, flags: ExportFlags): Promise<void> {
  const { exportModel } = await import('../../agents/export/export.js');
  const game = await gameFromFlags(name, flags, name === 'kards' ? [] : [agent]);
  const result = await exportModel({ game, agent, out: flags.out });
  const { setupOf } = await import('../../agents/game-for-agents.js');
  if (flags.json) return printJson({ ...setupOf(game), ...result });
  const { describeSetup } = await import('../reports/setup.js');
  console.log(describeSetup(setupOf(game)));
  console.log(oneLine(`Saved ${result.path}. Open it with tf.${result.loader}.`));
}
