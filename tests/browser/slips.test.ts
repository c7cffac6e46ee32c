// A slip of the hand costs no move.
import { describe, expect, test } from 'vitest';
import {
  DEVICES,
  drag,
  expectCount,
  expectText,
  expectTidyPage,
  has,
  HAS_TOUCH,
  held,
  movesSent,
  nextPress,
  openPage,
  piece,
  press,
  settle,
} from './browser.js';
import { battle, fight, servePosition } from './positions.js';

const ARMIES = battle(
  { hand: ['spearhead-orders', 'pak-38-crew', 'long-lance'], support: ['hq', 'panzer-iii'] },
  { front: ['m3-stuart'] },
);

describe.each(Object.keys(DEVICES))('on a %s', (device) => {
  async function open(position, flags?) {
    const { link, game } = await servePosition(position, flags);
    const page = await openPage(link, 'fast', DEVICES[device]);
    await nextPress(page);
    return { page, own: () => game.view(0).own, game };
  }

  test('an order is paid for only once it has a legal target', async () => {
    const { page, own } = await open(ARMIES);
    await drag(page, held('Spearhead'), piece('M3 Stuart'));
    await expectText(page, '.refusal').toMatch(
      /^That cannot be the target\. Spearhead Orders needs a target/,
    );
    await expectCount(page, `${piece('Panzer III')}.target`).toBe(1);
    await expectTidyPage(page, `aim-refused-${device}`);
    await page.keyboard.press('Escape');
    await expectCount(page, '.target, .picked, .refusal').toBe(0);
    expect([own().kredits, own().hand.length]).toEqual([5, 3]);

    await drag(page, held('Spearhead'), piece('Panzer III'));
    await expectText(page, `${piece('Panzer III')} .attack`).toBe('5');
    expect([own().kredits, await movesSent(page)]).toEqual([4, 2]);
  });

  test('so is a unit whose deployment has one, which stands in its place meanwhile', async () => {
    const { page, own, game } = await open(ARMIES);
    await press(page, held('Pak 38'));
    await press(page, '.slot');
    await expectCount(page, '.line.own .piece:first-of-type.arriving').toBe(1);
    await expectTidyPage(page, `aim-deployment-${device}`);
    expect(own().kredits).toBe(5);
    await press(page, '.target');
    await expectCount(page, '.front .piece').toBe(0);
    expect([own().support[0].card, game.view(0).pendingChoice]).toEqual(['pak-38-crew', null]);
  });

  test('the second half of a double press ends no other turn, and closes no dialog', async () => {
    const { page, game } = await open(ARMIES);
    let again = await press(page, '.end');
    await expectText(page, 'h1').toBe('Turn 6: your move');
    await again();
    again = await press(page, '[aria-keyshortcuts="?"]');
    await page.locator('dialog').waitFor();
    await again();
    await settle();
    expect([game.view(0).turn, await movesSent(page), await has(page, 'dialog')]).toEqual([6, 1, true]);
  });
});

test('nor does the second stroke of a key', async () => {
  const page = await openPage((await servePosition(ARMIES)).link);
  await nextPress(page);
  // The page's own events come at once, however busy the machine is.
  await page.evaluate(() => {
    for (let count = 0; count < 2; count++)
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: '1', bubbles: true }));
  });
  await expectCount(page, '.picked').toBe(1);
  await page.keyboard.down('e');
  await expectText(page, 'h1').toBe('Turn 6: your move');
  await page.keyboard.down('e');
  expect(await movesSent(page)).toBe(1);
});

test.runIf(HAS_TOUCH).each([3, 9])('swiping a hand of %i picks no card', async (size) => {
  const { link } = await servePosition(battle({ hand: Array(size).fill('panzer-ii') }));
  const page = await openPage(link, 'fast', DEVICES.phone);
  await drag(page, '.hand li:nth-child(3) .held.lit', { x: -90, y: -12 });
  await settle();
  expect(await has(page, '.picked, .slot')).toBe(false);
});

test('the open log takes every key, and Esc closes it', async () => {
  const page = await openPage((await servePosition(ARMIES)).link, 'fast', DEVICES.phone);
  await press(page, '.narrow-only');
  await page.locator('.drawer').waitFor();
  for (const key of ['1', 'e', 'Escape']) await page.keyboard.press(key);
  await expectCount(page, '.drawer').toBe(0);
  expect([await movesSent(page), await has(page, '.picked')]).toEqual([0, false]);
});

test('when the boss has no cards, the page offers no follow, and says that a fold loses', async () => {
  const { link } = await servePosition(fight([3, 0, 0], [0, 1, 0], ['follow 1 good', 'follow 1 good']));
  const page = await openPage(link, 'fast', DEVICES.phone);
  await expectText(page, '.prompt').toBe(
    'The Lamplighter has no cards left, so challenge or fold. A fold loses the fight at once.',
  );
  await expectText(page, '.fold').toBe('Fold and lose');
  await expectTidyPage(page, 'boss-last-answer');
});
