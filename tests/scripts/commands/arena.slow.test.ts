import { expect, test } from 'vitest';
import { arena } from '../../../scripts/entries/agents.js';
import { createGame } from '../../../env/index.js';
import { scratch } from '../../scratch.js';
import { cliJson, cliMistake, runCli } from '../run-cli.js';

const unit = {
  id: 'lancer',
  name: 'Lancer',
  nation: 'usa',
  type: 'tank',
  cost: 1,
  activationCost: 0,
  attack: 1,
  defense: 1,
};

test('the command gives what the function gives, with the game flags applied', async () => {
  const game = createGame('boss', { floor: 7, handSize: 4, copies: 3, roundLimit: 2 });
  expect(
    cliJson(
      'arena boss honest random --floor 7 --hand-size 4 --copies 3 --round-limit 2 --games 300 --seed 9 --json',
    ),
  ).toEqual(await arena({ game, agents: ['honest', 'random'], games: 300, seed: 9, workers: 1 }));
});

test('the table shows the counts, the interval and both seats', () => {
  const [{ wins, losses }] = cliJson('arena boss honest random --games 100 --json').pairs;
  expect(runCli('arena boss honest random --games 100').stdout).toMatch(
    new RegExp(
      `honest +random +${wins} +0 +${losses} +${wins}\\.0% +[\\d.]+ to [\\d.]+% +[\\d.]+% +[\\d.]+%`,
    ),
  );
});

test('a module plays from an awkward path, and its illegal move is one line', () => {
  const cwd = scratch({
    '我的 agent #1.mjs': 'export default { act: (seat) => seat.legalActions()[0] };',
    'folds.mjs': 'export default { act: () => 10 };',
  })();
  expect(cliJson(['arena', 'boss', '我的 agent #1.mjs', 'random', '--json'], { cwd }).games).toBe(2000);
  expect(cliMistake('arena boss folds.mjs random', { cwd })).toContain('"folds.mjs" made an illegal move');
});

test("a variant of the user's own card is reported beside the decks and cards", () => {
  const cwd = scratch({
    'cards.json': JSON.stringify([unit, { ...unit, id: 'scout', name: 'Scout' }]),
    'mine.txt': '10 Lancer\n10 Scout',
    'same.json': JSON.stringify([unit]),
    'strong.json': JSON.stringify([{ ...unit, attack: 9, defense: 9 }]),
    'slip.json': JSON.stringify([{ ...unit, id: 'lancr', name: 'Other' }]),
  })();
  const line =
    'arena kards random random --cards cards.json --decks mine.txt,usa --no-deck-rules --games 200 --variant';
  expect(cliJson(`${line} same.json --json`, { cwd }).variant.decks[0].difference).toBe(0);
  const { stdout } = runCli(`${line} strong.json`, { cwd });
  expect(stdout).toMatch(
    /win rate against +mine +usa[^]*\nLancer +\d+[^]*With the variant.*\nmine .* \+[\d.]+ to \+/,
  );
  expect(cliMistake(`${line} slip.json`, { cwd })).toContain('Did you mean "lancer"?');
  expect(cliMistake('arena boss honest random --variant same.json', { cwd })).toContain(
    'changes KARDS cards',
  );
});

test('a second --variant is read with the first', () => {
  const args = 'arena kards random random --games 2 --variant missing.yaml --variant examples/cards.yaml';
  expect(cliMistake(args)).toContain('no card file at missing.yaml');
});

test('merge prints, in each form, what the unsharded command prints', () => {
  const line = 'arena boss honest random random --games 60';
  const cwd = scratch({
    'a.json': runCli(`${line} --shard 1/2`).stdout,
    'b.json': runCli(`${line} --shard 2/2 --workers 1`).stdout,
  })();
  for (const form of ['', ' --json', ' --csv']) {
    const { stdout } = runCli(`merge b.json a.json${form}`, { cwd });
    expect(stdout).toContain('honest');
    expect(stdout).toBe(runCli(line + form).stdout);
  }
  expect(cliMistake('merge a.json', { cwd })).toContain('Missing: 2/2');
  expect(cliMistake('merge a.json b.json --table cards', { cwd })).toContain('with --decks');
  expect(cliMistake(`${line} --shard 0/2`)).toContain('i from 1 to n');
});

test.each([
  ['arena boss noisy.mjs random --games 400 --workers 2 --shard 1/2', /^{[^]*}\n$/],
  ['arena boss noisy.mjs random --games 4 --table pairs', /^agent,against,/],
  ['train boss --opponent noisy.mjs --steps 64 --envs 8 --workers 1 --json', /^{[^]*}\n$/],
  ['cards --plugin noisy-rules.mjs --schema', /^{[^]*}\n$/],
])("what a user's module prints stays out of the data of %s", (line, data) => {
  const cwd = scratch({
    'noisy.mjs': "export default { act: (seat) => (console.log('psst'), seat.randomAction()) };",
    'noisy-rules.mjs': "console.log('psst'); export default { name: 'noisy' };",
  })();
  const { stdout, stderr } = runCli(line, { cwd });
  expect(stdout).toMatch(data);
  expect([stdout, stderr].map((text) => text.includes('psst'))).toEqual([false, true]);
});

test('in CSV a name stays text, and a negative rating a number', () => {
  const cwd = scratch({ '=A1,"x".mjs': 'export default { act: (seat) => seat.legalActions()[0] };' })();
  const { stdout } = runCli(['arena', 'boss', 'honest', 'random', '=A1,"x".mjs', '--csv'], { cwd });
  expect(stdout).toMatch(/^agent,elo,elo_low,elo_high,games,wins,/);
  expect(stdout).toContain(`\n"'=A1,""x"".mjs",`);
  expect(stdout).toMatch(/,-\d/);
});

test.each(['arena kards greedy random --games 40', 'arena kards random random', 'train kards --steps 20000'])(
  'a plug-in that throws is blamed, in one line, by %s',
  (line) => {
    const cwd = scratch({
      'dud.mjs': `export default { name: 'dud', keywords: { dud: {
        name: { en: 'Dud' }, text: { en: 'Fails.' }, dealsDamage() { throw new Error('no fuse'); } } } };`,
      'cards.json': JSON.stringify([{ ...unit, keywords: ['dud'] }]),
      'mine.txt': '20 Lancer',
    })();
    const flags = '--plugin dud.mjs --cards cards.json --decks mine.txt,mine.txt --no-deck-rules --workers 2';
    const { status, stderr } = runCli(`${line} ${flags}`, { cwd });
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /(^|\n)error: The plug-in "dud" failed in keywords.dud.dealsDamage: Error: no fuse \(dud.mjs:2\)\n$/,
    );
  },
);

test('random decks alone get no table of decks, and the result names the game', () => {
  const { stdout } = runCli('arena kards random random --decks random --games 4 --workers 1');
  expect(stdout).toMatch(/^kards-gym [\d.]+, kards: decks random, random; cards none;[^]*Wins if drawn/);
  expect(stdout).not.toContain("Deck's win rate");
});

test('an agent that meets only itself gets no Elo table', () => {
  const textOf = (agents) => runCli(`arena boss ${agents} --games 4 --workers 1`).stdout;
  expect(textOf('honest random')).toContain('Elo');
  expect(textOf('honest honest')).toMatch(/honest +honest[^\n]*\n$/);
});
