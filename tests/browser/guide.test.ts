import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DEVICES, expectText, expectTidyPage, has, held, nextPress, openPage, press } from './browser.js';
import { serveGame } from './positions.js';

const MARKED = 'main:not([aria-busy="true"] *) :is(.lit, .end).hinted';

test.each([
  ['kards', 'desktop', 'en', 8],
  ['kards', 'phone', 'zh', 8],
  ['boss', 'phone', 'en', 5],
  ['boss', 'desktop', 'zh', 5],
])(
  'the guided game of %s is won by pressing what is marked, on a %s in %s',
  async (name, device, language, steps) => {
    const { link, saves, controller } = await serveGame(name, { level: 'easy' });
    const page = await openPage(link, `fast&lang=${language}`, DEVICES[device]);
    await press(page, '.invitation button');
    await page.locator('.guide').waitFor();
    const texts = new Set();
    while ((await nextPress(page)) !== null) {
      texts.add(await page.locator('.guide').innerText());
      await expectTidyPage(page, `guide-${name}-${device}-${texts.size}`);
      await press(page, MARKED);
    }
    expect([texts.size, await has(page, '.ending.won'), readdirSync(saves)]).toEqual([steps, true, []]);
    await expectTidyPage(page, `guide-${name}-${device}-end`);

    await press(page, '.ending .primary');
    await page.locator('.hint-button').waitFor();
    expect(controller.session.settings.opponent).toEqual({ level: 'easy' });
    expect(controller.session.game.ruleset.options.position).toBeUndefined();
  },
);

test('the help has the rules that a first game needs, and leads to the guided one, which takes no other move', async () => {
  const page = await openPage((await serveGame('kards')).link);
  await press(page, '[aria-keyshortcuts="?"]');
  await expectText(page, 'dialog').toMatch(
    /four numbers[^]*The front[^]*strikes back[^]*pinned[^]*suppressed/,
  );
  await press(page, 'dialog .primary');
  await press(page, held('Pak 38'));
  await expectText(page, '.refusal').toBe('This step of the guided game asks for another move.');

  const boss = await openPage((await serveGame('boss', { floor: 7 })).link);
  await press(boss, '[aria-keyshortcuts="?"]');
  await expectText(boss, 'dialog').toMatch(
    /21 cards: 7 good, 7 evil and 7 neutral[^]*the type that you hold fewest of/,
  );
});
