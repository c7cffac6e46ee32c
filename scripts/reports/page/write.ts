import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { UsageError } from '../../../env/core/checks.js';
import { builtFile } from '../../../runtime/built-file.js';
import { isFolder, showPath } from '../../../runtime/files/text-file.js';
import { makeFolder, writeAtomic } from '../../../runtime/files/write-file.js';
import { requireOutputPath } from '../../cli/output-path.js';
import type { ResultPage } from './data.js';

const DATA_SLOT = '"DATA"';

/** Call it before the work, so that a bad path costs no time. `flag` is the one that gave the path. */
export function requirePagePath(path: string, flag: string, force: boolean = false): void {
  if (isFolder(path) || !/\.html?$/i.test(basename(path))) {
    throw new UsageError(
      `${showPath(path)} cannot be the page. Give ${flag} a file name that ends in .html.`,
    );
  }
  requireOutputPath(path, flag, force);
}

export function fillTemplate(name: 'training' | 'result', path: string, data: object): void {
  const template = readFileSync(builtFile(`${name}-template.html`), 'utf8');
  makeFolder(dirname(path));
  // With no "<" in it, a name cannot close the script element that holds it.
  writeAtomic(
    path,
    template.replace(DATA_SLOT, () => JSON.stringify(data).replaceAll('<', '\\u003c')),
  );
}

export const writePage = (path: string, page: ResultPage): void => fillTemplate('result', path, page);
