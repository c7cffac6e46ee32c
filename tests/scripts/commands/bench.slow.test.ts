import { expect, test, vi } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { scratch } from '../../scratch.js';
import { cliJson, cliMistake, runCli } from '../run-cli.js';

test('the plain run is the rules, one env and a vector env, in both games', () => {
  const names = ['kards', 'boss'].flatMap((game) =>
    ['rules', 'env', 'vector-256'].map((name) => `${game}/${name}`),
  );
  expect(cliJson('bench --list --json').toSorted()).toEqual(names.toSorted());
});

test.each([
  ['boss', ['boss/rules', 'boss/env', 'boss/vector-256']],
  ['boss/env', ['boss/env']],
  ['BOSS/clone boss/rules', ['boss/rules', 'boss/clone']],
  ['boss/arena --workers 3', ['boss/arena-workers-1', 'boss/arena-workers-3']],
])('%j selects its cases', (filters, names) => {
  expect(cliJson(`bench ${filters} --list --json`)).toEqual(names);
});

test('a result has its figures, and a later run compares with it', () => {
  const result = cliJson('bench boss/rules --seconds 0.05 --floor 4 --json');
  const [rules] = result.cases;
  expect(result.settings).toContain('--floor 4');
  expect(result).toMatchObject({ version: manifest.version, options: { boss: { floor: 4 }, kards: {} } });
  expect(rules).toMatchObject({ name: 'boss/rules', unit: 'step', clock: 'cpu' });
  for (const figure of ['perSecond', 'yardsticks', 'units', 'residentBytes'])
    expect(rules[figure]).toBeGreaterThan(0);

  const slow = { ...result, cases: [{ ...rules, yardsticks: rules.yardsticks / 1e6, spread: 0 }] };
  const saved = scratch({ 'saved.json': JSON.stringify(slow) })('saved.json');
  const { stdout } = runCli(['bench', 'boss/rules', '--seconds', '0.05', '--compare', saved]);
  expect(stdout).toMatch(/boss\/rules .* steps\/s .*x faster/);
  expect(stdout).toMatch(/saved result is of other games: .*--floor 4/);
});

test('a case that needs Python is skipped without it, and refused if it is the only one', () => {
  vi.stubEnv('KARDS_GYM_PYTHON', 'no-such-python');
  const { cases, skipped } = cliJson('bench boss/act-python boss/rules --seconds 0.05 --json');
  expect(cases.map(({ name }) => name)).toEqual(['boss/rules']);
  expect(skipped).toEqual([{ name: 'boss/act-python', reason: expect.stringContaining('needs Python') }]);
  expect(cliMistake('bench boss/act-python')).toContain('needs Python');
});

test('a wrong filter or saved file is refused before anything runs', () => {
  const path = scratch({ 'other.json': '{"cases": 1}' });
  expect(cliMistake('bench clome')).toContain('Did you mean "clone"?');
  expect(cliMistake(['bench', '--compare', path('other.json')])).toContain('not a saved benchmark');
  expect(cliMistake(['bench', '--compare', path('missing.json')])).toContain('missing.json');
});
