import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BossFight, createGame, parseReplay, UsageError } from '../../../env/index.js';
import { asSavedGame } from '../../../play/session/saved-game.js';
import { runBossFight } from '../../../play/index.js';
import { plainScreen } from '../../../play/terminal/screen/io.js';
import { playKards } from '../../../play/terminal/kards/loop.js';
import { MAX_COMMAND_LENGTH } from '../../../play/text/typed-line.js';
import { FUZZ } from '../../fuzz.js';
import { sessionAt } from '../sessions.js';

const WORDS =
  'follow challenge fold good evil 跟 善 keep mulligan deploy d m a p arm c e card moves log save board status ' +
  '部署 攻击 查看 总部 hq my with at # #1 0 1 2 3 ３ -1 1e99 99999999999999999999 , __proto__ \x1b[2J';

const word = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom(...WORDS.split(' ')) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 4 }) },
);
const lines = fc.array(
  fc.array(word, { maxLength: 3 }).map((words) => words.join(' ')),
  { maxLength: 30, size: 'max' },
);

function script(input) {
  const shown = [];
  const rest = [...input];
  return { shown, io: { read: async () => rest.shift() ?? null, write: (text) => shown.push(text) } };
}

const expectCleanText = (shown) => expect(shown.join('\n')).not.toMatch(/undefined|NaN|[^\P{Cc}\n]/u);

test('no lines crash a boss fight, or come back as escapes', async () => {
  const property = fc.asyncProperty(lines, fc.nat(), async (input, seed) => {
    const { shown, io } = script(input);
    await runBossFight(new BossFight({ seed }), { inBossFight: true }, io);
    expectCleanText(shown);
  });
  await fc.assert(property, FUZZ);
});

test('no lines crash a battle, or come back as escapes', async () => {
  const start = createGame('kards', { decks: 'starters' });
  const { random } = start.ruleset.bots;
  const property = fc.asyncProperty(lines, fc.nat(), fc.nat(60), async (input, seed, actions) => {
    const game = start.clone();
    game.reset(seed);
    for (let made = 0; made < actions && !game.over; made++) game.apply(random.act(game.seat()));
    const { shown, io } = script(input);
    await playKards(sessionAt(game, random), plainScreen(io), () => 'saved');
    expectCleanText(shown);
  });
  await fc.assert(property, FUZZ);
});

test('a line past the limit is no command', async () => {
  const { shown, io } = script([`quit${' '.repeat(MAX_COMMAND_LENGTH)}`.padEnd(2e6, ',')]);
  await runBossFight(new BossFight({ language: 'en' }), { inBossFight: true }, io);
  expect(shown.join()).toContain('Unknown command');
});

test("a saved game's settings is either whole or refused", () => {
  const replay = parseReplay(readFileSync('tests/fixtures/v1/saved-boss.replay.json', 'utf8'));
  const field = fc.constantFrom('seat', 'opponent', 'hintsUsed', 'language', 'towerSeed');
  const property = fc.property(fc.dictionary(field, fc.oneof(fc.nat(3), fc.jsonValue())), (damage) => {
    let settings;
    try {
      ({ settings } = asSavedGame({ ...replay, extra: { play: { ...replay.extra.play, ...damage } } }, 'It'));
    } catch (error) {
      if (error instanceof UsageError) return;
      throw error;
    }
    expect(settings).toMatchObject({ seat: 0, opponent: { level: 'hard' }, hintsUsed: expect.any(Number) });
  });
  fc.assert(property, FUZZ);
});
