import type { Path } from '../../env/kards/checks/field-error.js';
import { readTextFile } from './text-file.js';
import type { YamlFile } from './yaml-file.js';

/** A YAML or JSON file's value, and a way to blame the line of any part of it. */
export interface DataFile {
  readonly value: unknown;
  refuse(path: Path, problem: string): Promise<never>;
}

const countColons = (text: string): number => text.split(':').length;

/** Nothing, unless the text is JSON with no field given twice, which `JSON.parse` would drop in silence. */
function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return countColons(JSON.stringify(value)) === countColons(text) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** JSON is YAML too, but the YAML parser is far slower, so sound JSON meets it only to find a mistake's line. */
export async function readDataFile(what: string, path: string, mostMegabytes: number): Promise<DataFile> {
  const text = await readTextFile(what, path, mostMegabytes);
  const parseYaml = async (): Promise<YamlFile> => new (await import('./yaml-file.js')).YamlFile(path, text);
  const json = parseJson(text);
  const yaml = json === undefined ? await parseYaml() : undefined;
  return {
    value: yaml === undefined ? json : yaml.value,
    refuse: async (at, problem) => (yaml ?? (await parseYaml())).refuse(at, problem),
  };
}
