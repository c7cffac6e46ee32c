import { createInterface } from 'node:readline';
import { styleText } from 'node:util';
import { PAGE_WIDTH, wrap } from '../../../env/core/text/columns.js';
import { oneLine, type Paint, paintLines, type Tone } from '../../../env/core/text/paint.js';
import { complete, type Completions } from './completion.js';
import type { Screen } from './io.js';

/** From the eight basic colours, which a terminal's theme keeps readable on a light or a dark ground. */
const STYLES: Readonly<Record<Tone, Parameters<typeof styleText>[0]>> = {
  heading: 'bold',
  muted: 'dim',
  own: 'cyan',
  enemy: 'magenta',
  ready: 'green',
  harm: 'red',
  cost: 'yellow',
  notice: 'yellow',
  speech: 'italic',
  good: 'green',
  evil: 'red',
  neutral: 'yellow',
};

/** Colours text for stdout. `styleText` leaves it plain for a pipe or `NO_COLOR`, and obeys `FORCE_COLOR`. */
export const terminalPaint: Paint = (tone, text) =>
  text === '' ? '' : styleText(STYLES[tone], text, { stream: process.stdout });

export interface Terminal extends Screen {
  /** Resolves at Ctrl-C, which also ends the input. */
  readonly interrupted: Promise<void>;
  /** Releases the input, so that the process can exit. */
  close(): void;
}

const HISTORY_SIZE = 500;

/** Lines that arrive early, as they do through a pipe, are queued. */
export function openTerminal(
  input: NodeJS.ReadableStream & { isTTY?: boolean } = process.stdin,
  output: NodeJS.WritableStream & { isTTY?: boolean; rows?: number; columns?: number } = process.stdout,
): Terminal {
  let completions = (): readonly Completions[] => [];
  const editor = createInterface({
    input,
    output,
    terminal: input.isTTY === true && output.isTTY === true,
    prompt: terminalPaint('heading', '> '),
    crlfDelay: Infinity,
    historySize: HISTORY_SIZE,
    removeHistoryDuplicates: true,
    completer: (line: string) => [complete(line, completions()), line],
  });
  const lines = editor[Symbol.asyncIterator]();
  let isOpen = true;
  let isAtPrompt = false;
  editor.on('line', () => (isAtPrompt = false));
  editor.once('close', () => {
    isOpen = false;
    if (isAtPrompt) output.write('\n');
  });
  const interrupted = new Promise<void>((resolve) =>
    editor.once('SIGINT', () => (resolve(), editor.close())),
  );
  const write = (text: string): void => void output.write(`${text}\n`);

  // Through a pipe a message stays one line, so that a program can match it.
  const layOut = (paragraph: string): string[] =>
    output.isTTY ? wrap(paragraph, Math.min(PAGE_WIDTH, output.columns || PAGE_WIDTH)) : [oneLine(paragraph)];

  return {
    async read(): Promise<string | null> {
      isAtPrompt = isOpen && input.isTTY === true;
      if (isAtPrompt) editor.prompt(true);
      const { done, value } = await lines.next();
      return done ? null : value;
    },
    write,
    say(text: string, tone?: Tone): void {
      const rows = text.split('\n').flatMap((paragraph) => (paragraph === '' ? '' : layOut(paragraph)));
      write(paintLines(terminalPaint, tone, rows).join('\n'));
    },
    paint: terminalPaint,
    height: () => (output.rows || Infinity) - 1,
    setCompletions: (lists) => void (completions = lists),
    interrupted,
    close: () => editor.close(),
  };
}

/** Runs `play` on the process's own terminal, and closes it afterwards. */
export async function withTerminal<Result>(play: (terminal: Terminal) => Promise<Result>): Promise<Result> {
  const terminal = openTerminal();
  try {
    return await play(terminal);
  } finally {
    terminal.close();
  }
}
