import { expect, test } from 'vitest';
import { STARTER_CARDS } from '../../../env/kards/cards/starters/starters.js';
import { scratch } from '../../scratch.js';
import { cliJson, cliMistake, runCli } from '../run-cli.js';

const OWN = '--cards examples/cards.yaml';

test('--json is the array of definitions, which --cards reads back', () => {
  const cards = cliJson(`cards --json ${OWN}`);
  expect(cards.slice(0, -3)).toEqual(STARTER_CARDS);
  expect(
    cliJson(['cards', '--json', '--cards', scratch({ 'all.json': JSON.stringify(cards) })('all.json')]),
  ).toEqual(cards);
});

test('it lists every card on one line', () => {
  const lines = runCli(`cards ${OWN}`).stdout.trimEnd().split('\n');
  expect(lines).toHaveLength(1 + STARTER_CARDS.length + 3);
  expect(lines.at(-1)).toMatch(
    /^Dummy Tanks +dummy-tanks +Britain +countermeasure +special +1 +When a friendly tank/,
  );
});

test('it explains Intel and Pincer on the card that has them', () => {
  const show = (id) => runCli(`cards ${id} --cards expansion --cards examples/resistance.yaml`).stdout;
  expect(show('bicycle-courier')).toMatch(/\(Intel: .*\(Pincer: /s);
  expect(show('vineyard-saboteurs')).toMatch(/\(Covert: [^(]*$/);
});

test('it shows a card with its reminders, in either language', () => {
  expect(runCli(`cards crusader troop ${OWN}`).stdout).toMatch(
    /^Crusader Troop.*3 attack, 2 defense.*\(Blitz: /s,
  );
  expect(runCli(`cards crusader-troop ${OWN} --lang zh`).stdout).toMatch(
    /^十字军坦克分队.*闪击。本单位移至前线时/s,
  );
});

test('it lists and checks decks', () => {
  const flags = `${OWN} --decks examples/desert-rats.txt,USA`;
  expect(runCli(`cards ${flags}`).stdout).toMatch(
    /^# desert-rats: 39 cards, Britain 31 \+ USA 8\n.*\n# usa: 39 cards/s,
  );
  expect(runCli(`cards --check ${flags}`).stdout).toBe('No mistakes in 3 cards, 2 decks and 0 plug-ins.\n');
});

test.each(['en', 'zh'])("a deck's listing in %s is a deck file", (language) => {
  const listing = (deck) => runCli(`cards ${OWN} --lang ${language} --decks ${deck}`).stdout;
  const first = listing('examples/desert-rats.txt');
  expect(first).toContain('# crusader-troop');
  expect(listing(scratch({ 'desert-rats.txt': first })('desert-rats.txt'))).toBe(first);
});

test('a second --decks adds to the first', () => {
  expect(runCli('cards --check --decks usa --decks japan,soviet').stdout).toContain('3 decks');
});

test.each([
  ['cards Germany', 'is a deck, not a card. Put --decks'],
  ['cards --check examples/cards.yaml', 'is a path, not a card. Put --cards or --decks'],
  ['cards --decks examples/desert-rats.txt', 'Your own cards need --cards'],
  ['cards --cards examples/plugins/cards.yaml', 'Your own keywords need --plugin'],
  ['cards --plugin examples/cards.yaml', 'A plug-in is an ES module'],
  ['cards panzr ii', 'Did you mean "Panzer II"?'],
  ['cards --decks germny', 'Did you mean "germany"?'],
  ['cards --decks examples/desert-rat.txt', 'Did you mean "examples/desert-rats.txt"?'],
  [
    'arena kards random random --cards examples/plugins/cards.yaml',
    'line 11: Card "trench-line", keywords[1]: Unknown keyword "entrenched"',
  ],
])('%s is refused', (args, message) => {
  expect(cliMistake(args)).toContain(message);
});
