import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { expect, test } from 'vitest';
import { readCheckpoint } from '../../../agents/checkpoints/checkpoint.js';
import { SETTING_NAMES, SETTINGS } from '../../../agents/checkpoints/settings.js';
import { train } from '../../../agents/ppo/train.js';
import { createGame } from '../../../env/games.js';
import { readCards } from '../../../runtime/files/card-file.js';
import { addTrainCommand } from '../../../scripts/commands/train.js';
import { planTraining } from '../../../scripts/train/plan.js';
import { scratch } from '../../scratch.js';

async function plan(args: string, config?: string) {
  const program = new Command().exitOverride().configureOutput({ writeErr() {} });
  addTrainCommand(program);
  let result;
  program.commands[0].action(async (game, _, command) => void (result = await planTraining(game, command)));
  const file = config === undefined ? [] : ['--config', scratch({ 'c.yaml': config })('c.yaml')];
  await program.parseAsync(['train', ...args.split(' ').filter(Boolean), ...file], { from: 'user' });
  return result;
}

const flagOf = (name) => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

test.each(SETTING_NAMES)('%s is a flag and a key of a config file, and is in the manual', async (name) => {
  const value = SETTINGS[name].default ?? 5;
  expect((await plan(`boss ${flagOf(name)} ${value}`)).options[name]).toBe(value);
  expect((await plan('boss', `${name}: ${value}`)).options[name]).toBe(value);
  expect(readFileSync('docs/training.md', 'utf8')).toContain(`\`${name}\``);
});

test('the command line wins over the file, and its budget replaces one of the other kind', async () => {
  const config =
    'game: boss\nsteps: 2e6\nclip: 0.1\nenvs: 8\nopponent: [self, honest]\noptions: { floor: 7, copies: 9 }';
  const { options } = await plan('--minutes 2 --envs 4 --hand-size 3', config);
  expect(options).toMatchObject({
    minutes: 2,
    steps: undefined,
    clip: 0.1,
    envs: 4,
    opponent: ['self', 'honest'],
  });
  expect(options.game.ruleset.options).toMatchObject({ floor: 7, copies: 9, handSize: 3 });
  expect((await plan('--floor 4', config)).options.game.ruleset.options).toEqual(
    createGame('boss').ruleset.options,
  );
  expect((await plan('kards', 'mulligan: false')).options.game.ruleset.options.mulligan).toBe(false);
});

test.each([
  ['boss --seed 0,1,a', undefined, [0, 1, 'a']],
  ['boss --seed 3，4', undefined, [3, 4]],
  ['boss', 'seed: 0,1', [0, 1]],
  ['boss', 'seed: [5, "7", "a,b"]', [5, '7', 'a,b']],
  ['boss --seed 9', 'seed: [5, 6]', [9]],
])('%s with %j has the seeds %j', async (args, config, seeds) => {
  expect((await plan(args, config)).seeds).toEqual(seeds);
});

test.each([
  ['', undefined, 'Name the game'],
  ['boss --seed 1,000', undefined, 'such as 0,1,2'],
  ['boss --seed 1,', undefined, 'such as 0,1,2'],
  ['boss --seed 1,1', undefined, 'each of them once'],
  ['boss --clip 2', undefined, 'Give a number from 0 to 1.'],
  ['boss', '- 1', 'a setting on each line'],
  [
    'boss',
    'envs: 8\nlearning-rate: 1',
    'line 2: Unknown setting "learning-rate". Did you mean "learningRate"?',
  ],
  ['boss', 'width: 100', 'multiple of 32'],
  ['boss', 'envs: [1, 2]', 'Give one value.'],
  ['boss', 'envs:', 'Give a number or text.'],
  ['boss', 'backend: cpu', 'tensorflow, wasm'],
  ['boss', 'seed: [-1]', 'Each seed must be'],
  ['boss', 'resume: true', 'Give --resume on the command line.'],
  ['kards', 'mulligan: no', 'Give true or false.'],
  ['kards', 'game: boss', 'must be kards, as on the command line'],
  ['boss --decks usa', 'options: { floor: 7 }', 'option "decks"'],
  ['boss', 'options: 7', 'options of createGame'],
  ['kards', 'plugin: examples/random-agent.js', 'never loads code. Give --plugin'],
  ['boss', 'reward: examples/random-agent.js', 'never loads code. Give --reward'],
  ['boss', 'opponent: [self, examples/random-agent.js]', 'never loads code. Give --opponent'],
])('%j with %j is refused', async (args, config, advice) => {
  await expect(plan(args, config)).rejects.toThrow(advice);
});

test("a run's own file repeats it, with its cards, a text seed and the module that is named again", async () => {
  const path = scratch({ 'reward.mjs': 'export default ({ reward }) => reward - 0.01;' });
  const game = createGame('kards', { cards: await readCards(['examples/cards.yaml']), mulligan: false });
  const settings = { steps: 64, envs: 8, width: 32, clip: 0.1, seed: '7', workers: 1 };
  await train({ ...settings, game, opponent: 'self', reward: path('reward.mjs'), out: path('a') });
  const args = `--config ${path('a/run-config.json')} --out ${path('b')}`;
  await expect(plan(args)).rejects.toThrow('Give --reward');
  await train((await plan(`${args} --reward ${path('reward.mjs')}`)).options);
  const [first, second] = ['a', 'b'].map((name) => readCheckpoint(path(name)));
  expect(second.record).toEqual({ ...first.record, seconds: expect.any(Number) });
  expect(Buffer.from(second.weights.buffer).equals(Buffer.from(first.weights.buffer))).toBe(true);
});

test('a config file that release 0.2.0 wrote gives each of its settings', async () => {
  const path = 'tests/fixtures/v2/run-config.json';
  const { version: _, game, options: gameOptions, ...settings } = JSON.parse(readFileSync(path, 'utf8'));
  const { name, options } = await plan(`--config ${path}`);
  expect([name, options.game.ruleset.options]).toEqual([game, gameOptions]);
  expect(options).toMatchObject({ ...settings, network: 'sorted', averaging: 0.2, responseShare: 0 });
});
