import type { Command } from 'commander';
import { oneLine } from '../../env/core/text/paint.js';
import type { AnalysisOptions } from '../../evaluation/analysis/analyze.js';
import { DEFAULT_SECONDS, MAX_SAMPLES } from '../../evaluation/analysis/limits.js';
import { abortOnSignal } from '../../runtime/signals.js';
import {
  forceOption,
  jsonOption,
  positiveNumber,
  reportOption,
  wholeNumber,
  workersOption,
} from '../cli/flags.js';
import { addGameFlags, type GameFlags } from '../cli/game-flags.js';
import { printJson } from '../cli/output.js';
import { withProgress } from '../cli/progress.js';
import type { ResultPage } from '../reports/page/data.js';

type AnalyzeFlags = GameFlags &
  Pick<AnalysisOptions, 'samples' | 'seconds' | 'network' | 'workers'> & {
    step?: number;
    json?: boolean;
    report?: string;
    force?: boolean;
  };

export function addAnalyzeCommand(program: Command): void {
  const command = program
    .command('analyze')
    .summary('find the best move, or the mistakes of a game')
    .description(
      "Rank a position's moves, or rate every move of a replay. Ctrl-C gives the best answer so far.",
    )
    .argument('<file>', 'a position, a replay or a saved game')
    .option('--step <count>', 'analyze the position after this many steps of the replay', wholeNumber(0))
    .option('--seconds <seconds>', `how long to think (default: at most ${DEFAULT_SECONDS})`, positiveNumber)
    .option(
      '--samples <count>',
      'the most guesses at the hidden cards for each move',
      wholeNumber(1, MAX_SAMPLES),
    )
    .option('--network <name>', "a run's folder, to judge with (default: pretrained)")
    .addOption(workersOption())
    .addOption(jsonOption())
    .addOption(reportOption())
    .addOption(forceOption());
  addGameFlags(command).action(analyze);
}

async function stoppably<Result>(
  flags: AnalyzeFlags,
  work: (options: AnalysisOptions) => Promise<Result>,
): Promise<Result> {
  const { samples, seconds, network, workers } = flags;
  const stopping = new AbortController();
  const release = abortOnSignal(stopping);
  try {
    return await withProgress('Analyzing', (onProgress) =>
      work({ samples, seconds, network, workers, signal: stopping.signal, onProgress }),
    );
  } finally {
    release();
  }
}

async function analyze(path: string, flags: AnalyzeFlags): Promise<void> {
  const { requirePagePath, writePage } = await import('../reports/page/write.js');
  if (flags.report !== undefined) requirePagePath(flags.report, '--report', flags.force);
  const input = await (await import('../cli/analysis-input.js')).readAnalysisInput(path, flags);
  const { setupOf } = await import('../../agents/game-for-agents.js');
  const { analyzeGame, analyzePosition } = await import('../../evaluation/analysis/analyze.js');
  const reports = await import('../reports/analysis.js');

  function output(result: object, text: string, page: ResultPage): void {
    if (flags.json) printJson({ ...setupOf(input.game), ...result });
    else console.log(text);
    if (flags.report === undefined) return;
    writePage(flags.report, page);
    console.error(`Wrote ${oneLine(flags.report)}.`);
  }

  const { game, review } = input;
  if (review === undefined) {
    const result = await stoppably(flags, (options) => analyzePosition(game, options));
    output(
      result,
      reports.formatPosition(result, game, input.played),
      reports.positionPage(result, input.name),
    );
  } else {
    const { replay, plugins } = review;
    const result = await stoppably(flags, (options) => analyzeGame(replay, { ...options, plugins }));
    output(result, reports.formatReview(result), reports.reviewPage(result, input.name));
  }
}
