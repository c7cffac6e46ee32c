import { readFileSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';
import { describe, expect, test, vi } from 'vitest';
import { readKardsFiles } from '../../../runtime/files/kards-files.js';
import { readReplay, writeReplay } from '../../../scripts/entries/agents.js';
import { createGame, Recorder, viewsAt } from '../../../env/index.js';
import { Renderer } from '../../../env/kards/display/renderer.js';
import { GlossaryTable } from '../../../env/kards/language/text/glossary.js';
import { browseReplay, printReplay } from '../../../play/terminal/replay/viewer.js';
import { scratch } from '../../scratch.js';
import { cliMistake, runCli } from '../run-cli.js';

const [BOSS, KARDS] = ['boss', 'kards'].map((name) => `tests/fixtures/v1/${name}.replay.json`);
const PLUGINS = ['attacks-hq', 'bombard', 'entrenched', 'pinned'].map(
  (name) => `examples/plugins/${name}.js`,
);

function show(file, flags = '', language = 'en') {
  const { status, stdout, stderr } = runCli(`replay ${file} --lang ${language} ${flags}`.trim());
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}

/** What `show` prints, without starting a process. */
function print(replay, viewer = 'all', language = 'en') {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  printReplay(replay, viewer, language);
  const text = log.mock.calls.map(([lines]) => `${lines}\n`).join('');
  log.mockRestore();
  return stripVTControlCharacters(text);
}

function written(replay) {
  const file = scratch()('game.replay.json');
  writeReplay(file, replay);
  return file;
}

describe('replay', { timeout: 120_000 }, () => {
  test.each([BOSS, KARDS])('prints all of %s through a pipe, within 80 columns', async (file) => {
    const replay = await readReplay(file);
    const { steps } = replay;
    const [english, chinese] = [print(replay), show(file, '', 'zh')];
    expect(english.match(/^Step \d+ of/gm)).toHaveLength(steps.length + 1);
    expect(english).toMatch(/weighed it, with a value of -?\d\.\d\d:\n.* \d+\.\d% /);
    expect(chinese).not.toMatch(/Step|deploy|follow|end your/);
    expect((english + chinese).split('\n').filter((line) => stringWidth(line) > 80)).toEqual([]);
    expect(show(file, '--verify')).toMatch(/^Verified/);
  });

  test("from one side, the other's cards and thoughts stay hidden", async () => {
    const replay = await readReplay(KARDS);
    const held = viewsAt(replay, replay.steps.length).map(({ own }) => own.hand[0].card.name);
    const outputs = [0, 1, 'all'].map((side) => print(replay, side));
    expect(outputs.map((output) => held.map((name) => output.includes(name)))).toEqual([
      [true, false],
      [false, true],
      [true, true],
    ]);
    expect(outputs[0]).not.toMatch(/How .*seat 1/);
    expect(show(BOSS, '--side 1')).not.toMatch(/Player claims.*\(/);
    expect(print(await readReplay(BOSS))).toMatch(/Player claims.*\(/);
  });

  test('a game with plug-in cards is viewed without them, and verifies once they are named', async () => {
    const files = {
      plugin: PLUGINS,
      cards: ['examples/plugins/cards.yaml'],
      decks: ['examples/plugins/deck.txt'],
    };
    const game = createGame('kards', await readKardsFiles(files));
    const recorder = new Recorder(game);
    game.reset(1);
    const boardOf = (table, view) => new Renderer(table, 'zh').board(view);
    const boards = [];
    for (; !game.over; game.apply(game.ruleset.bots.greedy.act(game.seat()))) {
      boards.push(boardOf(game.ruleset.table, game.view(0)));
    }
    const file = written(recorder.replay());
    const replay = await readReplay(file);
    const table = new GlossaryTable(replay.glossary);

    expect(boards.map((_, position) => boardOf(table, viewsAt(replay, position)[0]))).toEqual(boards);
    expect(readFileSync(file, 'utf8')).not.toMatch(/file:|examples|=>/);
    expect(print(replay)).toMatch(/^(?=.*Entrenched)(?=.*Rocket Salvo)/s);
    const flags = PLUGINS.toReversed().map((path) => `--plugin ${path}`);
    expect(cliMistake(`replay ${file} --verify`)).toMatch(/played with the plug-in .* --plugin/);
    expect(show(file, `--verify ${flags.join(' ')}`)).toMatch(/^Verified/);
    expect(cliMistake(`replay ${KARDS} --verify ${flags[0]}`)).toMatch(/played without the plug-in/);
  });

  test('a game of other rules is still shown, and is said not to verify', async () => {
    const replay = await readReplay(BOSS);
    const [changed, later] = [written({ ...replay, seed: 99 }), written({ ...replay, env: 'BossFight-v9' })];
    expect(show(changed)).toBe(print(replay));
    expect(cliMistake(`replay ${changed} --verify`)).toMatch(/does not verify\. The deal differs/);
    expect(print(await readReplay(later))).toMatch(/"handSizes".*Winner/s);
    expect(cliMistake(`replay ${later} --verify`)).toMatch(/"BossFight-v9", not of BossFight-v0/);
  });

  test('names that hold escapes or HTML show as plain text', async () => {
    const replay = await readReplay(KARDS);
    for (const { definition } of replay.glossary.cards) definition.name = '\u001b[31m\u009b<i>';
    const output = show(written({ ...replay, players: ['\u001b]0;x\u0007', '<b>\u202e\n'] }));
    expect(output).toMatch(/�\]0;x� \(seat 0\) against <b>��.*�\[31m�<i>/s);
    expect(output).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  });

  test.each([
    ['nowhere.json', /There is no replay at/],
    ['package.json', /package\.json is not a replay/],
    [`${BOSS} --plugin x.js`, /add --verify/],
    [`${BOSS} --side 2`, /0, 1, all/],
  ])('%s is refused', (words, message) => {
    expect(cliMistake(`replay ${words}`)).toMatch(message);
  });

  test('in a window of 24 rows, each step is still in sight', async () => {
    const replay = await readReplay(KARDS);
    const input = Object.assign(new PassThrough(), { setRawMode: () => input });
    const output = Object.assign(new PassThrough({ highWaterMark: 2 ** 24 }), { rows: 24 });
    const browsing = browseReplay(replay, 'all', 'en', input, output);
    input.end(' '.repeat(replay.steps.length));
    await browsing;
    const screens = String(output.read()).split('\u001b[0J').slice(1);
    const inSight = screens.map((screen) => /Step (\d+)/.exec(screen.split('\n').slice(-24).join())?.[1]);
    expect(inSight).toEqual(Array.from({ length: replay.steps.length + 1 }, (_, step) => `${step}`));
  });

  test('keys step through it, and leave the terminal as it was', async () => {
    const replay = await readReplay(KARDS);
    const modes = [];
    const input = Object.assign(new PassThrough(), { setRawMode: (isRaw) => (modes.push(isRaw), input) });
    const output = new PassThrough({ highWaterMark: 2 ** 24 });
    const browsing = browseReplay(replay, 'all', 'en', input, output);
    const [right, left, down, home, end] = ['C', 'D', 'B', 'H', 'F'].map((letter) => `\u001b[${letter}`);
    input.write([left, right, ' ', left, end, right, home, down, 's', 'q', right].join(''));
    await browsing;

    const shown = String(output.read());
    const last = replay.steps.length;
    const handover = replay.steps.findIndex(({ player }) => player === 1);
    const positions = shown.match(/(?<=Step )\d+/g).map(Number);
    expect(positions).toEqual([0, 0, 1, 2, 1, last, last, 0, handover, handover]);
    expect(shown.match(/all cards shown/g)).toHaveLength(positions.length - 1);
    expect(modes).toEqual([true, false]);
  });
});
