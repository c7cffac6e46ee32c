import { styleText } from 'node:util';
import type { Paint, Tone } from '../../../env/core/text/paint.js';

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
