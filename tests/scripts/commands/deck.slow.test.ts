import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readDeck } from '../../../runtime/files/deck-file.js';
import { scratch } from '../../scratch.js';
import { cliJson, cliMistake, runCli } from '../run-cli.js';

const QUICK = '--agent random --workers 1 --games 400';

test('deck build writes a deck file and a page, and deck improve reads that file', async () => {
  const path = scratch({ 'owned.txt': '9 Panther\n' });
  const cwd = path();
  const built = cliJson(`deck build --nation Japan --out a/best.txt --report a/best.html --json ${QUICK}`, {
    cwd,
  });
  expect(built.nation).toBe('japan');
  expect((await readDeck(path('a/best.txt'))).cards).toEqual(built.deck.cards);
  expect(readFileSync(path('a/best.html'), 'utf8')).toContain('Against the field');
  expect(cliMistake('deck build --out a/best.txt', { cwd })).toContain('already exists');
  expect(cliMistake('deck build --out b.html --report ./b.html', { cwd })).toContain('the same file');
  expect(runCli(`deck improve a/best.txt --owned owned.txt ${QUICK}`, { cwd }).stdout).toContain(
    'on new deals',
  );
});

test('deck meta writes each deck of its mix', () => {
  const cwd = scratch()();
  const { mix } = cliJson(`deck meta --rounds 2 --out mix --json ${QUICK}`, { cwd });
  expect(readdirSync(`${cwd}/mix`)).toEqual(mix.map(({ nation }, at) => `${at + 1}-${nation}.txt`));
  expect(cliMistake('deck meta --out mix', { cwd })).toContain('is not empty');
});

test('cards --rate finds the fair cost of a card that is named', () => {
  expect(runCli(`cards --rate Panzer III ${QUICK}`).stdout).toContain(
    'Panzer III costs 3, and its fair cost',
  );
});

test.each([
  ['deck', 'Name a command: build, improve, meta'],
  ['deck build --nation spain', '--nation must be one of'],
  ['deck build --minutes 1 --games 5', 'cannot be used with'],
  ['deck improve starters', 'Give one deck'],
  ['cards --minutes 1', 'Add --rate'],
])('%j is one line of error', (args, advice) => {
  expect(cliMistake(args)).toContain(advice);
});
