import { printable } from '../checks.js';

/** What a piece of text means. Whoever shows it picks the colour. */
export type Tone =
  | 'heading'
  | 'muted'
  | 'own'
  | 'enemy'
  | 'ready'
  | 'harm'
  | 'cost'
  | 'notice'
  | 'speech'
  | 'good'
  | 'evil'
  | 'neutral';

/** Dresses one line, or a part of one, without changing its width. */
export type Paint = (tone: Tone, text: string) => string;

export const UNPAINTED: Paint = (_, text) => text;

export const paintLines = (paint: Paint, tone: Tone | undefined, lines: readonly string[]): string[] =>
  tone && paint !== UNPAINTED ? lines.map((line) => paint(tone, line)) : lines.slice();

/** Text that stays on one line and cannot steer a terminal, whatever a user put in it. */
export const oneLine = (text: string): string => printable(text.replace(/\s*[\n\r\u2028\u2029]\s*/g, ' '));
