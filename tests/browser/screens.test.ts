// Visits every screen at both widths, in both languages. With SCREENSHOTS=folder it also photographs them.
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { cardText, createGame } from '../../env/index.js';
import { scratch } from '../scratch.js';
import { serveCli } from '../play/web/serve-cli.js';
import { DEVICES, has, nextPress, openPage, play, press } from './browser.js';

/** What is wrong with the layout: sideways scrolling, a button out of reach or unnamed, or text that is cut off. */
function findFlaws() {
  const named = (element: Element) => `${element.className}: ${element.textContent}`;
  const shown = (selector: string) =>
    [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const isOutside = (one: Element) =>
    one.getBoundingClientRect().left < 0 || one.getBoundingClientRect().right > innerWidth;
  return [
    ...(document.documentElement.scrollWidth > screen.width ? ['the page scrolls sideways'] : []),
    ...shown('button:not(.hand *)').filter(isOutside).map(named),
    ...shown('button')
      .filter((one) => !one.ariaLabel && !one.textContent)
      .map(named),
    ...shown('.card .text, .button')
      .filter((one) => one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1)
      .map(named),
  ];
}

const cases = Object.keys(DEVICES).flatMap((device) => ['en', 'zh'].map((language) => [device, language]));

describe.each(cases)('on a %s, in %s', (device, language) => {
  const open = (link: string) => openPage(link, `fast&lang=${language}`, DEVICES[device]);

  async function expectTidy(page: Page, name: string) {
    const folder = process.env.SCREENSHOTS;
    if (folder)
      await page.screenshot({
        path: join(folder, `${name}-${device}-${language}.png`),
        animations: 'disabled',
      });
    expect.soft(await page.evaluate(findFlaws), name).toEqual([]);
  }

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

  async function expectTidyEnd(page: Page, game: string) {
    await expectTidy(page, `${game}-ending`);
    await press(page, '.ending .button:not(.primary)');
    let index = Number(await page.getByRole('slider').getAttribute('max')) + 1;
    do {
      await page.getByRole('slider').fill(`${--index}`);
      await expect.poll(() => page.locator('output').innerText()).toMatch(new RegExp(`^${index} `));
    } while (!(await has(page, '.thoughts ol')));
    await expectTidy(page, `${game}-review`);
  }

  test('the screens of KARDS are tidy', async () => {
    const page = await open((await serveCli('play kards --seed 3 --agent random')).links[0]);
    await nextPress(page);
    await press(page, '.held');
    await expectTidy(page, 'kards-mulligan');
    await expectTidyPanel(page, '[aria-keyshortcuts="?"]', 'kards-help');
    await expectTidyPanel(page, 'nav .tool:nth-last-child(2)', 'new-game');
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
      await press(page, '.log .tool');
    }
    while ((await nextPress(page)) !== null)
      await press(page, (await has(page, '.target')) ? '.target' : '.end');
    await expectTidyEnd(page, 'kards');
  });

  test('the wordiest cards show all of their text', async () => {
    const length = (card) => cardText(card, language).length;
    const cards = createGame('kards').ruleset.table.definitions.toSorted((a, b) => length(b) - length(a));
    const deck = scratch({
      'deck.txt': cards
        .slice(0, 5)
        .map(({ id }) => `1 ${id}`)
        .join('\n'),
    })('deck.txt');
    const { links } = await serveCli(['play', 'kards', '--no-deck-rules', '--decks', deck, '--versus']);
    await expectTidy(await open(links[1]), 'kards-wordy');
  });

  test('the screens of the boss fight are tidy', async () => {
    const page = await open((await serveCli('play boss --campaign --seed 1 --agent random')).links[0]);
    await nextPress(page);
    await expectTidy(page, 'boss-lead');
    await press(page, '.follow');
    await play(page, () => has(page, '.challenge'));
    await expectTidyHint(page, 'boss-answer');
    await play(page);
    await expectTidyEnd(page, 'boss');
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
