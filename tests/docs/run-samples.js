// Runs the code samples of the pages named, or of all. docs/testing.md has the rules, and budgets.js the caps.
import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { capWritten } from './budgets.js';
import { PAGES, ROOT } from './pages.js';
import { samplesOf } from './samples.js';

const SECONDS_FOR_A_SAMPLE = 240;

/** What a scratch folder borrows from the checkout. */
const LINKS = {
  dist: 'dist',
  'node_modules/kards-gym': '.',
  'node_modules/@tensorflow': 'node_modules/@tensorflow',
  'node_modules/@types': 'node_modules/@types',
  'node_modules/.bin/kards-gym': 'tests/docs/kards-gym.js',
  'node_modules/.bin/tsc': 'node_modules/.bin/tsc',
};

function makeScratch() {
  const folder = mkdtempSync(join(tmpdir(), 'kards-gym-docs-'));
  for (const [link, target] of Object.entries(LINKS)) {
    mkdirSync(dirname(join(folder, link)), { recursive: true });
    symlinkSync(join(ROOT, target), join(folder, link));
  }
  cpSync(join(ROOT, 'examples'), join(folder, 'examples'), { recursive: true });
  // These two come without their pre-scripts, which would install and build again.
  const { start, soak } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).scripts;
  const scripts = { start: start.replace('node dist/cli.js', 'kards-gym'), soak: capWritten(soak) };
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'module', scripts }));
  return folder;
}

/** Puts a pretrained agent in each run's folder that the code takes for granted. */
function supplyRuns(code, folder) {
  const made = code.match(/(?<=--out |out: ')runs\/[\w-]+/g) ?? [];
  for (const run of code.match(/\bruns\/[\w-]+/g) ?? []) {
    if (made.includes(run) || existsSync(join(folder, run))) continue;
    const agent = run.includes('boss') ? 'boss-4' : 'kards';
    cpSync(join(ROOT, 'dist/pretrained', agent), join(folder, run), { recursive: true });
  }
}

async function runSample({ first = ':', command, file, code }, folder) {
  writeFileSync(join(folder, file), capWritten(code));
  supplyRuns(code, folder);
  const env = {
    ...process.env,
    PATH: join(folder, 'node_modules/.bin') + delimiter + process.env.PATH,
    PYTHONPATH: join(ROOT, 'python'),
    KARDS_GYM_SAVES: join(folder, 'saves'),
    npm_config_offline: 'true',
  };
  // Unlike execFile's own limit, `timeout` also ends what the shell has started.
  const words = ['--verbose', SECONDS_FOR_A_SAMPLE, 'bash', '-ec', `${first}\n${command}`, 'bash', file];
  const running = promisify(execFile)('timeout', words, { cwd: folder, env, maxBuffer: Infinity });
  running.child.stdin.end();
  await running;
}

const counts = { passed: 0, failed: 0, excused: 0 };

function report(outcome, place, detail) {
  counts[outcome]++;
  console.log(`${outcome.padEnd(8)}${place}  ${detail}`);
}

async function runPage({ page, samples }) {
  const folder = makeScratch();
  for (const sample of samples) {
    const place = `${page}:${sample.line}`;
    if (sample.excuse) report('excused', place, sample.excuse);
    if (!sample.command) continue;
    const start = performance.now();
    await runSample(sample, folder).then(
      () => report('passed', place, `${((performance.now() - start) / 1000).toFixed(1)} s`),
      ({ stdout, stderr }) =>
        report('failed', place, `\n${stdout}${stderr}`.split('\n').slice(-25).join('\n')),
    );
  }
  rmSync(folder, { recursive: true });
}

const named = process.argv.slice(2);
const pages = (named.length > 0 ? named : PAGES).map((page) => ({
  page,
  samples: samplesOf(readFileSync(resolve(ROOT, page), 'utf8'), page),
}));
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    while (pages.length > 0) await runPage(pages.shift());
  }),
);
console.log(`${counts.passed} passed, ${counts.failed} failed, ${counts.excused} excused`);
if (counts.failed > 0) process.exitCode = 1;
