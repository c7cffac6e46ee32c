import { expect, test } from 'vitest';
import {
  DEVICES,
  expectCount,
  expectTidyPage,
  held,
  nextPress,
  openPage,
  piece,
  press,
  SIDEWAYS_PHONE,
} from './browser.js';
import { battle, serveGame, servePosition } from './positions.js';

const LONG_NAMES = ['panzergrenadiers', 'sturmpioniere', 'command-halftrack', 'kradschutzen'];

const CROWDED = battle(
  { hand: [...LONG_NAMES, ...LONG_NAMES, 'tiger-company'], support: ['hq', ...LONG_NAMES.slice(1)] },
  {
    hand: 6,
    support: ['hq', 'field-workshop', 'p-47-thunderbolt', 'combat-engineers', 'b-17-formation'],
    front: [...LONG_NAMES, 'gebirgsjager'],
  },
);

const SMALL_PHONE = { ...DEVICES.phone, viewport: { width: 390, height: 664 } };

const SIZES = [
  ['phone', DEVICES.phone],
  ['small', SMALL_PHONE],
  ['sideways', SIDEWAYS_PHONE],
];

async function expectTidyHint(page, name) {
  await nextPress(page);
  await expectTidyPage(page, name);
  await press(page, '.hint-button');
  await page.locator('.hinted').first().waitFor();
  await expectTidyPage(page, `${name}-hint`);
}

test.each(SIZES)('on a %s screen, every button stays in sight, also with a hint', async (size, device) => {
  await expectTidyHint(
    await openPage((await serveGame('boss', { seed: 1, floor: 10, campaign: false })).link, 'fast', device),
    `boss-${size}`,
  );
  await expectTidyHint(
    await openPage((await servePosition(CROWDED)).link, 'fast', device),
    `crowded-${size}`,
  );
  await expectTidyHint(
    await openPage((await serveGame('kards', { seed: 1, seat: '1' })).link, 'fast', device),
    `mulligan-${size}`,
  );
});

test("on a phone, names are readable and unbroken, and a full hand shows each card's defense", async () => {
  const page = await openPage((await servePosition(CROWDED)).link, 'fast', DEVICES.phone);
  const flaws = await page.evaluate(() => {
    const found = [];
    for (const name of document.querySelectorAll('main :is(.card .name, .tile .name span)')) {
      if (parseFloat(getComputedStyle(name).fontSize) < 10) found.push(`small: ${name.textContent}`);
      for (const { 0: word, index } of name.textContent.matchAll(/\w+/g)) {
        const range = new Range();
        range.setStart(name.firstChild, index);
        range.setEnd(name.firstChild, index + word.length);
        if (new Set(Array.from(range.getClientRects(), ({ top }) => Math.round(top))).size > 1)
          found.push(`broken: ${word}`);
      }
    }
    for (const stat of document.querySelectorAll('.hand .defense')) {
      stat.scrollIntoView({ inline: 'center' });
      const { right, top, height } = stat.getBoundingClientRect();
      if (document.elementFromPoint(right - 3, top + height / 3) !== stat) found.push('a defense is covered');
    }
    return found;
  });
  expect(flaws).toEqual([]);
});

test('the arrow keys stop at a lone unit on the front', async () => {
  const support = ['panzer-ii', 'panzer-iii', 'hq', 'panzer-iv', 'panther'];
  const { link } = await servePosition(
    battle({ hand: ['stug-iii'], support }, { support, front: ['m3-stuart'] }),
  );
  const page = await openPage(link);
  await page.locator('.line.own .piece').first().focus();
  await page.keyboard.press('ArrowUp');
  await expectCount(page, `${piece('M3 Stuart')}:focus`).toBe(1);
  for (const key of ['ArrowDown', 'ArrowDown']) await page.keyboard.press(key);
  await expectCount(page, `${held('StuG')}:focus`).toBe(1);
});
