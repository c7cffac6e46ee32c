import { pathToFileURL } from 'node:url';
import { quote, UsageError } from '../../env/core/checks.js';
import { describeThrown } from '../../env/core/describe-thrown.js';
import { requireFile } from '../../runtime/files/text-file.js';

/** An option that is a function, or the path of a module whose default export is that function. */
export async function loadFunction<Loaded>(name: string, option: Loaded | string): Promise<Loaded> {
  if (typeof option !== 'string') return option;
  requireFile(`${name} module`, option);
  const { default: exported } = await import(pathToFileURL(option).href).catch((cause: unknown) => {
    throw new UsageError(`The ${name} ${quote(option)} failed to load: ${describeThrown(cause)}`, { cause });
  });
  if (typeof exported === 'function') return exported;
  throw new UsageError(`${quote(option)} exports no ${name}. Its default export must be a function.`);
}
