import { createInterface } from 'node:readline';
import { quote, UsageError } from '../../env/core/checks.js';

/** Where a game reads commands and shows text. It need not be a terminal. */
export interface Io {
  /** The next line, or null at the end of input. */
  read(): Promise<string | null>;
  /** Shows `text` as one or more whole lines. */
  write(text: string): void;
}

export function requireIo(io: Io): void {
  if (typeof io?.read === 'function' && typeof io.write === 'function') return;
  throw new UsageError(`io must be an object with read() and write(text), not ${quote(io)}.`);
}

export interface TerminalIo extends Io {
  /** Lets go of the input, so that the process can exit. */
  close(): void;
}

/** Lines that arrive early, as they do through a pipe, wait their turn. Ctrl-C ends the input. */
export function openTerminal(
  input: NodeJS.ReadableStream = process.stdin,
  output: NodeJS.WritableStream = process.stdout,
): TerminalIo {
  const terminal = createInterface({ input, output, prompt: '> ', crlfDelay: Infinity });
  const lines = terminal[Symbol.asyncIterator]();
  let isOpen = true;
  terminal.once('close', () => (isOpen = false));
  return {
    async read(): Promise<string | null> {
      const prompts = isOpen && terminal.terminal;
      if (prompts) terminal.prompt();
      const { done, value } = await lines.next();
      if (done && prompts) output.write('\n');
      return done ? null : value;
    },
    write: (text) => void output.write(`${text}\n`),
    close: () => terminal.close(),
  };
}

/** Runs `play` on the process's own terminal, and lets go of it afterwards. */
export async function withTerminal<Result>(play: (io: Io) => Promise<Result>): Promise<Result> {
  const terminal = openTerminal();
  try {
    return await play(terminal);
  } finally {
    terminal.close();
  }
}
