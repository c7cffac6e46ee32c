import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, posix, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../scratch.js';

/** Lints a project of these imports, each as `[from, to]`, and gives the files that break the rule. */
function breaking(rule, imports, write = (path) => `export type { T } from '${path}';`) {
  const files = { '.oxlintrc.json': readFileSync('.oxlintrc.json') };
  for (const [from, to] of imports) {
    const isPackage = /^[@#]|^kards-gym/.test(to);
    files[`${from}.ts`] = write(
      isPackage ? to : posix.relative(dirname(from), `${to}.js`).replace(/^\w/, './$&'),
    );
    if (!isPackage) files[`${to}.ts`] ??= 'export type T = 1;';
  }
  const oxlint = [resolve('node_modules/oxlint/bin/oxlint'), '--format=json'];
  const { stdout } = spawnSync(process.execPath, oxlint, { cwd: scratch(files)(), encoding: 'utf8' });
  const found = JSON.parse(stdout).diagnostics.filter(({ code }) => code.includes(rule));
  return found.map(({ filename }) => filename.replaceAll('\\', '/').slice(0, -'.ts'.length)).sort();
}

const bothWays = (pairs) =>
  pairs.flatMap(([one, other]) => [
    [one, other],
    [other, one],
  ]);

test.each([
  ['types', undefined],
  ['values', (path) => `export { x } from '${path}';`],
])('a circle of %s that crosses a folder is refused', (_, write) => {
  const circles = [
    ['agents/ppo/a', 'agents/search/a'],
    ['play/web/page/a', 'play/web/page/boss/a'],
    ['env/core/text/a', 'env/core/a'],
  ];
  const found = breaking('no-cycle', bothWays(circles), write);
  expect(found).toEqual(expect.arrayContaining(circles.map(([one]) => one)));
});

test.each([
  [['env', 'runtime', 'agents', 'evaluation', 'play', 'benchmarks', 'scripts', 'tools']],
  [['env/core', 'env/boss']],
  [
    [
      'env/core',
      ...['cards', 'state', 'rules', 'language', 'encoding', 'bots', '.'].map((name) => `env/kards/${name}`),
    ],
  ],
  [['play/text', 'play/hints', 'play/session', 'play/terminal', 'benchmarks']],
  [['play/session', 'play/web', 'scripts/cli', 'scripts/commands', 'tools']],
])('each of %j may import only those before it', (layers) => {
  const imports = layers.flatMap((from, row) =>
    layers.map((to, column) => [posix.join(from, `${column > row ? 'bad' : 'good'}${column}`), `${to}/game`]),
  );
  const bad = imports.map(([from]) => from).filter((from) => from.includes('bad'));
  expect(breaking('no-restricted-imports', imports)).toEqual(bad.sort());
});

test('source imports neither the built package nor tests, and env/ imports no TensorFlow.js', () => {
  const imports = ['env', 'env/core', 'env/kards/rules', 'agents', 'play/web'].flatMap((folder) =>
    [
      'kards-gym',
      'kards-gym/agents',
      '#dist/index.js',
      'tests/a',
      ...(folder.startsWith('env') ? ['@tensorflow/tfjs'] : []),
    ].map((to, index) => [`${folder}/a${index}`, to]),
  );
  expect(breaking('no-restricted-imports', imports)).toEqual(imports.map(([from]) => from).sort());
});
