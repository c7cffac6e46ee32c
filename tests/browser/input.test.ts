import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { formatReplay } from '../../env/core/recording/format.js';
import { createGame, Recorder } from '../../env/index.js';
import { scratch } from '../scratch.js';
import { serveCli } from '../play/web/serve-cli.js';
import {
  DEVICES,
  drag,
  has,
  IS_FIREFOX,
  nextPress,
  openPage,
  play,
  press,
  settle,
  textOf,
} from './browser.js';

const MARKUP = '<img src=x onerror=alert(1)>';

const RAIDER = {
  id: 'raider',
  name: 'Raider',
  nation: 'usa',
  type: 'tank',
  cost: 1,
  activationCost: 0,
  attack: 3,
  defense: 3,
  keywords: ['blitz'],
};

/** A game in which every card is this one, against an enemy that only ends its turns. */
async function serveRaiders(card = RAIDER, ...more: string[]) {
  const path = scratch({
    'cards.json': JSON.stringify({ cards: [card] }),
    'deck.txt': '20 raider',
    'idle.mjs': 'export default { act: () => 0 };',
  });
  const flags = ['--cards', path('cards.json'), '--decks', path('deck.txt'), '--agent', path('idle.mjs')];
  return (await serveCli(['play', 'kards', '--no-deck-rules', '--no-mulligan', ...flags, ...more])).links[0];
}

const ENEMY_HQ = '[data-key="hq-1"]';

const expectHq = (page, defense) =>
  expect.poll(() => textOf(page, `${ENEMY_HQ} .defense`)).toBe(`${defense}`);

test('a unit is deployed, moved and sent to attack by keyboard alone', async () => {
  const page = await openPage(await serveRaiders());
  async function type(...keys) {
    await nextPress(page);
    for (const key of keys) await page.keyboard.press(key).then(settle);
  }
  await type('1', 'Escape');
  expect(await has(page, '.slot')).toBe(false);
  await type('1', 'ArrowRight', 'ArrowRight', 'Enter');
  await type('ArrowUp', 'Enter', 'Enter');
  await type('ArrowUp', 'Enter', 'Enter');
  await expectHq(page, 17);
  await type('2');
  await expect
    .poll(() => textOf(page, '.prompt'))
    .toBe('Not possible: there are not enough kredits. That costs 1, and you have 0.');
  await type('e');
  await expect.poll(() => textOf(page, 'h1')).toBe('Turn 2: your move');
});

test.each(['desktop', 'phone'])('and by dragging, on a %s', async (device) => {
  const page = await openPage(await serveRaiders(), 'fast', DEVICES[device]);
  for (const [from, to] of [
    ['.held.lit', '.line.own'],
    ['.piece.lit', '.line.front'],
    ['.front .piece.lit', ENEMY_HQ],
  ])
    await drag(page, from, to);
  await expectHq(page, 17);
});

// Firefox's driver cannot set the preference.
test.each([['no-preference', true], ...(IS_FIREFOX ? [] : [['reduce', false]])])(
  'damage is shown, and with motion set to %s, things travel: %s',
  async (reducedMotion, travels) => {
    const page = await openPage(await serveRaiders(), '', { reducedMotion });
    await page.evaluate(() => {
      const seen = (globalThis.seen = []);
      const { animate } = Element.prototype;
      Element.prototype.animate = function (frames, timing) {
        seen.push(JSON.stringify(frames));
        return animate.call(this, frames, timing);
      };
      const note = (changes) => seen.push(...changes.map(({ addedNodes }) => addedNodes[0]?.textContent));
      new MutationObserver(note).observe(document.body, { childList: true });
    });
    await play(page, async () => (await textOf(page, `${ENEMY_HQ} .defense`)) === '17');
    const seen = await page.evaluate(() => globalThis.seen);
    expect(seen).toContain('−3');
    expect(/translate|rotate|scale/.test(seen.join())).toBe(travels);
  },
);

test("a card's name and a model's reply stay text", async () => {
  const reply = { choices: [{ message: { content: `<b>Go</b> \u001b[31m${MARKUP}` } }] };
  const model = createServer((_, response) =>
    response.setHeader('Content-Type', 'application/json').end(JSON.stringify(reply)),
  );
  await once(model.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void model.close());
  const hints = ['--hint-model', 'mock', '--hint-url', `http://127.0.0.1:${model.address().port}/v1`];
  const page = await openPage(await serveRaiders({ ...RAIDER, name: MARKUP }, ...hints));

  await play(page, () => has(page, '.piece.lit'));
  await press(page, '.hint-button');
  await expect.poll(() => textOf(page, '.hint')).toContain('<b>Go</b>');
  await press(page, '[data-key="own-deck"]');
  for (const place of ['.hand', '.line.own', '.log', '.closeup', '.hint', 'dialog']) {
    expect(await textOf(page, place)).toContain(MARKUP);
  }
  expect(await textOf(page, '.hint')).not.toContain('\u001b');
  expect(await has(page, 'img, .hint b')).toBe(false);
});

test("a player's name stays text", async () => {
  const game = createGame('kards', { playerNames: [MARKUP, '<script>alert(1)</script>'] });
  const recorder = new Recorder(game);
  game.reset(1);
  const path = scratch()('named.json');
  writeFileSync(
    path,
    formatReplay(recorder.replay({ players: [{ name: `\u001b[2J${MARKUP}` }, { name: 'b' }] })),
  );
  const page = await openPage((await serveCli(['replay', path])).links[0]);
  expect(await page.locator('.who').allInnerTexts()).toEqual(['<script>alert(1)</script>', MARKUP]);
  expect(await textOf(page, '.lenses')).toContain(`\uFFFD[2J${MARKUP}`);
  expect(await has(page, 'img, #app script')).toBe(false);
});
