// The choices, secrets and lasting abilities of the card language, between two pages.
import { describe, expect, test } from 'vitest';
import { MECHANICS, mechanicsFlags } from '../play/mechanics.js';
import { serveCli } from '../play/web/serve-cli.js';
import {
  TWO_CASES,
  DEVICES,
  expectTidyPage,
  has,
  NEW_GAME,
  nextPress,
  openPage,
  play,
  press,
  REVIEW,
  settle,
  textOf,
} from './browser.js';

describe.each(TWO_CASES)('on a %s, in %s', (device, language) => {
  const nameOf = (id) =>
    MECHANICS.cards.find((card) => card.id === id)[language === 'en' ? 'name' : 'chineseName'];
  const held = (id) => `.held[aria-label^="${nameOf(id)}"]`;
  const piece = (id) => `.piece[aria-label^="${nameOf(id)}"]`;
  const look = (page, name) => expectTidyPage(page, `${name}-${device}-${language}`);
  const shown = (page, selector) => page.locator(selector).first().waitFor();

  async function use(page, id, then = '.cast') {
    await press(page, `${held(id)}.lit`);
    await press(page, then);
  }

  test('each kind of choice is answered, and no secret reaches the other page', async () => {
    const { links } = await serveCli(['play', 'kards', '--versus', '--seed', '1', ...mechanicsFlags()]);
    const first = await openPage(links[0], `fast&lang=${language}`, DEVICES[device]);
    const second = await openPage(links[1], `fast&lang=${language}`, DEVICES[device]);
    // Firefox's driver does not report a socket's frames, so the page keeps them.
    await second.addInitScript(() => {
      globalThis.received = '';
      globalThis.WebSocket = class extends WebSocket {
        constructor(...args) {
          super(...args);
          this.addEventListener('message', ({ data }) => (globalThis.received += data));
        }
      };
    });
    await second.reload();

    await use(first, 'dilemma');
    await shown(first, '.option.lit');
    await look(first, 'choice-option');
    expect(await has(second, '.offers')).toBe(false);
    await press(first, '.option:nth-child(2)');
    await expect.poll(() => textOf(first, '[data-key="hq-1"] .defense')).toBe('18');

    await use(first, 'levy');
    await shown(first, '.offers .held.lit');
    await press(first, '.peek');
    expect(await has(first, '.offers .held')).toBe(false);
    await press(first, '.peek');
    await press(first, held('bravo'));
    await look(first, 'choice-card');
    await press(first, '.cast');
    await shown(first, `.hand ${held('bravo')}`);

    await use(first, 'refit');
    await shown(first, `${held('bravo')}.lit`);
    await press(first, held('phantom'));
    await look(first, 'choice-hand');
    await press(first, '.cast');
    await expect.poll(() => textOf(first, `${held('phantom')} .cost.better`)).toBe('0');
    expect(await textOf(first, `${held('phantom')} .attack.better`)).toBe('5');

    await use(first, 'phantom', '.slot');
    expect(await textOf(first, `${piece('phantom')} .covert .attack`)).toBe('5');
    await shown(second, '.piece.enemy .covert');
    expect(await has(second, '.covert .stat')).toBe(false);
    await press(first, '.end');
    await shown(second, '.held.lit');
    const received = await second.evaluate(() => globalThis.received);
    // The deck list is public, so the name may stand there, but no card's face and no line of the log has it.
    expect(received).toContain('"id":"faceDown"');
    expect(received).not.toMatch(/"id":"(phantom|alpha|bravo|charlie)"/);
    expect(await second.locator('.screen').textContent()).not.toContain(nameOf('phantom'));
    for (const id of ['alpha', 'bravo', 'charlie']) expect(received).not.toContain(nameOf(id));

    await use(second, 'wiretap');
    await shown(second, `.glimpse[aria-label^="${nameOf('bravo')}"]`);
    await shown(first, `${held('bravo')} .trait.eye`);
    expect(await second.locator('.own .pips.extra i').count()).toBe(15);
    await use(second, 'anvil', '.slot');
    await use(second, 'hammer', '.slot');
    await press(second, `${piece('anvil')}.target`);
    await use(second, 'vigil');
    await shown(second, '[data-key="hq-1"] .trait.delayed');
    await press(second, piece('anvil'));
    await expect.poll(() => textOf(second, '.closeup .reminder')).toContain(nameOf('hammer'));
    expect(await first.locator('.trait.pincer').count()).toBe(2);
    await look(second, 'mechanics-second');
    await press(first, piece('phantom'));
    await look(first, 'mechanics-first');
  });

  test("the new-game panel offers the expansion's decks, which play to the end and can be reviewed", async () => {
    const { links } = await serveCli('play kards --agent greedy --seed 1');
    const page = await openPage(links[0], `fast&lang=${language}`, DEVICES[device]);
    await press(page, NEW_GAME);
    await page.locator('[name="ownDeck"]').nth(9).check();
    await page.locator('[name="enemyDeck"]').nth(6).check();
    await look(page, 'expansion-menu');
    await press(page, 'dialog .primary');
    await shown(page, '[data-key="enemy-hand"] .back.usa');
    await page.locator('[data-key="own-deck"]').waitFor();
    await play(page, async () => (await page.locator('.piece').count()) >= 7);
    await look(page, 'expansion-battle');
    for (let next; (next = await nextPress(page)) !== null;)
      await press(page, (await has(page, '.prompt.question')) ? next : '.end');
    await press(page, REVIEW);
    await page.getByRole('slider').fill('15');
    await expect.poll(() => textOf(page, 'output')).toMatch(/^15 /);
    await look(page, 'expansion-review');
  });
});

test('options and offered cards are chosen by keyboard', async () => {
  const { links } = await serveCli(['play', 'kards', '--versus', '--seed', '1', ...mechanicsFlags()]);
  const page = await openPage(links[0]);
  const cast = async (name) => {
    await settle();
    const key = await page.locator(`.held.lit[aria-label^="${name}"]`).getAttribute('aria-keyshortcuts');
    await page.keyboard.press(key);
    await page.locator('.cast:focus').waitFor();
    await page.keyboard.press('Enter');
    await page.locator('.offers .lit').first().waitFor();
  };
  await cast('Dilemma');
  await page.keyboard.press('1');
  await expect.poll(() => textOf(page, '[data-key="hq-0"] .defense')).toBe('23');
  await cast('Levy');
  await page.keyboard.press('3');
  await page.locator('.cast:focus').waitFor();
  await page.keyboard.press('Enter');
  await page.locator('.hand .held[aria-label^="Charlie"]').waitFor();
});
