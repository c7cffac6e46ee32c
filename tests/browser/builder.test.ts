import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { STARTER_DECKS } from '../../env/kards/cards/starters/starters.js';
import { readDeck } from '../../runtime/files/deck-file.js';
import { scratch } from '../scratch.js';
import {
  CASES,
  DEVICES,
  expectCount,
  expectText,
  expectTidyPage,
  openPage,
  press,
  SIDEWAYS_PHONE,
} from './browser.js';
import { serveGame } from './positions.js';

async function openBuilder(device = DEVICES.desktop, language = 'en', name = '') {
  const { link, controller } = await serveGame('kards', { agent: 'random' });
  const page = await openPage(link, `fast&lang=${language}`, device);
  const open = async () => {
    await press(page, '[title="New game"], [title="新对局"]');
    if (name) await expectTidyPage(page, `builder-${name}-menu`);
    await press(page, '.build');
    await page.locator('.choice').first().waitFor();
  };
  await open();
  return { page, controller, open };
}

async function showDeck(page) {
  if (await page.locator('.tabs').isVisible()) await press(page, '.tabs :last-child');
}

test.each(CASES)('a deck is built and played on a %s, in %s', async (device, language) => {
  const name = `${device}-${language}`;
  const { page, controller } = await openBuilder(DEVICES[device], language, name);
  await page.selectOption('[name=nation]', 'britain');
  await page.fill('[type=search]', language === 'en' ? 'MATILDA' : '玛蒂尔达');
  await expectCount(page, '.choice').toBe(1);
  // A second press on a card is meant, and adds a second copy.
  await (
    await press(page, '.choice')
  )();
  await expectText(page, '.verdict b').toBe('2 / 39');
  await page.fill('[type=search]', '');
  await expectTidyPage(page, `builder-${name}-cards`);
  expect(await page.isDisabled('.verdict button')).toBe(true);

  await showDeck(page);
  await page.selectOption('[name=start]', 'usa');
  await press(page, '.entries [data-card=m3-stuart] button');
  await expectText(page, '.verdict b').toBe('38 / 39');
  await press(page, '.entries [data-card=supply-convoy] button:last-child');
  await expectCount(page, '.legal').toBe(1);
  await expectTidyPage(page, `builder-${name}-deck`);

  await press(page, '.verdict button');
  const { usa } = STARTER_DECKS;
  await expect
    .poll(() => controller.session.game.view(0).own.deckList)
    .toEqual({ ...usa, 'm3-stuart': usa['m3-stuart'] - 1, 'supply-convoy': usa['supply-convoy'] + 1 });
  await expectCount(page, 'dialog').toBe(0);
});

test('the keyboard builds a deck, a refusal gives its rule, and a reload loses nothing', async () => {
  const { page, open } = await openBuilder();
  await page.focus('[name=fitting]');
  for (const key of ['Tab', 'ArrowDown', 'ArrowRight']) await page.keyboard.press(key);
  const card = await page.evaluate(() => document.activeElement.dataset.card);
  expect(card).not.toBe(await page.getAttribute('.choice', 'data-card'));
  for (let presses = 0; presses < 5; presses++) await page.keyboard.press('Enter');
  await expectText(page, '.about').toMatch(/holds at most \d/);
  const held = Number(await page.innerText(`.entries [data-card=${card}] > b:not(.stat)`));
  await page.keyboard.press('Delete');
  await expectText(page, '.verdict b').toBe(`${held - 1} / 39`);
  await page.keyboard.press('Escape');
  await page.reload();
  await open();
  await expectText(page, '.verdict b').toBe(`${held - 1} / 39`);
});

test('a list is imported as text or from a file, and exported as a deck file', async () => {
  const { page } = await openBuilder(SIDEWAYS_PHONE);
  await expectTidyPage(page, 'builder-sideways-cards');
  await showDeck(page);
  await press(page, 'summary');
  await page.fill('textarea', '2 Panther\n4 <b>Panzr</b>');
  await press(page, '.transfer button');
  await expectText(page, '.about').toContain('line 2: Unknown card "<b>Panzr</b>"');
  await expectTidyPage(page, 'builder-sideways-import');
  const rows = Object.entries(STARTER_DECKS.japan).map((row) => row.join(';'));
  const path = scratch({ 'japan.csv': Buffer.from(`\uFEFFName;Count\r\n${rows.join('\r\n')}`, 'utf16le') });
  await page.setInputFiles('[type=file]', path('japan.csv'));
  await expectCount(page, '.legal').toBe(1);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, '[download]')]);
  await download.saveAs(path('out.txt'));
  expect((await readDeck(path('out.txt'))).cards).toEqual(STARTER_DECKS.japan);
  expect(readFileSync(path('out.txt'), 'utf8')).toBe(await page.inputValue('textarea'));
});

test('a search for swaps lets the server answer, stops when asked, and its swaps can be made', async () => {
  const { page } = await openBuilder();
  await page.selectOption('[name=start]', 'usa');
  await press(page, '.swaps > button');
  await page.locator('progress').waitFor();
  await press(page, '.choice');
  await expectText(page, '.about').toContain('The deck is full');
  const progress = () => page.evaluate(() => document.querySelector('progress').value);
  await expect.poll(progress, { timeout: 200_000, interval: 500 }).toBeGreaterThan(0.15);
  await press(page, '.swaps > button');
  await expectText(page, '.swaps li').toMatch(/[+-][\d.]+ ± [\d.]+ points/);
  await expectTidyPage(page, 'builder-swaps');
  const added = (await page.innerText('.swaps ins')).replace(/^\+ \d× /, '');
  await press(page, '.swaps > button');
  await expectCount(page, '.swaps li').toBe(0);
  await expectText(page, '.entries').toContain(added);
  await expectCount(page, '.legal').toBe(1);
});
