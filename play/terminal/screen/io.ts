import { quote, UsageError } from '../../../env/core/checks.js';
import { type Paint, type Tone, UNPAINTED } from '../../../env/core/text/paint.js';
import type { Completions } from './completion.js';

/** Where a game reads commands and shows text. It need not be a terminal. */
export interface Io {
  /** The next line, or null at the end of input. */
  read(): Promise<string | null>;
  /** Shows `text` as one or more whole lines. */
  write(text: string): void;
}

/** An `Io` with what a terminal adds to it. */
export interface Screen extends Io {
  readonly paint: Paint;
  /** Shows running text, which a terminal wraps and paints. */
  say(text: string, tone?: Tone): void;
  /** How many lines can be seen at once above the prompt. */
  height(): number;
  /** Sets what Tab completes from. */
  setCompletions(completions: () => readonly Completions[]): void;
}

/** Carries out the `save [FILE]` command, and returns the message to show. */
export type SaveGame = (path?: string) => string;

export function plainScreen(io: Io): Screen {
  if (typeof io?.read !== 'function' || typeof io.write !== 'function') {
    throw new UsageError(`io must be an object with read() and write(text), not ${quote(io)}.`);
  }
  const write = (text: string): void => io.write(text);
  return {
    read: () => io.read(),
    write,
    say: write,
    paint: UNPAINTED,
    height: () => Infinity,
    setCompletions() {},
  };
}
