import { type Command, CommanderError } from 'commander';
import { WorkerCrashError } from '../../runtime/workers/task.js';
import { isUserError, UsageError } from '../../env/core/checks.js';
import { oneLine } from '../../env/core/text/paint.js';
import { withFlagNames } from './flag-names.js';
import { noticeFullDisk, reserveStdout } from './output.js';

/** With any of these, the output is for another program. */
const DATA_FLAGS = ['json', 'csv', 'shard', 'schema'];

/** The exit code that Unix calls EX_TEMPFAIL. */
const TRY_AGAIN = 75;

/** Runs the command line. A user's mistake ends it with one line on stderr; a fault of ours keeps its stack. */
export async function runProgram(program: Command): Promise<void> {
  noticeFullDisk();
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    error.code === 'EPIPE' ? process.exit() : fail(error.message),
  );
  // Losing the reader of progress lines is no reason to lose the result.
  process.stderr.on('error', () => {});
  throwMistakes(program);
  let running = program;
  program.hook('preAction', (_, command) => {
    running = command;
    if (DATA_FLAGS.some((flag) => command.getOptionValue(flag))) reserveStdout();
  });
  try {
    await program.parseAsync(process.argv.length > 2 ? process.argv : [...process.argv, '--help']);
  } catch (error) {
    if (error instanceof CommanderError) return;
    if (error instanceof WorkerCrashError) return fail(error.message, TRY_AGAIN);
    if (!isUserError(error)) throw error;
    fail(withFlagNames(error.message, running));
  }
}

function fail(message: string, exitCode: number = 1): void {
  process.stderr.write(`error: ${oneLine(message)}\n`, () => process.exit(exitCode));
}

function throwMistakes(command: Command): void {
  command.configureOutput({ writeErr: () => {} }).exitOverride((error) => {
    throw error.exitCode === 0 ? error : new UsageError(explain(error, command));
  });
  command.commands.forEach(throwMistakes);
}

function explain({ code, message }: CommanderError, command: Command): string {
  const names = command.commands.map((child) => child.name()).join(', ');
  if (code === 'commander.help') return `Name a command: ${names}.`;

  const [cause, nearest] = message.replace(/^error: /, '').split(/\n\((Did you mean .*)\)$/);
  const sentence = cause[0].toUpperCase() + cause.slice(1).replace(/\.?$/, '.');
  if (nearest !== undefined) return `${sentence} ${nearest}`;
  if (code === 'commander.invalidArgument') return sentence;
  if (code === 'commander.unknownCommand') return `${sentence} Use one of: ${names}.`;
  const greedy = command.options.find(
    (option) => option.optional && typeof command.getOptionValue(option.attributeName()) === 'string',
  );
  if (code === 'commander.missingArgument' && greedy !== undefined) {
    return `${sentence} Put it before ${greedy.long}, which takes the word after it.`;
  }
  return `${sentence} See "${fullName(command)} --help".`;
}

const fullName = (command: Command): string =>
  command.parent === null ? command.name() : `${fullName(command.parent)} ${command.name()}`;
