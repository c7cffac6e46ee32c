import { pathToFileURL } from 'node:url';
import { UsageError } from '../../env/core/checks.js';
import { describeThrown } from '../../env/core/describe-thrown.js';
import { parsePlugin } from '../../env/kards/language/checks/plugin.js';
import type { Plugin } from '../../env/kards/language/vocabulary/plugin.js';
import { requireFile, showPath } from './text-file.js';

/** Runs a module, and gives its default export with the `url` that worker threads load it from. */
export async function loadPlugin(path: string): Promise<Plugin> {
  requireFile('plug-in module', path);
  const url = pathToFileURL(path).href;
  const { default: exported } = await import(url).catch((cause: unknown) => {
    const advice = path.endsWith('.mjs') ? '' : '. A plug-in is an ES module, such as a .mjs file.';
    throw new UsageError(`The plug-in ${showPath(path)} failed to load: ${describeThrown(cause)}${advice}`, {
      cause,
    });
  });
  if (typeof exported !== 'object' || exported === null) {
    throw new UsageError(
      `${showPath(path)} exports no plug-in. End it with: export default { name, keywords, ... }`,
    );
  }
  try {
    return parsePlugin({ ...exported, url });
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${showPath(path)}: ${error.message}`) : error;
  }
}
