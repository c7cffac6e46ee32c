import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../scratch.js';
import { capDefaults, capWritten } from './budgets.js';
import { PAGES, readPage } from './pages.js';
import { samplesOf } from './samples.js';

const block = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n\n`;

test('every block of the manual is output, or is run by .ci/docs, or is excused', () => {
  expect(PAGES.flatMap((page) => samplesOf(readPage(page), page)).length).toBeGreaterThan(40);
});

test.each([
  ['another language', block('ruby', 'puts 1')],
  ['no language', block('', 'ls')],
  ['indented code', '    ls\n'],
  ['a command as text', block('text', 'kards-gym cards')],
  ['an excuse without a reason', `<!-- not run: -->\n\n${block('ruby', 'puts 1')}`],
  ['an excuse for another block', `<!-- not run: why -->\n\n${block('sh', 'ls')}${block('ruby', 'puts 1')}`],
])('%s is refused', (_, text) => {
  expect(() => samplesOf(text, 'page.md')).toThrow(/page\.md:\d+ would not be run/);
});

test('budgets are capped, and never raised', () => {
  expect(capWritten('--games 10000 --games 1 steps: 100_000, ismcts:ms=500 learn(2e6) --floor 7')).toBe(
    '--games 8 --games 1 steps: 2048, ismcts:ms=10 learn(2048) --floor 7',
  );
  const capped = (line) => capDefaults(line.split(' ')).join(' ');
  expect(capped('arena kards ismcts:network=a ismcts:ms=1')).toBe(
    'arena kards ismcts:network=a,iterations=10 ismcts:ms=1 --games 8',
  );
  expect(capped('train boss --steps 1')).toBe('train boss --steps 1');
  expect(capped('bench --all')).toBe('bench boss/rules --all --seconds 0.02');
});

test('the runner fails on each broken sample, and on no other', () => {
  const page = scratch()('page.md');
  const blocks = [
    block('js', "// named.mjs\nimport 'kards-gym';"),
    block('sh', 'test -f named.mjs'),
    block('js', "import { missing } from 'kards-gym';"),
    block('ts', "const count: number = 'one';"),
    block('sh', 'kards-gym cards --no-such-flag\ntrue'),
    block('yaml', '- id: half-a-card'),
  ];
  writeFileSync(page, blocks.join(''));
  const { status, stdout } = spawnSync(process.execPath, ['tests/docs/run-samples.js', page], {
    encoding: 'utf8',
  });
  expect(stdout).toContain('2 passed, 4 failed, 0 excused');
  expect(status).toBe(1);
});
