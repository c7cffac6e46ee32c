import { UsageError } from '../../env/core/checks.js';
import { matchesOver } from '../../env/core/json-data.js';
import type { Path } from '../../env/kards/language/checks/field-error.js';
import { parseJson, readTextFile, showPath } from './text-file.js';
import type { YamlFile } from './yaml-file.js';

/** A YAML or JSON file's value, and a way to report an error at the line of any part of it. */
export interface DataFile {
  readonly name: string;
  readonly value: unknown;
  refuse(path: Path, problem: string): Promise<never>;
}

/** Parsing time depends on these characters, far more than on the size. A card has up to about fifty. */
const MARKS = /[\n\r,[\]{}&!?]/;
const MAX_MARKS = 1_500_000;

const countColons = (text: string): number => text.split(':').length;

/** Nothing, unless the text is JSON with no field given twice, which `JSON.parse` would drop in silence. */
function parseStrictJson(text: string): unknown {
  const value = parseJson(text);
  return value !== undefined && countColons(JSON.stringify(value)) === countColons(text) ? value : undefined;
}

/** JSON is YAML too, but the YAML parser is far slower, so valid JSON goes through it only to find a mistake's line. */
export async function readDataFile(what: string, path: string, maxMegabytes: number): Promise<DataFile> {
  // Text copied from a chat comes in a code fence. Its lines stay, so that line numbers hold.
  const text = (await readTextFile(what, path, maxMegabytes)).replace(/^```\w*$/gm, '');
  if (matchesOver(text, MARKS, MAX_MARKS))
    throw new UsageError(`${showPath(path)} has over ${MAX_MARKS} lines, commas and brackets. Split it.`);
  const parseYaml = async (): Promise<YamlFile> => new (await import('./yaml-file.js')).YamlFile(path, text);
  const json = parseStrictJson(text);
  const yaml = json === undefined ? await parseYaml() : undefined;
  return {
    name: showPath(path),
    value: yaml === undefined ? json : yaml.value,
    refuse: async (at, problem) => (yaml ?? (await parseYaml())).refuse(at, problem),
  };
}
