import { InvalidArgumentError, Option } from 'commander';
import type { Seed } from '../../env/core/random.js';
import { type Language, LANGUAGES } from '../../env/core/text/language.js';
import { MAX_WORKERS } from '../../runtime/workers/pool.js';

const DECIMAL = /^(\d+(_\d{3})*(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Unlike `Number`, this takes neither '' nor '0x10' for a number. It does take `1e6` and `1_000_000`. */
function readDecimal(text: string): number {
  const plain = text.normalize('NFKC').trim();
  return DECIMAL.test(plain) ? Number(plain.replaceAll('_', '')) : NaN;
}

/** `1.000` is a thousand in much of the world, so it is not taken for 1. */
const readWhole = (text: string): number =>
  /\.\d*$/.test(text.normalize('NFKC').trim()) ? NaN : readDecimal(text);

/** A flag's parser, for whole numbers in a range. */
export function wholeNumber(min: number, max: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = readWhole(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    const range =
      max === Number.MAX_SAFE_INTEGER && !(value > max) ? `${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number, ${range}.`);
  };
}

export function positiveNumber(text: string): number {
  const value = readDecimal(text);
  if (value > 0 && Number.isFinite(value)) return value;
  throw new InvalidArgumentError('Give a number above 0, such as 2 or 0.5.');
}

export function numberFromZero(text: string): number {
  const value = readDecimal(text);
  if (Number.isFinite(value)) return value;
  throw new InvalidArgumentError('Give a number from 0, such as 0.05.');
}

/** `--seed 7` is the seed 7, not the text '7'. Anything else that looks like a number is a mistake. */
export function parseSeed(text: string): Seed {
  const plain = text.normalize('NFKC').trim();
  if (!/^[+-]?[\d.,_]*(?:(?<=\d)e[+-]?\d+)?$/i.test(plain)) return text;
  const value = readWhole(plain);
  if (Number.isSafeInteger(value)) return value;
  throw new InvalidArgumentError('Give a whole number from 0 to 2^53 - 1, or a word.');
}

/** A flag's parser, for a flag that may be given many times. */
export const repeatable = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text];

export const seedOption = (description: string): Option =>
  new Option('--seed <seed>', description).argParser(parseSeed);

export const workersOption = (): Option =>
  new Option('--workers <count>', 'threads to use (default: one for each core)').argParser(
    wholeNumber(1, MAX_WORKERS),
  );

export const jsonOption = (): Option => new Option('--json', 'print the result as JSON');

export const reportOption = (): Option => new Option('--report <file>', 'also write an HTML page of charts');

export const forceOption = (): Option => new Option('--force', 'replace files that exist');

export const minutesOption = (description: string): Option =>
  new Option('--minutes <minutes>', description).argParser(positiveNumber).conflicts('steps');

export const languageOption = (): Option =>
  new Option('--lang <language>', "the game's language (default: your locale's)").choices(LANGUAGES);

export const localLanguage = (): Language =>
  new Intl.PluralRules().resolvedOptions().locale.startsWith('zh') ? 'zh' : 'en';
