import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UsageError } from '../../../env/index.js';
import { combineSeeds } from '../../../scripts/reports/runs/across-seeds.js';
import { compareRuns } from '../../../scripts/reports/runs/win-rates.js';
import { parseMetrics } from '../../../scripts/reports/runs/metrics-file.js';
import { summarizeMetrics } from '../../../scripts/reports/runs/summary.js';
import { FUZZ } from '../../fuzz.js';
import { scratch } from '../../scratch.js';
import { cliMistake, runCli } from '../run-cli.js';

const STORED = readFileSync('tests/fixtures/v1/metrics.jsonl', 'utf8');

const line = (iteration, more = {}) => ({
  steps: 100 * iteration,
  seconds: iteration,
  policyLoss: 0,
  valueLoss: iteration,
  entropy: 1,
  kl: 0,
  clipFraction: 0,
  winRates: { random: 0.5 },
  winRateGames: 20,
  ...more,
});

const lines = (count, more = () => ({})) =>
  Array.from({ length: count }, (_, at) => line(at + 1, more(at + 1)));
const jsonl = (list) => list.map((one) => `${JSON.stringify(one)}\n`).join('');
const runsIn = (path) =>
  JSON.parse(/id="data"[^>]*>([^<]*)<\/script>/.exec(readFileSync(path, 'utf8'))[1]).runs;

test('a point is the mean of its lines, and the last is at the end of the run', () => {
  expect(summarizeMetrics(lines(6), 2).curves.valueLoss).toEqual([
    [300, 3, 2],
    [600, 6, 5],
  ]);
});

test('throughput is that of each stretch, so a slowdown shows', () => {
  const slowing = lines(4, (at) => ({ seconds: [0, 1, 2, 6, 10][at] }));
  expect(summarizeMetrics(slowing, 2).curves.stepsPerSecond.map((point) => point[2])).toEqual([100, 25]);
});

test('a win rate is drawn where it was measured, not on each line that repeats it', () => {
  const measuredTwice = lines(5, (at) => ({ winRates: { random: at < 3 ? 0.25 : 0.75 } }));
  expect(summarizeMetrics(measuredTwice, 100).winRates.random.map((point) => point[0])).toEqual([
    100, 300, 500,
  ]);
});

test('the last win rates have 95% intervals, also in a stored metrics file', () => {
  const [low, high] = summarizeMetrics([line(1, { winRateGames: 100 })], 2).finalWinRates.random.interval;
  expect([low, high]).toEqual([expect.closeTo(0.404, 3), expect.closeTo(0.596, 3)]);
  const { rate, interval } = summarizeMetrics(parseMetrics(STORED, 'm'), 2).finalWinRates.random;
  expect([interval[0] < rate, rate <= interval[1], interval[1] - interval[0] > 0.1]).toEqual([
    true,
    true,
    true,
  ]);
});

test.each([
  [32, 'Against random, b, c and a are too close to call.'],
  [2000, 'Against random, b and c are too close to call. The other runs are behind.'],
  [50_000, 'Against random, b is ahead.'],
])('runs rated on %i games are ranked only as far as the games tell', (winRateGames, verdict) => {
  const run = (name, random, game = 'one') => ({
    name,
    game,
    ...summarizeMetrics([line(1, { winRates: { random }, winRateGames })], 2),
  });
  const runs = [run('a', 0.6), run('b', 0.7), run('c', 0.69), run('other floor', 0.99, 'two')];
  expect(compareRuns(runs.slice(0, 3))).toEqual([verdict]);
  expect(compareRuns(runs)).toEqual(['These runs played different games, so they are not ranked.']);
});

test('half a last line is left out, and a damaged line is named', () => {
  expect(parseMetrics(STORED, 'm')).toHaveLength(6);
  expect(parseMetrics(STORED.slice(0, -20), 'm')).toHaveLength(5);
  expect(parseMetrics(STORED.replaceAll('\n', '\r\n'), 'm')).toHaveLength(6);
  expect(() => parseMetrics(STORED.replace('\n{', '\n'), 'm')).toThrow(
    'Line 2 of m is not what train writes',
  );
  expect(() => parseMetrics(STORED + STORED, 'm')).toThrow('Line 7 of m is no later');
});

test('any edit to the metrics gives finite curves, or is refused', () => {
  const insertion = fc.oneof(fc.json(), fc.string({ maxLength: 2 }), fc.nat().map(String));
  const outcome = (text) => {
    try {
      const { curves, winRates } = summarizeMetrics(parseMetrics(text, 'm'), 4);
      return Object.values({ ...curves, ...winRates })
        .flat(2)
        .every(Number.isFinite);
    } catch (error) {
      return error instanceof UsageError;
    }
  };
  const survives = (at, length, inserted) => {
    expect(outcome(STORED.slice(0, at) + inserted + STORED.slice(at + length))).toBe(true);
  };
  fc.assert(fc.property(fc.nat(STORED.length), fc.nat(3), insertion, survives), FUZZ);
});

test('a long run and a short one share a small page, where names stay text', () => {
  const name = '<script>$&';
  const path = scratch({
    'a/run/metrics.jsonl': jsonl(lines(50_000)),
    [`${name}/run/metrics.jsonl`]: STORED,
  });
  expect(runCli(['report', 'a/run', `${name}/run/`, './a/run'], { cwd: path() }).stdout).toBe(
    'report.html\n',
  );
  expect(runsIn(path('report.html'))).toMatchObject([{ name: 'a/run', steps: 5e6 }, { name: `${name}/run` }]);
  const page = readFileSync(path('report.html'), 'utf8');
  expect(page.length).toBeLessThan(150_000);
  expect(page).not.toMatch(/<[^>\s]+\s+(src|href)=/);
});

test("only a run's own report is replaced unasked", () => {
  const path = scratch({ 'a/metrics.jsonl': STORED, 'b/metrics.jsonl': STORED, 'b/report.html': 'mine' });
  const cwd = path();
  expect([1, 2].map(() => runCli('report a', { cwd }).status)).toEqual([0, 0]);
  expect(cliMistake('report b', { cwd })).toContain('already exists');
  expect(cliMistake('report a b --out a/report.html', { cwd })).toContain('--force');
  expect(cliMistake('report a --out b', { cwd })).toContain('ends in .html');
  expect(cliMistake('report a c', { cwd })).toContain('c is no folder');
  expect([readFileSync(path('b/report.html'), 'utf8'), existsSync(path('report.html'))]).toEqual([
    'mine',
    false,
  ]);
  runCli('report a b --out a/report.html --force', { cwd });
  expect(runsIn(path('a/report.html'))).toHaveLength(2);
  expect(readFileSync(path('a/report.html'), 'utf8')).toContain('a and b are too close to call');
});

test("train leaves a report with the run's settings", () => {
  const path = scratch();
  const { stdout, stderr } = runCli('train boss --steps 2000 --seed 5 --floor 7 --workers 1 --out run', {
    cwd: path(),
  });
  expect(stderr).toContain('report.html');
  expect(stdout).toMatch(/42 games.*95% intervals.* \d+% \(\d+% to \d+%\) vs random/);
  const [{ settings, winRates }] = runsIn(path('run/report.html'));
  expect(settings).toMatchObject({ seed: '5', floor: '7' });
  expect(winRates.random).toHaveLength(1);
});

test('seeds become one curve with a margin, apart from one that is unfinished or has other settings', () => {
  const run = (seed, loss, more = {}) => ({
    name: `a/seed-${seed}`,
    settings: { seed: `${seed}`, clip: '0.2' },
    ...summarizeMetrics(
      lines(2, (at) => ({ steps: (seed + 1) * 100 * at, valueLoss: loss * at })),
      4,
    ),
    ...more,
  });
  const runs = [
    run(0, 1),
    run(1, 4),
    run(2, 9, { isUnfinished: true }),
    run(3, 9, { settings: { clip: '0.1' } }),
  ];
  const [group, ...others] = combineSeeds(runs);
  expect(others.map(({ name }) => name)).toEqual(['a/seed-2', 'a/seed-3']);
  expect(group).toMatchObject({ name: 'a/seed-*', seeds: 2, settings: { seed: '0, 1' } });
  expect(group.curves.valueLoss).toEqual([[200, 1.5, 3, 12.706]]);
  expect(group.finalWinRates.random).toMatchObject({ rate: 0.5, games: 40 });
});
