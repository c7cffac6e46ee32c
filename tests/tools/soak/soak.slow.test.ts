import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test, vi } from 'vitest';
import { createGame } from '../../../env/index.js';
import { KardsGame } from '../../../env/kards/game.js';
import { Change, Group, hqOf, Side, Stat } from '../../../env/kards/state/cells.js';
import {
  ASIDE_PLACES,
  BAN_GROUPS,
  Extra,
  ExtraSide,
  FACE_DOWN_PLACES,
  Grant,
  Note,
  PLACE_CARDS,
} from '../../../env/kards/state/extension.js';
import { handPlace } from '../../../env/kards/state/things.js';
import { checkAurasAreCurrent } from '../../../tools/soak/auras.js';
import { checkPosition, checkResample } from '../../../tools/soak/invariants.js';
import { Soaker } from '../../../tools/soak/soaker.js';
import { board, boost, cast, deploy, FRIENDS, infantry, on } from '../../env/kards/board.js';
import { aura, effect } from '../../env/kards/language/words.js';

const SOAK = fileURLToPath(new URL('../../../dist/soak.js', import.meta.url));

/** Expects no failure, and returns how many actions the games took. */
function soak(games, ...flags) {
  const args = [SOAK, '--games', String(games), ...flags];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({
    status: 0,
    stdout: expect.stringMatching(new RegExp(`^${games} games, .* 0 failures`)),
  });
  return /\d+ actions/.exec(stdout)[0];
}

test('a short soak finds nothing, and plays the same games on any number of threads', () => {
  expect(soak(1441, '--workers', '2')).toBe(soak(1441, '--workers', '1'));
});

test('the flags choose the cards and the decks', () => {
  const flags = [[], ['--cards', 'expansion'], ['--decks', 'france,italy'], ['--generated']];
  expect(new Set(flags.map((words) => soak(20, '--workers', '1', ...words))).size).toBe(flags.length);
});

test('a failure comes with its seed and decks', () => {
  const apply = vi.spyOn(KardsGame.prototype, 'apply').mockImplementationOnce(function () {
    this.state.addToSide(0, Side.DeckSize, -1);
  });
  const { games, failures } = new Soaker(createGame('kards', { decks: ['germany', 'random'] }), {
    index: 0,
    count: 1,
  }).play(41, 2);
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

/** Player 0 has a unit with an aura that reads an amount, a face-down unit, and an ability that was given. */
function extendedGame() {
  const [battle] = board({ own: [infantry(1, 1, aura(FRIENDS, boost({ count: FRIENDS }, 0)))] });
  deploy(battle, infantry(1, 1, 'covert'));
  cast(battle, 'friendlyHq', effect('forbid', { action: 'takeDamage', duration: 'turn' }));
  return battle.game;
}

test.each([
  ['in no group', (state) => state.join(BAN_GROUPS, 15)],
  ['has a true card', (state, unit) => (state.cells[PLACE_CARDS + FACE_DOWN_PLACES + unit + 1] = 0)],
  ['nothing in its record', (state) => state.setNote(15, Note.Counters, 1)],
  ['grants in use', (state) => state.setExtra(Extra.Grants, 0b11)],
  ['ends in its phase', (state) => state.setGrant(0, Grant.Expiry, 1)],
  ['stays aside', (state) => (state.cells[PLACE_CARDS + ASIDE_PLACES] = 1)],
  ['among the unseen', (state) => state.setExtraSide(0, ExtraSide.UnseenSize, 0)],
  ['enemy can count', (state) => state.addToSide(1, Side.OrdersLeft, 1)],
  ['leaves no notes', (state) => state.setNote(handPlace(1, 0), Note.Stats, 1)],
  ['conserved', (state) => state.addToSide(1, Side.Discards, 1)],
  ['up to date', (state) => state.setGroup(BAN_GROUPS, state.unitsOf(0))],
])('with the whole language, the check on "%s" notices a fault', (invariant, spoil) => {
  const game = extendedGame();
  const check = () => [checkPosition(game), checkAurasAreCurrent(game)];
  check();
  spoil(game.state, Math.log2(game.state.unitsOf(0) & ~game.state.faceDown));
  expect(check).toThrow(invariant);
});

test.each([
  ['looks the same', (state) => state.addToStat(hqOf(1), Stat.Defense, 1)],
  ['what its player knows', (state) => (state.cells[state.cells.length - 1] += 1)],
])('the check that a resample %s notices a fault', (invariant, spoil) => {
  const game = createGame('kards', { decks: 'france' });
  checkResample(game, 0, 1);
  const { determinize } = KardsGame.prototype;
  const spy = vi.spyOn(KardsGame.prototype, 'determinize').mockImplementation(function (viewer) {
    determinize.call(this, viewer);
    spoil(this.state);
  });
  try {
    expect(() => checkResample(game, 0, 1)).toThrow(invariant);
  } finally {
    spy.mockRestore();
  }
});
