import { expect, onTestFinished, test, vi } from 'vitest';
import { commandLine } from '../../runtime/command-line.js';

function printedOn(platform, words, { script = 'cli.js', prompt = undefined } = {}) {
  vi.stubGlobal('process', { ...process, platform, argv: ['node', script], env: { PROMPT: prompt } });
  onTestFinished(() => vi.unstubAllGlobals());
  return commandLine(...words);
}

test.each([
  ['linux', 'runs/a-1', 'runs/a-1'],
  ['linux', "Kim's run", `'Kim'\\''s run'`],
  ['win32', 'runs/a-1', 'runs/a-1'],
  ['win32', "runs\\Kim's run", `"runs\\Kim's run"`],
  ['win32', 'germany,usa', '"germany,usa"'],
  ['win32', '@run', '"@run"'],
  ['win32', 'my runs\\', '"my runs\\\\"'],
  ['win32', '\\\\host\\c$\\run', '"\\\\host\\c$\\run"'],
  ['win32', "Kim's $run", "'Kim''s $run'"],
])('on %s, %s is printed as %s', (platform, word, printed) => {
  expect(printedOn(platform, [word])).toBe(`node cli.js ${printed}`);
});

test('cmd.exe never gets single quotes, which it would keep', () => {
  expect(printedOn('win32', ['$run'], { prompt: '$P$G' })).toBe('node cli.js "$run"');
});

test("npm's batch file, which starts the script by its real path, is printed as npx", () => {
  const script = 'C:\\work\\node_modules\\kards-gym\\dist\\cli.js';
  expect(printedOn('win32', ['play'], { script })).toBe('npx kards-gym play');
});
