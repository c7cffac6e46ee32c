import { isUtf8 } from 'node:buffer';
import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { quote, suggest, UsageError } from '../../env/core/checks.js';

/** What Windows and Excel save text as, where they do not use UTF-8. */
const ENCODINGS = ['UTF-16LE', 'UTF-16BE', 'GB18030', 'Big5', 'CP932', 'windows-1251', 'windows-1252'];
/** How many times likelier than the next one an encoding must be. Below it, short names were misread. */
const MIN_ENCODING_ODDS = 1.5;

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** A path that is safe to print. Unlike `quote`, it cuts nothing off, since the end names the file. */
export const showPath = (path: string): string =>
  path.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, '\uFFFD');

export function requireFile(what: string, path: string): void {
  if (typeof path !== 'string' || path === '')
    throw new UsageError(`Give the path of a ${what}, not ${quote(path)}.`);
  if (isFolder(path)) throw new UsageError(`${showPath(path)} is a folder. Give a ${what}.`);
  if (existsSync(path)) return;
  const folder = dirname(path);
  const names = isFolder(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  const advice = names.length > 0 ? showPath(suggest(path, names)) : 'Check the path.';
  throw new UsageError(`There is no ${what} at ${showPath(path)}. ${advice}`);
}

export async function readTextFile(what: string, path: string, maxMegabytes: number): Promise<string> {
  requireFile(what, path);
  const maxBytes = maxMegabytes * 2 ** 20;
  // A pipe has no size to ask for, so the read itself stops just past the limit.
  const bytes =
    statSync(path).size > maxBytes ? null : await buffer(createReadStream(path, { end: maxBytes }));
  if (bytes === null || bytes.length > maxBytes) {
    throw new UsageError(
      `${showPath(path)} is over ${maxMegabytes} MB, the limit for a ${what}. Shorten it.`,
    );
  }
  const text = await decodeText(bytes);
  if (text !== undefined) return text;
  throw new UsageError(`The encoding of ${showPath(path)} is not clear. Save it as UTF-8 text.`);
}

/** Undefined if the encoding is not clear. */
export async function decodeText(bytes: Buffer): Promise<string | undefined> {
  // UTF-16 can pass for UTF-8 that is full of zeros.
  return isUtf8(bytes) && !bytes.includes(0) ? new TextDecoder().decode(bytes) : decodeOther(bytes);
}

/** The libraries take 100 ms to load, so UTF-8 never meets them. */
async function decodeOther(bytes: Buffer): Promise<string | undefined> {
  const [{ detectAll }, { decode }] = await Promise.all([import('jschardet'), import('iconv-lite')]);
  // English field names would outvote a few Chinese words, so only the words that are not ASCII are judged.
  const words = bytes
    .toString('latin1')
    .split(/[ \n]/)
    .filter((word) => /[^\t-~]/.test(word));
  const sample = bytes.includes(0) ? bytes : Buffer.from(words.join(' '), 'latin1');
  const [best, next] = detectAll(sample, { detectEncodings: ENCODINGS, minimumThreshold: 0 });
  if (!best.encoding || best.confidence < MIN_ENCODING_ODDS * (next?.confidence ?? 0)) return undefined;
  const text = decode(bytes, best.encoding);
  // A wrong encoding leaves control characters, or bytes with no meaning.
  return /[\u0080-\u009F\uFFFD]/.test(text) ? undefined : text;
}

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
