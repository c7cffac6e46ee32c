import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test, vi } from 'vitest';
import { KardsGame } from '../../../env/kards/game.js';
import { Change, Group, hqOf, Side, Stat } from '../../../env/kards/state/cells.js';
import { checkPosition } from '../../../tools/soak/invariants.js';
import { Soaker } from '../../../tools/soak/soaker.js';
import { board, boost, FRIENDS, infantry, on } from '../../env/kards/board.js';

const SOAK = fileURLToPath(new URL('../../../dist/soak.js', import.meta.url));

test('a short soak finds nothing, and plays the same games on any number of threads', () => {
  const [one, two] = ['1', '2'].map((workers) => {
    const { status, stdout } = spawnSync(process.execPath, [SOAK, '--games', '1441', '--workers', workers], {
      encoding: 'utf8',
    });
    expect({ status, stdout }).toEqual({
      status: 0,
      stdout: expect.stringMatching(/^1441 games, .* 0 failures/),
    });
    return /\d+ actions/.exec(stdout)[0];
  });
  expect(two).toBe(one);
});

test('a failure comes with its seed and decks', () => {
  const apply = vi.spyOn(KardsGame.prototype, 'apply').mockImplementationOnce(function () {
    this.state.addToSide(0, Side.DeckSize, -1);
  });
  const { games, failures } = new Soaker({ index: 0, count: 1 }).play(41, 2);
  apply.mockRestore();
  expect([games, failures]).toEqual([
    2,
    [{ seed: 41, decks: ['germany', 'random'], error: expect.stringContaining('cards are conserved') }],
  ]);
});

test.each([
  ['full defense', (state, unit) => state.setStat(unit, Stat.Defense, 0)],
  ['front line and its group', (state, unit) => state.join(Group.AtFront, unit)],
  ['in no group', (state, unit) => state.join(Group.Pinned, unit + 1)],
  ['auras', (state, unit) => state.addToChange(unit, Change.AuraAttack, 1)],
  ['auras', (state, unit) => state.join(Group.Suppressed, unit)],
  ['kredits', (state) => state.setSide(0, Side.Kredits, -1)],
  ['HQ falls', (state) => state.setStat(hqOf(1), Stat.Defense, 0)],
])('the check on %s notices a fault', (invariant, spoil) => {
  const [{ game }] = board({ own: [infantry(1, 1, on('static', FRIENDS, boost(1, 0)))] });
  checkPosition(game);
  spoil(game.state, Math.log2(game.state.unitsOf(0)));
  expect(() => checkPosition(game)).toThrow(invariant);
});
