import { readdirSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'rolldown';
import shipped, { fastRules } from '../../rolldown.config.js';

export const BUNDLE = resolve('tests/bundled/dist');

/** Bundles env/ as the build does, except that every module is an entry, so that tests can import any of them. */
export async function setup() {
  const modules = readdirSync('env', { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  );
  rmSync(BUNDLE, { recursive: true, force: true });
  await build({
    ...shipped,
    input: Object.fromEntries(modules.map((file) => [file.slice(0, -'.ts'.length), `env/${file}`])),
    plugins: [fastRules],
    logLevel: 'silent',
    output: { ...shipped.output, dir: BUNDLE },
  });
}
