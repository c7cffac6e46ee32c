import { type Command, Option } from 'commander';
import type { Seed } from '../../env/core/random.js';
import { LANGUAGES } from '../../env/core/text/language.js';
import { MAX_GAMES } from '../../evaluation/arena/limits.js';
import { DEFAULT_PILOT } from '../../evaluation/decks/defaults.js';
import type { DeckJobOptions, DeckProgress } from '../../evaluation/decks/runner.js';
import { abortOnSignal } from '../../runtime/signals.js';
import type { ResultPage } from '../reports/page/data.js';
import { forceOption, minutesOption, reportOption, seedOption, wholeNumber, workersOption } from './flags.js';
import type { GameFlags } from './game-flags.js';
import { printJson } from './output.js';
import { withProgress } from './progress.js';

/** The flags of the jobs that rate decks and cards, and how those jobs are run. */

export interface DeckJobFlags extends GameFlags {
  agent?: string;
  minutes?: number;
  games?: number;
  seed?: Seed;
  workers?: number;
  report?: string;
  force?: boolean;
  json?: boolean;
}

/** A result as text, and as a page of charts. */
export interface Presentation {
  readonly text: string;
  readonly page: ResultPage;
}

/** `time` describes `--minutes`. */
export const deckJobOptions = (time: string): Option[] => [
  new Option('--agent <agent>', `who plays both sides (default: ${DEFAULT_PILOT})`),
  minutesOption(time).conflicts('games'),
  new Option('--games <count>', 'or how many games, for a result that repeats').argParser(
    wholeNumber(1, MAX_GAMES),
  ),
  seedOption('decides the deals (default: 0)'),
  workersOption(),
  reportOption(),
  forceOption(),
];

export const addOptions = (command: Command, options: readonly Option[]): Command =>
  options.reduce((added, option) => added.addOption(option), command);

export const cardLanguageOption = (): Option =>
  new Option('--lang <language>', "language of the cards' names and text").choices(LANGUAGES).default('en');

/** The decks that a job's decks and cards play against. */
export const fieldNames = ({ decks }: GameFlags): string[] => decks ?? ['starters'];

/** Runs the job with a progress bar, lets Ctrl-C end it early, and prints its result. */
export async function runDeckJob<Result>(
  flags: DeckJobFlags,
  job: (options: Omit<DeckJobOptions, 'game'>) => Promise<Result>,
  present: (result: Result) => Presentation,
  save?: (result: Result) => void,
): Promise<void> {
  const { agent, minutes, games, seed, workers, report: pagePath } = flags;
  const { requirePagePath, writePage } = await import('../reports/page/write.js');
  if (pagePath !== undefined) requirePagePath(pagePath, '--report', flags.force);
  const stopping = new AbortController();
  let release: (() => void) | undefined;
  const result = await withProgress('Playing', (report) => {
    const onProgress = ({ stage, fraction, games: played, round }: DeckProgress): void => {
      // Until the games start there is no answer to give, and Ctrl-C just ends the program.
      release ??= abortOnSignal(stopping);
      report(fraction, `(${round ? `round ${round}, ` : ''}${stage}, ${played} games)`);
    };
    return job({ agent, minutes, games, seed, workers, signal: stopping.signal, onProgress });
  });
  const { text, page } = present(result);
  // Neither a full disk nor a closed pipe may lose the answer from both places.
  try {
    save?.(result);
    if (pagePath !== undefined) writePage(pagePath, page);
  } finally {
    if (flags.json) printJson(result);
    else console.log(text);
    release?.();
  }
}
