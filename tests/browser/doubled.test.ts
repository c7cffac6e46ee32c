// Whole games in which every press is a double one.
import { expect, test } from 'vitest';
import {
  CASES,
  DEVICES,
  expectTidyPage,
  has,
  movesSent,
  nextPress,
  openPage,
  press,
  REVIEW,
  TWO_CASES,
} from './browser.js';
import { serveGame } from './positions.js';

const stateOf = (page) =>
  page.evaluate(() => [
    globalThis.movesSent,
    Array.from(
      document.querySelectorAll('.picked, .arriving, .ending, .controls, dialog'),
      ({ className }) => className,
    ),
  ]);

test.each(['kards', 'boss'].flatMap((name) => CASES.map((each) => [name, ...each])))(
  'in %s on a %s in %s, no second press does anything',
  async (name, device, language) => {
    const seed = CASES.findIndex((each) => `${each}` === `${[device, language]}`);
    const { link, game, controller } = await serveGame(name, {
      seed,
      ...(name === 'kards' && { decks: ['japan', 'germany'], agent: 'greedy' }),
    });
    const page = await openPage(link, `fast&lang=${language}`, DEVICES[device]);
    for (let next = await nextPress(page); next !== null;) {
      const again = await press(page, next);
      // The second half comes once the page has changed, which is when it could do harm.
      next = await nextPress(page);
      const before = await stateOf(page);
      await again();
      expect(await stateOf(page)).toEqual(before);
    }
    const moves = controller
      .replay(0)!
      .steps.filter(({ player, text }) => player === 0 && !text.startsWith('choose'));
    expect([game.over, await movesSent(page)]).toEqual([true, moves.length]);
    await expectTidyPage(page, `${name}-ending-${device}-${language}`);

    if (!TWO_CASES.includes(CASES[seed])) return;
    await press(page, REVIEW);
    await page.locator('.worst').waitFor({ state: 'attached', timeout: 120_000 });
    await expectTidyPage(page, `${name}-summary-${device}-${language}`);
    await press(page, (await has(page, '.worst button')) ? '.worst button' : '[aria-keyshortcuts="Home"]');
    await page.locator('main .hinted').first().waitFor();
    await expectTidyPage(page, `${name}-review-${device}-${language}`);
  },
);
