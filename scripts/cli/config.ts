import { type Command, InvalidArgumentError, type Option } from 'commander';
import { quote, suggest } from '../../env/core/checks.js';
import type { DataFile } from '../../runtime/files/data-file.js';

const isScalar = (value: unknown): boolean => ['string', 'number', 'boolean'].includes(typeof value);

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A value in a file, read as the flag would read it. A list stands for a flag that is repeated. */
function parseValue(option: Option, value: unknown): unknown {
  if (!option.required) {
    if (typeof value === 'boolean') return value;
    throw new InvalidArgumentError('Give true or false.');
  }
  const items: unknown[] = Array.isArray(value) ? value : [value];
  if (items.length === 0 || !items.every(isScalar)) throw new InvalidArgumentError('Give a number or text.');
  const parsed = items.reduce(
    (earlier, item) => (option.parseArg ? option.parseArg(String(item), earlier) : String(item)),
    undefined,
  );
  if (Array.isArray(value) && !Array.isArray(parsed)) throw new InvalidArgumentError('Give one value.');
  return parsed;
}

/**
 * The flags that a config file sets, by their options' names. Each is checked, and then left out if the command line
 * has that flag. The caller reads the `otherKeys` itself.
 */
export async function readConfigFlags(
  file: DataFile,
  command: Command,
  otherKeys: readonly string[],
  commandLineOnly: readonly string[],
): Promise<Record<string, unknown>> {
  if (!isMapping(file.value))
    return file.refuse([], 'A config file has a setting on each line, such as "steps: 100000".');
  const options = new Map(command.options.map((option) => [option.attributeName(), option]));
  const flags: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(file.value)) {
    if (otherKeys.includes(name)) continue;
    const option = options.get(name);
    if (option === undefined) {
      return file.refuse(
        [name],
        `Unknown setting ${quote(name)}. ${suggest(name, [...options.keys(), ...otherKeys])}`,
      );
    }
    if (commandLineOnly.includes(name)) {
      return file.refuse(
        [name],
        `A config file cannot set ${quote(name)}. Give ${option.long} on the command line.`,
      );
    }
    try {
      const parsed = parseValue(option, value);
      if (command.getOptionValueSource(name) !== 'cli') flags[name] = parsed;
    } catch (error) {
      if (!(error instanceof InvalidArgumentError)) throw error;
      return file.refuse([name], `${quote(name)} cannot be ${quote(value)}. ${error.message}`);
    }
  }
  return flags;
}
