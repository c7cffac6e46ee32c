import type { Command } from 'commander';
import type { GameName } from '../../env/game-names.js';
import { MAX_GAMES } from '../../evaluation/arena/limits.js';
import type { EvaluateOptions } from '../../evaluation/suite/evaluate.js';
import { PARTS } from '../../evaluation/suite/parts.js';
import { abortOnSignal } from '../../runtime/signals.js';
import { jsonOption, wholeNumber, workersOption } from '../cli/flags.js';
import { gameArgument } from '../cli/game-flags.js';
import { printJson } from '../cli/output.js';
import { withProgress } from '../cli/progress.js';

type EvaluateFlags = Pick<EvaluateOptions, 'floor' | 'parts' | 'games' | 'steps' | 'workers'> & {
  json?: boolean;
};

const parseParts = (text: string): string[] => text.split(/[,，]/).map((part) => part.trim());

export function addEvaluateCommand(program: Command): void {
  program
    .command('evaluate')
    .summary('score agents on a fixed suite of tests')
    .description("Run the game's benchmark: fixed opponents, unseen cards, tactics and exploitability.")
    .addArgument(gameArgument())
    .argument('<agents...>', 'one or more, named as in arena')
    .option(
      '--floor <floor>',
      "of the boss fight: 4, 7 or 10 (default: that of the agent's run, or 4)",
      wholeNumber(1),
    )
    .option('--parts <a,b>', `run only some of: ${PARTS.join(', ')}`, parseParts)
    .option('--games <count>', "games for each figure, in place of the suite's", wholeNumber(1, MAX_GAMES))
    .option('--steps <count>', "steps that the response trains for, in place of the suite's", wholeNumber(1))
    .addOption(workersOption())
    .addOption(jsonOption())
    .action(runEvaluate);
}

async function runEvaluate(
  game: GameName,
  agents: string[],
  { json, ...flags }: EvaluateFlags,
): Promise<void> {
  const { evaluate } = await import('../../evaluation/suite/evaluate.js');
  const stopping = new AbortController();
  let release: (() => void) | undefined;
  const result = await withProgress('Evaluating', (report) =>
    evaluate({
      ...flags,
      game,
      agents,
      signal: stopping.signal,
      onProgress({ agent, part, fraction }) {
        // A response has a temporary run to remove. At any other time, Ctrl-C may simply end the process.
        if (part === 'exploitability') {
          release ??= abortOnSignal(stopping);
        } else {
          release?.();
          release = undefined;
        }
        report(fraction, `(${agent}: ${part})`);
      },
    }),
  ).finally(() => release?.());
  if (json) return printJson(result);
  console.log((await import('../reports/suite.js')).formatSuite(result));
}
