import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseReplay } from '../../env/core/recording/format.js';
import { scratch } from '../scratch.js';
import { runCli } from '../scripts/run-cli.js';
import { PUSHOVER } from '../play/web/controllers.js';
import { serveCli } from '../play/web/serve-cli.js';
import { DEVICES, has, nextPress, openPage, play, press, REVIEW, textOf } from './browser.js';

const boardOf = (page) => page.locator('main').innerText();

test('a whole game of KARDS against the agent, whose replay verifies', async () => {
  const page = await openPage((await serveCli('play kards --seed 5 --agent pretrained-v1')).links[0]);
  await play(page);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, '.ending a')]);
  const path = await download.path();
  const { winner, steps } = parseReplay(readFileSync(path, 'utf8'));
  expect(await textOf(page, '.ending h2')).toBe(winner === 0 ? 'Victory' : 'Defeat');
  const played = steps.filter(({ player }) => player === 0).map(({ text }) => text.split(' ')[0]);
  expect(played).toEqual(expect.arrayContaining(['deploy', 'end']));
  expect(runCli(['replay', path, '--verify']).status).toBe(0);

  await press(page, '.ending .primary');
  await page.locator('.mulligan').waitFor();
});

test("a whole boss fight against the agent, by touch, with its three hints and then the agent's thoughts", async () => {
  const page = await openPage(
    (await serveCli('play boss --seed 1 --floor 10')).links[0],
    'fast',
    DEVICES.phone,
  );
  for (const left of ['2', '1', '0']) {
    await nextPress(page);
    await press(page, '.hint-button');
    await page.locator('.hinted').waitFor();
    expect(await textOf(page, '.hint-button')).toBe(left);
    await press(page, '.moves button');
  }
  await nextPress(page);
  await press(page, '.hint-button');
  await expect.poll(() => textOf(page, '.hint')).toContain('all 3 hints');
  await play(page);

  await press(page, REVIEW);
  for (const title of ['To the start', 'Step forward']) await press(page, `[title="${title}"]`);
  await expect
    .poll(() => textOf(page, '.analysis'))
    .toMatch(/Move of the normal agent[^]*Policy[^]*Played.*\s+\d+%/);
  expect(await has(page, '.face-down')).toBe(false);
});

test('the tower, by keyboard', async () => {
  const agent = scratch({ 'pushover.mjs': PUSHOVER })('pushover.mjs');
  const page = await openPage((await serveCli(['play', 'boss', '--campaign', '--agent', agent])).links[0]);
  for (const boss of ['The Lamplighter', 'Madam Abacus', 'The Mirror King']) {
    await page.getByRole('heading', { name: boss }).waitFor();
    while ((await nextPress(page)) !== null)
      for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
    if (boss !== 'The Mirror King') for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  }
  expect(await textOf(page, '.ending')).toContain('The tower is yours!');
});

test('a whole game between two pages, with a reload and a dropped connection in the middle', async () => {
  const { links } = await serveCli('play kards --versus --seed 2');
  const pages = [await openPage(links[0]), await openPage(links[1], 'fast&lang=zh')];
  const isTurnFour = async () => (await textOf(pages[0], 'h1')) === 'Turn 4: your move';
  const second = play(pages[1]);
  await play(pages[0], isTurnFour);

  const [board, log] = [await boardOf(pages[0]), await textOf(pages[0], '.log')];
  await pages[0].addInitScript(() => {
    globalThis.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        globalThis.socket = this;
      }
    };
  });
  await pages[0].reload();
  await nextPress(pages[0]);
  expect([await boardOf(pages[0]), await textOf(pages[0], '.log')]).toEqual([board, log]);

  await pages[0].evaluate(() => (globalThis.dropped = globalThis.socket).close());
  await pages[0].waitForFunction(
    () => globalThis.socket !== globalThis.dropped && globalThis.socket.readyState === 1,
  );
  await Promise.all([play(pages[0]), second]);
  const results = await Promise.all(pages.map((page) => textOf(page, '.ending h2')));
  expect(['Victory 失败', 'Defeat 胜利']).toContain(results.join(' '));
});

test('a replay is stepped through, from either side and in either language', async () => {
  const path = 'tests/fixtures/v1/kards.replay.json';
  const { steps } = parseReplay(readFileSync(path, 'utf8'));
  const page = await openPage((await serveCli(`replay ${path} --side 0`)).links[0]);
  const expectAt = (index) => expect.poll(() => textOf(page, 'output')).toBe(`${index} / ${steps.length}`);
  const count = (selector) => expect.poll(() => page.locator(selector).count());
  await count('.enemy-hand .back').toBe(5);
  await page.getByRole('button', { name: 'All cards' }).click();
  await count('.enemy-hand .glimpse').toBe(5);
  await page.getByRole('button', { name: 'Seen by' }).click();
  await count('.enemy-hand .glimpse').toBe(4);

  await page.keyboard.press('ArrowRight');
  await expectAt(1);
  await page.getByRole('slider').fill(`${steps.length - 3}`);
  await page.getByRole('button', { name: '中文' }).click();
  await expect.poll(() => textOf(page, 'h1')).toMatch(/^第\d+回合/);
  await expectAt(steps.length - 3);
  await page.getByRole('button', { name: '播放' }).click();
  await expectAt(steps.length);
});

test('the new-game panel leads to the other game', async () => {
  const page = await openPage((await serveCli('play kards')).links[0]);
  await page.getByRole('button', { name: 'New game' }).click();
  for (const name of ['Boss fight', 'Hard', 'Madam Abacus']) await page.getByRole('radio', { name }).check();
  await page.getByRole('button', { name: 'Start' }).click();
  await page.getByRole('heading', { name: 'Madam Abacus' }).waitFor();
  expect(await page.locator('.fan.own .talisman').count()).toBe(7);
});
