import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { readReplay, writeReplay } from '../../../scripts/entries/agents.js';
import { scratch } from '../../scratch.js';
import { CLI, cliMistake, runCli } from '../../scripts/run-cli.js';

const FOLDER = `export default { act: (seat) => seat.legalActions().at(-1) };`;
const moves = (count) => 'follow 1 good\n'.repeat(count);

/** A working folder with a save folder of its own. */
function desk(files = {}) {
  const path = scratch({ 'folder.mjs': FOLDER, ...files });
  const place = { cwd: path(), env: { ...process.env, LC_ALL: 'C', KARDS_GYM_SAVES: path('saves') } };
  function play(args, input = '') {
    const { status, stdout, stderr } = runCli(`play ${args}`, { ...place, input });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout;
  }
  const saves = () =>
    (existsSync(path('saves')) ? readdirSync(path('saves')) : []).filter((name) => name.endsWith('.json'));
  return { path, place, play, saves, mistake: (args) => cliMistake(`play ${args}`, place) };
}

const from = (text, start) => text.slice(text.lastIndexOf(start));

describe('a game that is left and resumed', () => {
  test.each([
    ['kards --seat 1 --decks japan,soviet --level easy', 'keep\nend\nhint\nend\n', 'end\n'.repeat(60)],
    ['boss --floor 7 --agent random', 'hint\nfollow 1 good\n', 'follow 1 evil\nchallenge\n'.repeat(60)],
  ])('ends as an unbroken one does: %s', (flags, before, after) => {
    const { path, play } = desk();
    play(`${flags} --seed 4 --record whole.json`, before + after);
    const [game] = flags.split(' ');
    expect(play(`${flags} --seed 4 --record parts.json`, before)).toMatch(/--resume parts\.json\n$/);
    expect(play(`${game} --resume parts.json`, after)).toMatch(/ replay parts\.json\n$/);
    expect(readFileSync(path('parts.json'), 'utf8')).toBe(readFileSync(path('whole.json'), 'utf8'));
  });

  test('needs no flags, keeps its log, opponent and language, and leaves no file once it is over', () => {
    const { play, saves } = desk();
    const first = play('kards --seed 4 --agent greedy --lang zh', 'end\nend\nend\nlog\nquit\n');
    const log = from(first, '== 第1回合：你').split('你离开了')[0];
    const second = play('kards --resume', `log\n${'end\n'.repeat(60)}`);
    expect(log).toContain('== 第3回合');
    expect(second).toContain(log);
    expect(second).toContain('对手：greedy');
    expect(saves()).toEqual([]);
  });

  test('keeps its hint count, even before a move, and the same flags may be given again', () => {
    const { play } = desk();
    play('boss --floor 7 --seed 1 --level hard', 'hint\nhint\n');
    expect(play('boss --floor 7 --seed 1 --level hard --resume', 'hint\nhint\n')).toMatch(
      /Hints left: 0[^]*used all 3 hints/,
    );
  });

  test('is not replaced by a new game, and a game that was only looked at is not saved', () => {
    const { play, saves } = desk();
    expect(play('boss', 'help\n')).not.toContain('--resume');
    play('boss --agent honest', 'hint\n');
    play('boss --agent boss7', 'hint\n');
    expect(saves()).toHaveLength(2);
    expect(play('boss --resume')).toContain('Opponent: boss7');
  });

  test.each(['SIGINT', 'SIGHUP', 'SIGKILL'])('survives %s', async (signal) => {
    const { place, play, saves } = desk();
    const child = spawn(process.execPath, [CLI, 'play', 'kards', '--agent', 'greedy'], place);
    child.stdout.resume();
    child.stdin.write('keep\nend\n');
    await vi.waitUntil(() => saves().length > 0, { timeout: 60_000, interval: 200 });
    child.kill(signal);
    const [status] = await once(child, 'close');
    expect(status).toBe(signal === 'SIGKILL' ? null : 0);
    expect(play('kards --resume')).toContain('Turn 2: your move');
  });

  test("survives an opponent that fails, with the player's last move", () => {
    const { place, play } = desk({ 'broken.mjs': `export default { act: () => 99 };` });
    expect(runCli('play boss --agent broken.mjs', { ...place, input: moves(1) }).status).toBe(1);
    expect(play('boss --resume --agent folder.mjs')).toMatch(/You claim 1 good[^]*folds/);
  });

  test('is recorded to its end by a process that exits as the game ends', async () => {
    const { path, play } = desk({
      'quitter.mjs': `export default { act: () => 10 };
        const write = process.stdout.write.bind(process.stdout);
        process.stdout.write = (text) => (/You win/.test(text) ? process.exit() : write(text));`,
    });
    play('boss --agent quitter.mjs --record g.json', moves(5));
    expect(await readReplay(path('g.json'))).toMatchObject({ over: true, winner: 0 });
  });

  test('by two processes at once ends up in two files', async () => {
    const { path, place, play } = desk();
    play('boss --agent folder.mjs --record g.json');
    const resume = 'boss --agent folder.mjs --resume g.json';
    const slow = spawn(process.execPath, [CLI, 'play', ...resume.split(' ')], place);
    let shown = '';
    slow.stdout.on('data', (text) => (shown += text));
    await vi.waitUntil(() => shown.includes('Turn: you'), { timeout: 60_000, interval: 200 });
    play(resume, moves(2));
    slow.stdin.write('follow 1 evil\n');
    await vi.waitUntil(() => existsSync(path('g.2.json')), { timeout: 60_000, interval: 200 });
    slow.stdin.end('quit\n');
    await once(slow, 'close');
    expect(shown).toMatch(/Another program .* g\.2\.json\n[^]*--resume g\.2\.json /);
    const replays = await Promise.all(['g.json', 'g.2.json'].map((name) => readReplay(path(name))));
    expect(replays.map(({ steps }) => steps.length)).toEqual([4, 2]);
  });

  test("from a file of the user's keeps that file, even in the save folder", async () => {
    const { path, play } = desk();
    play('boss --agent folder.mjs --record saves/boss-mine.replay.json', moves(1));
    play('boss --agent folder.mjs --resume saves/boss-mine.replay.json', moves(4));
    expect((await readReplay(path('saves/boss-mine.replay.json'))).over).toBe(true);
  });

  test("has the agent's thoughts at the hard level too", async () => {
    const { path, play } = desk();
    play('kards --level hard --seat 1 --record g.json');
    expect((await readReplay(path('g.json'))).steps[0].thought.value).toEqual(expect.any(Number));
  });

  test('needs its plug-ins named again', () => {
    const names = ['attacks-hq.js', 'bombard.js', 'entrenched.js', 'pinned.js'];
    const read = (name) => [name.replace('.js', '.mjs'), readFileSync(`examples/plugins/${name}`)];
    const { play, mistake } = desk(Object.fromEntries([...names, 'cards.yaml', 'deck.txt'].map(read)));
    const plugins = names.map((name) => `--plugin ${name.replace('.js', '.mjs')}`).join(' ');
    const left = play(`kards ${plugins} --cards cards.yaml --decks deck.txt`, 'keep\n');
    expect(left).toContain(`play kards --resume ${plugins}\n`);
    expect(mistake('kards --resume')).toContain('--plugin');
    expect(play(`kards --resume ${plugins}`)).toContain('Turn 1: your move');
  });
});

describe('"save"', () => {
  test('makes a copy, replaces no other file, and a failure does not end the game', () => {
    const { path, play } = desk({ 'notes.txt': 'mine' });
    const text = play(
      'boss',
      'save notes.txt\nsave notes.txt/x\nsave Copy.json\nhint\n保存 Copy.json\nhint\n',
    );
    expect(text).toMatch(
      /not saved: notes.txt already exists[^]*not saved: Cannot make the folder notes.txt[^]*(Saved to Copy.json[^]*){2}/,
    );
    expect(readFileSync(path('notes.txt'), 'utf8')).toBe('mine');
    expect(play('boss --resume Copy.json', 'status\n')).toContain('Hints left: 2');
    expect(play('boss --resume', 'status\n')).toContain('Hints left: 1');
  });

  test('says in Chinese why it failed', () => {
    const { play } = desk({ 'notes.txt': 'mine' });
    const text = play('boss --lang zh', `保存 notes.txt\n保存 notes.txt/x\n保存 ${'长'.repeat(100)}\n`);
    expect(text.replaceAll('\n', '')).toMatch(/notes\.txt，已有同名.*notes\.txt\/x，已有同名.*文件名太长/);
    expect(text).not.toMatch(/exists|Cannot/);
  });

  test('is the way out where the save folder cannot be written', () => {
    const { place, play } = desk({ saves: 'a file in the way' });
    expect(runCli('play boss', { ...place, input: 'hint\n' })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: .*saves/),
    });
    expect(play('boss', 'hint\nsave here.json\nquit\n')).toMatch(/--resume here\.json\n$/);
  });
});

describe('the tower', () => {
  test('runs floors 4, 7 and 10 in order, with new hints and a replay for each', async () => {
    const { path, play } = desk();
    const text = play(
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

  test('is resumed on its floor, with the deals that it would have had', () => {
    const { play, saves, mistake } = desk();
    const whole = play('boss --campaign --agent folder.mjs --seed 1', moves(21));
    play('boss --campaign --agent folder.mjs --seed 1', moves(5));
    expect(mistake('boss --resume')).toMatch(/runs no code.*--agent/);
    expect(from(play('boss --resume --agent folder.mjs', moves(16)), 'Floor 7: ')).toBe(
      from(whole, 'Floor 7: '),
    );
    expect(saves()).toEqual([]);
  });

  test('ends at a loss', () => {
    const text = desk().play('boss --campaign --agent honest --seed 1', 'follow 3 good\nfold\n'.repeat(40));
    expect(text).toMatch(/Your climb ends on floor 4\.\n$/);
  });
});

test.each([
  ['kards', /at level easy[^]*== Turn 3: you[^]*Japan \(you\)/],
  ['boss', /at level hard[^]*Floor 7: [^]*Hints left: 2/],
])('a %s game saved in format version 1 is resumed', (game, expected) => {
  const { path, play } = desk();
  copyFileSync(`tests/fixtures/v1/saved-${game}.replay.json`, path('game.json'));
  expect(play(`${game} --resume game.json`, game === 'boss' ? 'status\n' : '')).toMatch(expected);
});

test('what cannot be resumed or recorded is refused with the reason, and left as it is', async () => {
  const { path, mistake } = desk({ 't.floor7.json': '' });
  const text = readFileSync('tests/fixtures/v1/saved-boss.replay.json', 'utf8');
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
    expect(mistake(flags)).toContain(reason);
  }
  expect(readFileSync(path('game.json'), 'utf8')).toBe(text);
});
