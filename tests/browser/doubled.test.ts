// Whole games in which every press is a double one.
import { expect, test } from 'vitest';
import { CASES, DEVICES, expectTidyPage, movesSent, nextPress, openPage, press } from './browser.js';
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
      ...(name === 'kards' && { decks: ['japan', 'germany'] }),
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
  },
);
