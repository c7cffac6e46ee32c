import { expect, test } from 'vitest';
import { createGame } from '../../../env/index.js';
import { Renderer } from '../../../env/kards/display/renderer.js';
import { tell } from '../../../play/text/kards/log.js';
import { scratch } from '../../scratch.js';
import { runCli } from '../run-cli.js';

const EVIL = 'Evil\x1b[2J\x9b\u202eName';
const STEERING = /[^\P{Cc}\n]|\p{Bidi_Control}/u;

const UNIT = { id: 'x', nation: 'usa', type: 'tank', cost: 1, activationCost: 1, attack: 1, defense: 1 };
const TINY = '--hand-size 1 --copies 1 --round-limit 1';

test.each([
  'cards --cards cards.json',
  'play kards --cards cards.json',
  'play kards --decks deck.txt',
  `play boss --agent ${EVIL}.mjs --record ${EVIL}.json`,
  `arena boss ${EVIL}.mjs random --games 2 --workers 1`,
  `arena boss ${EVIL}.mjs random --games 2 --workers 1 --json`,
  `exploit boss ${EVIL}.mjs ${TINY}`,
  `solve boss ${TINY} --out ${EVIL}.json`,
  `train boss --steps 1 --rollout 64 --batch-size 64 --envs 4 --workers 1 --out ${EVIL}`,
])('%j prints the name as plain text', (args) => {
  const path = scratch({
    'cards.json': JSON.stringify([{ ...UNIT, name: EVIL }]),
    'deck.txt': `4 ${EVIL}`,
    [`${EVIL}.mjs`]: 'export default { act: (seat) => seat.legalActions()[0] };',
  });
  const { stdout, stderr } = runCli(args, { cwd: path(), input: 'save\n' });
  expect(stdout + stderr).toMatch(/Evil.+Name/);
  expect(stdout + stderr).not.toMatch(STEERING);
});

test('a name that reached a view or a table unchecked is plain on the board and in the log', () => {
  const game = createGame('kards', { mulligan: false });
  const table = game.ruleset.table.fork();
  const { definition } = table.add(table.compile({ ...UNIT, name: EVIL }));
  const view = game.view(0);
  view.own.name = view.enemy.name = EVIL;
  view.own.hand[0].card = definition;
  view.enemy.known = { x: 1 };
  view.front = [{ ...UNIT, id: 1, card: 'x', owner: 0, keywords: [], abilities: [] }];
  const renderer = new Renderer(table, 'en');
  const log = tell({ type: 'discarded', player: 1, card: 'x' }, 0, renderer);
  expect([renderer.board(view), ...log].join('\n').match(/Evil\uFFFD\[2J\uFFFD\uFFFDName/g)).toHaveLength(6);
  expect(renderer.board(view, 0)).not.toMatch(STEERING);
});
