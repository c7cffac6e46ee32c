import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { quote, suggest, UsageError } from '../../env/core/checks.js';

const UTF8 = new TextDecoder('utf-8', { fatal: true });

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** A path in full, unlike `quote`, since its end is what tells one file from another. */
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

export async function readTextFile(what: string, path: string, mostMegabytes: number): Promise<string> {
  requireFile(what, path);
  const mostBytes = mostMegabytes * 2 ** 20;
  // A pipe has no size to ask for, so the read itself stops just past the limit.
  const bytes =
    statSync(path).size > mostBytes ? null : await buffer(createReadStream(path, { end: mostBytes }));
  if (bytes === null || bytes.length > mostBytes) {
    throw new UsageError(
      `${showPath(path)} is over ${mostMegabytes} MB, the limit for a ${what}. Shorten it.`,
    );
  }
  try {
    return UTF8.decode(bytes);
  } catch {
    throw new UsageError(`${showPath(path)} is not UTF-8 text. Save it again with the encoding UTF-8.`);
  }
}

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
