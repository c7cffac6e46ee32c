import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportModel, loadAgent, train } from '../../../scripts/entries/agents.js';
import { selectBackend } from '../../../agents/networks/backend.js';
import { createEvaluator } from '../../../agents/networks/architecture.js';
import { readCheckpoint, writeCheckpoint } from '../../../agents/checkpoints/checkpoint.js';
import { createGame } from '../../../env/index.js';
import { scratch } from '../../scratch.js';
import { cliJson, cliMistake } from '../../scripts/run-cli.js';
import { batchOf, expectClose, randomFloats, samplePositions, smallModel } from '../networks/fixtures.js';

const backend = await selectBackend();

async function expectSameOutputs(game, run: string, folder: string, loader: string, runOn: string) {
  const games = samplePositions(game, 40);
  const { record, weights } = readCheckpoint(run);
  const kind = record.design.network === 'lookahead' ? 'lookahead' : 'default';
  const observations = games.map((one) => [...one.observation(one.player, kind)]);
  const input = JSON.stringify({ folder, loader, backend: runOn, observations });
  const printed = execFileSync(process.execPath, ['tests/agents/export/run-plain.js'], {
    input,
    stdio: 'pipe',
  });
  const { batch, alone } = JSON.parse(String(printed));
  const [logits, values] = batch;

  const evaluator = await createEvaluator(record.design, game.ruleset.encoding);
  evaluator.load(weights);
  const decisions = batchOf(games, evaluator.encoding);
  const expected = evaluator.evaluate(decisions, decisions.rowsFrom(0));
  const legalLogits = games.flatMap((one, row) => one.legalActions().map((action) => logits[row][action]));
  // An action that a lookahead leaves out must get no chance.
  expectClose(
    legalLogits.filter((logit) => logit > -1e5),
    expected.logits,
    1e-5,
  );
  expectClose(values.flat(), expected.values, 1e-5);
  expectClose(alone.flat(2), [...logits[0], ...values[0]], 1e-5);

  const [exported, trained] = [await loadAgent(folder, game), await loadAgent(run, game)];
  const assess = (agent) => games.slice(0, 4).flatMap((one) => [...agent.policy(one.seat())]);
  expectClose(assess(exported), assess(trained), 1e-3);
  const play = (agent) => agent.actBatch(games.map((one) => one.clone().seat()));
  expect(play(exported)).toEqual(play(trained));
}

describe('plain TensorFlow.js gives the same logits and values', () => {
  test.each([
    { game: 'kards', network: 'lookahead' },
    { game: 'kards', network: 'cards' },
    { game: 'kards', network: 'flat' },
    { game: 'boss', network: 'cards' },
    { game: 'boss', network: 'sorted' },
    { game: 'boss', model: smallModel },
  ])('in $game, for network %#', async (options) => {
    const path = scratch();
    await train({ ...options, steps: 64, envs: 8, workers: 1, out: path('run') });
    // A bias that is still near zero would hide a fault in how it is added.
    const { record, weights } = readCheckpoint(path('run'));
    writeCheckpoint(path('run'), { record, weights: randomFloats(weights.length, 'export', 0.2) });
    const { loader } = await exportModel({ game: options.game, agent: path('run'), out: path('model') });
    await expectSameOutputs(createGame(options.game), path('run'), path('model'), loader, backend);
  });

  test.each([
    { line: 'kards', run: 'kards', game: createGame('kards', { decks: 'random' }) },
    { line: 'boss --floor 7', run: 'boss-7', game: createGame('boss', { floor: 7 }) },
  ])('for the pretrained agent of $line, on the cpu backend', async ({ line, run, game }) => {
    const path = scratch();
    const { loader } = cliJson(`export ${line} pretrained --json`, { cwd: path() });
    await expectSameOutputs(game, `agents/pretrained/${run}`, path('model'), loader, 'cpu');
  });
});

test.runIf(backend === 'tensorflow')(
  "the manual's tfjs-node sample runs without what Node 23 removed",
  async () => {
    const [, sample] = /## With tfjs-node.*?```js(.*?)```/s.exec(readFileSync('docs/export.md', 'utf8'));
    const removal = "const util = require('node:util'); delete util.isArray; delete util.isNullOrUndefined;";
    const path = scratch({ 'sample.mjs': sample, 'removal.cjs': removal });
    symlinkSync(resolve('node_modules'), path('node_modules'));
    await exportModel({ game: 'boss', agent: 'pretrained', out: path('model') });
    const options = { cwd: path(), stdio: 'pipe', encoding: 'utf8' };
    const printed = execFileSync(process.execPath, ['--require', './removal.cjs', 'sample.mjs'], options);
    expect(printed).toBe(`[ 1, ${createGame('boss').ruleset.encoding.actions.length} ]\n`);
  },
);

test('nothing is overwritten, and only a network of that game is taken', () => {
  const path = scratch({ 'model/model.json': 'mine' });
  expect(cliMistake('export boss pretrained', { cwd: path() })).toContain('already exists');
  expect(readFileSync(path('model/model.json'), 'utf8')).toBe('mine');
  expect(cliMistake(`export kards greedy --out ${path('a')}`)).toContain('"pretrained" or a run\'s folder');
  expect(cliMistake(`export kards agents/pretrained/boss-4 --out ${path('a')}`)).toContain(
    'is for "BossFight-v0"',
  );
});

test('an exported model that does not fit, or is damaged, is refused as an agent', async () => {
  const [path, game] = [scratch(), createGame('boss')];
  await exportModel({ game, agent: 'pretrained', out: path('model') });
  await expect(loadAgent(path('model/model.json'), createGame('kards'))).rejects.toThrow(
    /is for "BossFight-v0"/,
  );
  truncateSync(path('model/weights.bin'), 100);
  await expect(loadAgent(path('model'), game)).rejects.toThrow(/weights.bin does not have \d+ bytes/);
  writeFileSync(path('model/model.json'), '{');
  await expect(loadAgent(path('model'), game)).rejects.toThrow(/is damaged/);
});
