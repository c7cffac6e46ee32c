import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { quote, UsageError } from '../../env/core/checks.js';
import { parseJson } from '../../runtime/files/text-file.js';
import { isRunFolder } from '../checkpoints/folder.js';

export const MODEL_FILE = 'model.json';
export const WEIGHTS_FILE = 'weights.bin';

const MODEL = z.looseObject({
  format: z.enum(['graph-model', 'layers-model']),
  userDefinedMetadata: z.object({
    env: z.string(),
    actions: z.array(z.string()),
    /** The kind of observation that the model takes, unless it is the default. */
    observation: z.optional(z.literal('lookahead')),
    /** The boss fight's sizes, which scale the model's inputs. */
    options: z.optional(z.record(z.string(), z.unknown())),
  }),
});

/** The folder that `export` wrote, if `path` is one or is its model.json. */
export function exportFolder(path: string): string | undefined {
  const folder = basename(path) === MODEL_FILE ? dirname(path) : path;
  const hasFiles = [MODEL_FILE, WEIGHTS_FILE].every((name) => existsSync(join(folder, name)));
  return hasFiles && !isRunFolder(path) ? folder : undefined;
}

export function readModelFile(folder: string): z.output<typeof MODEL> {
  const { data } = MODEL.safeParse(parseJson(readFileSync(join(folder, MODEL_FILE), 'utf8')));
  if (data !== undefined) return data;
  throw new UsageError(`${quote(join(folder, MODEL_FILE))} is damaged, or export did not write it.`);
}
