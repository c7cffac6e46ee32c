import { createRequire } from 'node:module';

/** The path of a file in dist/, whether this code runs from there or from its source. */
export const builtFile = (name: string): string => createRequire(import.meta.url).resolve(`#dist/${name}`);
