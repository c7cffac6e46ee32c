// Uses the package that is installed in the current folder, as its user would. .ci/package runs it.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const COMMAND = 'node_modules/.bin/kards-gym';
const OPTIONS = { timeout: 300_000, env: { ...process.env, KARDS_GYM_SAVES: resolve('saves') } };

const run = (program, line, input = '') =>
  execFileSync(program, line.split(' '), { ...OPTIONS, input, encoding: 'utf8', stdio: 'pipe' });
const json = (line) => JSON.parse(run(COMMAND, `${line} --json`));

async function tryWeb() {
  const server = spawn(COMMAND, ['play', 'kards', '--web'], {
    ...OPTIONS,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'exit');
  try {
    const { value: link } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(link)).text());
    const response = await fetch(new URL(script, link));
    assert.match(response.headers.get('content-type'), /javascript/);
    assert.match(await response.text(), /WebSocket/);
  } finally {
    server.kill('SIGINT');
    await ended;
  }
}

const trained = json('train kards --steps 2000 --workers 2');
assert.deepEqual([trained.backend, trained.workers], ['wasm', 2]);
assert.match(readFileSync(`${trained.out}/report.html`, 'utf8'), /uPlot/);
assert.match(run(COMMAND, `arena kards pretrained ${trained.out} --games 4 --csv`), /\npretrained,/);
assert.match(run(COMMAND, 'play boss --lang en --seed 1', 'follow 1 good\n'), /trained agent[^]*Round 1/);
assert.ok(json('bench boss/rules --seconds 0.1').cases[0].perSecond > 0);
assert.equal(json('export boss pretrained').loader, 'loadGraphModel');
await tryWeb();

cpSync('node_modules/kards-gym/examples/random-agent.js', 'example.mjs');
assert.match(run('node', 'example.mjs'), /BossFight-v0: won \d+/);
assert.equal(run('node', "--print typeof(require('kards-gym').KardsEnv)"), 'function\n');

// `pip install` takes the client from here.
const client = (root) =>
  readdirSync(new URL('python/kards_gym', root), { recursive: true })
    .filter((name) => /\.(py|typed)$/.test(name))
    .sort();
assert.deepEqual(
  client(pathToFileURL('node_modules/kards-gym/')),
  client(new URL('../../', import.meta.url)),
);
assert.match(readFileSync('node_modules/kards-gym/python/pyproject.toml', 'utf8'), /name = "kards-gym"/);

console.log(`On Node ${process.version}, the installed package trains, rates, plays, serves and benchmarks.`);
