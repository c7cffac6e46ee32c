import { threeDigits } from '../numbers.js';

/** Readable on white and on near black, and the first few by the colour-blind too. */
const COLOURS = ['#2f7ed8', '#e8772e', '#1f9e89', '#c54fa3', '#8c6bd9', '#b59410', '#d9484f', '#74879b'];
const GOLDEN_ANGLE = 137.5;

export const colourOf = (series: number): string =>
  COLOURS[series] ?? `hsl(${series * GOLDEN_ANGLE} 55% 52%)`;

export const themeColour = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** The unit in which a time this long reads best. */
export function timeUnit(seconds: number): { size: number; name: string } {
  if (seconds >= 3 * 3600) return { size: 3600, name: 'h' };
  return seconds >= 3 * 60 ? { size: 60, name: 'min' } : { size: 1, name: 's' };
}

export function duration(seconds: number): string {
  const { size, name } = timeUnit(seconds);
  return `${threeDigits(seconds / size)} ${name}`;
}
