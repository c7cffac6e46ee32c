// Visits the screens of a game at both widths, in both languages. With SCREENSHOTS=folder it also photographs them.
import type { Page } from 'playwright-core';
import { describe, test } from 'vitest';
import { cardText, createGame } from '../../env/index.js';
import { scratch } from '../scratch.js';
import { serveCli } from '../play/web/serve-cli.js';
import {
  CASES,
  DEVICES,
  expectTidyPage,
  has,
  NEW_GAME,
  nextPress,
  openPage,
  play,
  press,
} from './browser.js';

describe.each(CASES)('on a %s, in %s', (device, language) => {
  const open = (link: string) => openPage(link, `fast&lang=${language}`, DEVICES[device]);

  const expectTidy = (page: Page, name: string) => expectTidyPage(page, `${name}-${device}-${language}`);

  async function expectTidyPanel(page: Page, button: string, name: string) {
    await press(page, button);
    await page.locator('dialog').waitFor();
    await expectTidy(page, name);
    await page.keyboard.press('Escape');
  }

  async function expectTidyHint(page: Page, name: string) {
    await press(page, '.hint-button');
    await page.locator('.hinted').first().waitFor();
    await expectTidy(page, name);
  }

  test('the screens of KARDS are tidy', async () => {
    const page = await open((await serveCli('play kards --seed 3 --agent random')).links[0]);
    await nextPress(page);
    await press(page, '.held');
    await expectTidy(page, 'kards-mulligan');
    await expectTidyPanel(page, '[aria-keyshortcuts="?"]', 'kards-help');
    await expectTidyPanel(page, NEW_GAME, 'new-game');
    await play(page, async () => (await page.locator('.slot').count()) >= 3);
    await expectTidy(page, 'kards-deploy');
    await play(page, async () => (await page.locator('.piece').count()) >= 6 && has(page, '.target'));
    await expectTidy(page, 'kards-attack');
    await page.keyboard.press('Escape');
    await expectTidyHint(page, 'kards-hint');
    await expectTidyPanel(page, '[data-key="own-deck"]', 'kards-deck');
    if (device === 'phone') {
      await press(page, '.narrow-only');
      await expectTidy(page, 'kards-log');
      await press(page, '.drawer .tool');
    }
  });

  test.each(['starters', 'expansion'])('the wordiest cards of the %s show all of their text', async (set) => {
    const { table } = createGame('kards', { decks: set }).ruleset;
    const length = (card) => cardText(card, language, table).length;
    const cards = table.definitions.filter(({ token }) => !token).toSorted((a, b) => length(b) - length(a));
    const deck = scratch({
      'deck.txt': cards
        .slice(0, 5)
        .map(({ id }) => `1 ${id}`)
        .join('\n'),
    })('deck.txt');
    const { links } = await serveCli([
      'play',
      'kards',
      '--cards',
      'expansion',
      '--no-deck-rules',
      '--decks',
      deck,
      '--versus',
    ]);
    await expectTidy(await open(links[1]), `${set}-wordy`);
  });

  test('the screens of the boss fight are tidy', async () => {
    const page = await open((await serveCli('play boss --campaign --seed 1 --agent random')).links[0]);
    await nextPress(page);
    await expectTidy(page, 'boss-lead');
    await press(page, '.follow');
    await play(page, () => has(page, '.challenge'));
    await expectTidyHint(page, 'boss-answer');
    await play(page);
    await expectTidy(page, 'tower-ending');
  });

  test('the screens of two players are tidy', async () => {
    const { links } = await serveCli('play boss --versus --seed 1 --floor 10');
    const player = await open(links[0]);
    await press(player, '.follow.bluff');
    await expectTidy(player, 'versus-away');
    const boss = await open(links[1]);
    await press(boss, '.challenge');
    await boss.locator('.stamp').waitFor();
    await expectTidy(boss, 'versus-reveal');
  });
});
