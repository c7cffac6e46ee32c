import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { text as readText } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { UsageError } from '../../../env/index.js';
import { playUntil } from '../../../play/terminal/play.js';
import { openTerminal } from '../../../play/terminal/screen/terminal.js';
import { readReplay, writeReplay } from '../../../runtime/files/replay-file.js';
import { scratch } from '../../scratch.js';
import { CLI, runCli } from '../../scripts/run-cli.js';
import { sessionFor } from '../sessions.js';

const FOLDER = `export default { act: (seat) => seat.legalActions().at(-1) };`;
const fixture = (game) => new URL(`../../fixtures/v1/saved-${game}.replay.json`, import.meta.url);
const moves = (count) => 'follow 1 good\n'.repeat(count);

/** Moves into a working folder with a save folder of its own. `play` runs in this process, and `place` is for a child. */
function useFolder(files = {}) {
  const path = scratch({ 'folder.mjs': FOLDER, ...files });
  const home = process.cwd();
  process.chdir(path());
  vi.stubEnv('KARDS_GYM_SAVES', path('saves'));
  vi.stubEnv('NO_COLOR', '1');
  vi.stubEnv('FORCE_COLOR', undefined);
  onTestFinished(() => {
    process.chdir(home);
    vi.unstubAllEnvs();
  });
  async function play(args, input = '') {
    const session = await sessionFor(args);
    const output = new PassThrough();
    const shown = readText(output);
    await playUntil(new Promise(() => {}), session, openTerminal(Readable.from([input]), output));
    output.end();
    return shown;
  }
  const saves = () =>
    (existsSync(path('saves')) ? readdirSync(path('saves')) : []).filter((name) => name.endsWith('.json'));
  const mistake = (args) =>
    sessionFor(args).then(
      () => '',
      (error) => (error instanceof UsageError ? error.message : ''),
    );
  return { path, place: { cwd: path(), env: { ...process.env, LC_ALL: 'C' } }, play, saves, mistake };
}

const from = (text, start) => text.slice(text.lastIndexOf(start));

describe('a game that is left and resumed', () => {
  test.each([
    ['kards --seat 1 --decks japan,soviet --level easy', 'keep\nend\nhint\nend\n', 'end\n'.repeat(60)],
    ['boss --floor 7 --agent random', 'hint\nfollow 1 good\n', 'follow 1 evil\nchallenge\n'.repeat(60)],
  ])('ends as an unbroken one does: %s', async (flags, before, after) => {
    const { path, play } = useFolder();
    await play(`${flags} --seed 4 --record whole.json`, before + after);
    const [game] = flags.split(' ');
    expect(await play(`${flags} --seed 4 --record parts.json`, before)).toMatch(/--resume parts\.json\n$/);
    expect(await play(`${game} --resume parts.json`, after)).toMatch(/ replay parts\.json\n$/);
    expect(readFileSync(path('parts.json'), 'utf8')).toBe(readFileSync(path('whole.json'), 'utf8'));
  });

  test('needs no flags, keeps its log, opponent and language, and leaves no file once it is over', async () => {
    const { play, saves } = useFolder();
    const first = await play('kards --seed 4 --agent greedy --lang zh', 'end\nend\nend\nlog\nquit\n');
    const log = from(first, '== 第1回合：你').split('你离开了')[0];
    const second = await play('kards --resume', `log\n${'end\n'.repeat(60)}`);
    expect(log).toContain('== 第3回合');
    expect(second).toContain(log);
    expect(second).toContain('对手：greedy');
    expect(saves()).toEqual([]);
  });

  test('keeps its hint count, even before a move, and the same flags may be given again', async () => {
    const { play } = useFolder();
    await play('boss --floor 7 --seed 1 --level hard', 'hint\nhint\n');
    expect(await play('boss --floor 7 --seed 1 --level hard --resume', 'hint\nhint\n')).toMatch(
      /Hints left: 0[^]*used all 3 hints/,
    );
  });

  test('is not replaced by a new game, and a game that was only looked at is not saved', async () => {
    const { play, saves } = useFolder();
    expect(await play('boss', 'help\n')).not.toContain('--resume');
    await play('boss --agent honest', 'hint\n');
    await play('boss --agent boss7', 'hint\n');
    expect(saves()).toHaveLength(2);
    expect(await play('boss --resume')).toContain('Opponent: boss7');
  });

  test.each(['SIGINT', 'SIGHUP', 'SIGKILL'])('survives %s', async (signal) => {
    const { place, play, saves } = useFolder();
    const child = spawn(process.execPath, [CLI, 'play', 'kards', '--agent', 'greedy'], place);
    child.stdout.resume();
    child.stdin.write('keep\nend\n');
    await vi.waitUntil(() => saves().length > 0, { timeout: 60_000, interval: 20 });
    child.kill(signal);
    const [status] = await once(child, 'close');
    expect(status).toBe(signal === 'SIGKILL' ? null : 0);
    expect(await play('kards --resume')).toContain('Turn 2: your move');
  });

  test("survives an opponent that fails, with the player's last move", async () => {
    const { place, play } = useFolder({ 'broken.mjs': `export default { act: () => 99 };` });
    expect(runCli('play boss --agent broken.mjs', { ...place, input: moves(1) }).status).toBe(1);
    expect(await play('boss --resume --agent folder.mjs')).toMatch(/You claim 1 good[^]*folds/);
  });

  test('is recorded to its end by a process that exits as the game ends', async () => {
    const { path, place } = useFolder({
      'quitter.mjs': `export default { act: () => 10 };
        const write = process.stdout.write.bind(process.stdout);
        process.stdout.write = (text) => (/You win/.test(text) ? process.exit() : write(text));`,
    });
    runCli('play boss --agent quitter.mjs --record g.json', { ...place, input: moves(5) });
    expect(await readReplay(path('g.json'))).toMatchObject({ over: true, winner: 0 });
  });

  test('by two processes at once ends up in two files', async () => {
    const { path, place, play } = useFolder();
    await play('boss --agent folder.mjs --record g.json');
    const resume = 'boss --agent folder.mjs --resume g.json';
    const slow = spawn(process.execPath, [CLI, 'play', ...resume.split(' ')], place);
    let shown = '';
    slow.stdout.on('data', (text) => (shown += text));
    await vi.waitUntil(() => shown.includes('Turn: you'), { timeout: 60_000, interval: 20 });
    await play(resume, moves(2));
    slow.stdin.write('follow 1 evil\n');
    await vi.waitUntil(() => existsSync(path('g.2.json')), { timeout: 60_000, interval: 20 });
    slow.stdin.end('quit\n');
    await once(slow, 'close');
    expect(shown).toMatch(/Another program .* g\.2\.json\n[^]*--resume g\.2\.json /);
    const replays = await Promise.all(['g.json', 'g.2.json'].map((name) => readReplay(path(name))));
    expect(replays.map(({ steps }) => steps.length)).toEqual([4, 2]);
  });

  test("from a file of the user's keeps that file, even in the save folder", async () => {
    const { path, play } = useFolder();
    await play('boss --agent folder.mjs --record saves/boss-mine.replay.json', moves(1));
    await play('boss --agent folder.mjs --resume saves/boss-mine.replay.json', moves(4));
    expect((await readReplay(path('saves/boss-mine.replay.json'))).over).toBe(true);
  });

  test("has the agent's thoughts at the hard level too", async () => {
    const { path, play } = useFolder();
    await play('kards --level hard --seat 1 --record g.json');
    expect((await readReplay(path('g.json'))).steps[0].thought.value).toEqual(expect.any(Number));
  });

  test('needs its plug-ins named again', async () => {
    const names = ['attacks-hq.js', 'bombard.js', 'entrenched.js', 'pinned.js'];
    const read = (name) => [name.replace('.js', '.mjs'), readFileSync(`examples/plugins/${name}`)];
    const { play, mistake } = useFolder(Object.fromEntries([...names, 'cards.yaml', 'deck.txt'].map(read)));
    const plugins = names.map((name) => `--plugin ${name.replace('.js', '.mjs')}`).join(' ');
    const left = await play(`kards ${plugins} --cards cards.yaml --decks deck.txt`, 'keep\n');
    expect(left).toContain(`play kards --resume ${plugins}\n`);
    expect(await mistake('kards --resume')).toContain('--plugin');
    expect(await play(`kards --resume ${plugins}`)).toContain('Turn 1: your move');
  });
});

describe('"save"', () => {
  test('makes a copy, replaces no other file, and a failure does not end the game', async () => {
    const { path, play } = useFolder({ 'notes.txt': 'mine' });
    const text = await play(
      'boss',
      'save notes.txt\nsave notes.txt/x\nsave Copy.json\nhint\n保存 Copy.json\nhint\n',
    );
    expect(text).toMatch(
      /not saved: notes.txt already exists[^]*not saved: Cannot make the folder notes.txt[^]*(Saved to Copy.json[^]*){2}/,
    );
    expect(readFileSync(path('notes.txt'), 'utf8')).toBe('mine');
    expect(await play('boss --resume Copy.json', 'status\n')).toContain('Hints left: 2');
    expect(await play('boss --resume', 'status\n')).toContain('Hints left: 1');
  });

  test('says in Chinese why it failed', async () => {
    const { play } = useFolder({ 'notes.txt': 'mine' });
    const text = await play('boss --lang zh', `保存 notes.txt\n保存 notes.txt/x\n保存 ${'长'.repeat(100)}\n`);
    expect(text.replaceAll('\n', '')).toMatch(/notes\.txt，已有同名.*notes\.txt\/x，已有同名.*文件名太长/);
    expect(text).not.toMatch(/exists|Cannot/);
  });

  test('is the way out where the save folder cannot be written', async () => {
    const { place, play } = useFolder({ saves: 'a file in the way' });
    expect(runCli('play boss', { ...place, input: 'hint\n' })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: .*saves/),
    });
    expect(await play('boss', 'hint\nsave here.json\nquit\n')).toMatch(/--resume here\.json\n$/);
  });
});

describe('the tower', () => {
  test('runs floors 4, 7 and 10 in order, with new hints and a replay for each', async () => {
    const { path, play } = useFolder();
    const text = await play(
      'boss --campaign --agent folder.mjs --record t.json',
      `hint\n${moves(5)}hint\n${moves(16)}`,
    );
    expect(text).toMatch(/Floor 4: [^]*left: 2[^]*Floor 7: [^]*left: 2[^]*Floor 10: [^]*The tower is yours!/);
    const replays = await Promise.all(
      ['t.floor4', 't.floor7', 't'].map((name) => readReplay(path(`${name}.json`))),
    );
    expect(replays.map(({ options, winner }) => `${options.floor} ${winner}`)).toEqual([
      '4 0',
      '7 0',
      '10 0',
    ]);
    expect(new Set(replays.map(({ seed }) => seed)).size).toBe(3);
  });

  test('is resumed on its floor, with the deals that it would have had', async () => {
    const { play, saves, mistake } = useFolder();
    const whole = await play('boss --campaign --agent folder.mjs --seed 1', moves(21));
    await play('boss --campaign --agent folder.mjs --seed 1', moves(5));
    expect(await mistake('boss --resume')).toMatch(/runs no code.*--agent/);
    expect(from(await play('boss --resume --agent folder.mjs', moves(16)), 'Floor 7: ')).toBe(
      from(whole, 'Floor 7: '),
    );
    expect(saves()).toEqual([]);
  });

  test('ends at a loss', async () => {
    const text = await useFolder().play(
      'boss --campaign --agent honest --seed 1',
      'follow 3 good\nfold\n'.repeat(40),
    );
    expect(text).toMatch(/Your climb ends on floor 4\.\n$/);
  });
});

test.each([
  ['kards', /at level easy[^]*== Turn 3: you[^]*Japan \(you\)/],
  ['boss', /at level hard[^]*Floor 7: [^]*Hints left: 2/],
])('a %s game saved in format version 1 is resumed', async (game, expected) => {
  const { path, play } = useFolder();
  copyFileSync(fixture(game), path('game.json'));
  expect(await play(`${game} --resume game.json`, game === 'boss' ? 'status\n' : '')).toMatch(expected);
});

test('what cannot be resumed or recorded is refused with the reason, and left as it is', async () => {
  const { path, mistake } = useFolder({ 't.floor7.json': '' });
  const text = readFileSync(fixture('boss'), 'utf8');
  writeFileSync(path('game.json'), text);
  writeFileSync(path('cut.json'), text.slice(0, 500));
  const replay = await readReplay(path('game.json'));
  writeReplay(path('other.json'), { ...replay, extra: undefined });
  writeReplay(path('over.json'), { ...replay, over: true });
  writeReplay(path('odd.json'), { ...replay, extra: { play: { ...replay.extra.play, hintsUsed: -1 } } });
  for (const [flags, reason] of [
    ['boss --resume', 'no unfinished boss game'],
    ['boss --resume cut.json', 'cut off'],
    ['boss --resume other.json', 'not saved by play'],
    ['boss --resume over.json', 'finished game'],
    ['boss --resume odd.json', 'damaged'],
    ['kards --resume game.json', 'a game of "boss"'],
    ['boss --resume game.json --level easy', '--level differs'],
    ['boss --resume game.json --floor 10', 'game flags differ'],
    ['boss --record game.json', 'already exists'],
    ['boss --campaign --record t.json', 't.floor7.json already exists'],
  ]) {
    expect(await mistake(flags)).toContain(reason);
  }
  expect(readFileSync(path('game.json'), 'utf8')).toBe(text);
});

describe('a run as the opponent', () => {
  const FLOOR_10_RUN = new URL('../../../agents/pretrained/boss-10', import.meta.url);

  test('plays on the floor that it trained on, unless a flag or a saved game says otherwise', async () => {
    const { path, play } = useFolder();
    cpSync(FLOOR_10_RUN, path('run'), { recursive: true });
    expect(await play('boss --agent run')).toContain('Floor 10: ');
    expect(await play('boss --agent run --campaign')).toContain('Floor 4: ');
    expect(await play('boss --agent run --floor 7', 'hint\n')).toContain('Floor 7: ');
    expect(await play('boss --agent run --resume')).toContain('Floor 7: ');
  });

  test("is not confused with the bot of the same name, nor is a saved game's bot with it", async () => {
    const { path, play, mistake } = useFolder();
    await play('boss --agent boss --record bot.json');
    cpSync(FLOOR_10_RUN, path('boss'), { recursive: true });
    expect(await mistake('boss --agent boss')).toMatch(/both a built-in agent and a run/);
    expect(await play('boss --resume bot.json')).toContain('Opponent: boss.');
    await play('boss --agent ./boss --record run.json');
    const opponentIn = async (name) => (await readReplay(name)).extra.play.opponent.agent;
    expect([await opponentIn('bot.json'), await opponentIn('run.json')]).toEqual(['boss', resolve('boss')]);
  });

  test('that guides a search is found when the game resumes in another folder', async () => {
    const { path, play } = useFolder();
    cpSync(FLOOR_10_RUN, path('run'), { recursive: true });
    await play('boss --agent ismcts:network=run,iterations=2 --record game.json');
    process.chdir('run');
    expect(await play('boss --resume ../game.json')).toContain('Floor 10: ');
  });
});
