import { expect, test } from 'vitest';
import { formatReplay } from '../../env/core/recording/format.js';
import { readReplay } from '../../runtime/files/replay-file.js';
import { serveCli } from '../play/web/serve-cli.js';
import { scratch } from '../scratch.js';
import {
  DEVICES,
  drag,
  expectCount,
  expectText,
  expectTidyPage,
  has,
  openPage,
  press,
  REVIEW,
  SIDEWAYS_PHONE,
  textOf,
  TWO_CASES,
} from './browser.js';
import { battle, fight, servePosition } from './positions.js';

/** Long Lance at the enemy HQ wins, and anything else loses. */
const MATE = battle(
  { hq: 2, kredits: 2, hand: ['long-lance'] },
  { hq: 3, front: ['m3-stuart', 'm4-sherman'] },
);

const BLUNDER = {
  en: [
    /Turn 5: end your turn\s+−\d+/,
    /Your move: Blunder −\d+[^]*Best\s*play Long Lance, and choose the enemy HQ\s+100%/,
  ],
  zh: [/第5回合：结束回合\s+−\d+/, /你的这一步：严重失误 −\d+[^]*最佳\s*使用.*，选择敌方总部\s+100%/],
};

test.each([...TWO_CASES, ['sideways', 'en']])(
  'on a %s in %s, a review finds the blunder, draws the better move, and plays on from there',
  async (device, language) => {
    const { link } = await servePosition(MATE, { agent: 'greedy' });
    const page = await openPage(link, `fast&lang=${language}`, DEVICES[device] ?? SIDEWAYS_PHONE);
    const [summary, rating] = BLUNDER[language];
    await press(page, '.end');
    await press(page, REVIEW);
    await expectText(page, '.analysis').toMatch(summary);
    expect(await textOf(page, '.chance b')).toBe('0%');
    expect(await textOf(page, '.chart')).toMatch(/^100%\s+50%\s+0%\s+\?\?\s+\S+\s+5$/);
    await expectTidyPage(page, `review-summary-${device}-${language}`);

    await press(page, '.chart .blunder');
    await expectText(page, '.analysis').toMatch(rating);
    await page.reload();
    await expectText(page, '.chance b').toBe('100%');
    await expectCount(page, '.held.hinted, [data-key="hq-1"].hinted, .arrow').toBe(3);
    await expectTidyPage(page, `review-blunder-${device}-${language}`);
    await press(page, '.analysis .played button');
    await expectCount(page, '.end.hinted').toBe(1);
    expect(await has(page, '.held.hinted, .arrow')).toBe(false);

    await press(page, '.play-on');
    await drag(page, '.held.lit', '[data-key="hq-1"]');
    await page.locator('.ending.won').waitFor();
  },
);

test('two people each get a review of their own moves, and play on once both agree', async () => {
  // The boss's claim cannot be true, and it has no cards left.
  const position = fight([5, 0, 0], [0, 1, 0], ['follow 1 good', 'follow 1 good']);
  const { links } = await servePosition(position, { versus: true });
  const [player, boss] = [await openPage(links[0], 'fast', DEVICES.phone), await openPage(links[1])];
  await press(player, '.fold');
  for (const page of [player, boss]) await press(page, REVIEW);
  await expectText(boss, '.analysis').toContain('found no mistake');
  await press(player, '.next-mistake');
  await expectText(player, '.analysis').toMatch(/^Your chance to win[^]*Blunder[^]*Best\s*challenge/);
  await expectCount(player, '.challenge.hinted').toBe(1);
  await expectTidyPage(player, 'review-boss-phone');

  await press(player, '.play-on');
  await expectText(player, '.alarm').toBe('Waiting for the other player…');
  await press(boss, '.lenses .tool');
  await expectText(boss, '.ending .primary').toBe('Play on from their position');
  await press(boss, '.ending .primary');
  await press(player, '.challenge.lit');
  await expectText(boss, '.stamp').toMatch(/bluff/i);
});

test('a replay that the rules play differently is still shown, and says why it is not rated', async () => {
  const replay = await readReplay('tests/fixtures/v1/boss.replay.json');
  const path = scratch({ 'other.json': formatReplay({ ...replay, seed: replay.seed + 1 }) })('other.json');
  const page = await openPage((await serveCli(['replay', path])).links[0]);
  await expectText(page, '.failure').toMatch(/^The moves are not rated\. This game cannot be played again/);
  await press(page, '.play-on');
  await expectText(page, '.refusal').toMatch(/cannot be resumed/);
  await page.keyboard.press('End');
  await expectText(page, 'output').toBe(`${replay.steps.length} / ${replay.steps.length}`);
});

test('an unfinished replay that was played on from is listed as a replay, and not as a saved game', async () => {
  const path = 'tests/fixtures/v1/saved-kards.replay.json';
  const { length } = (await readReplay(path)).steps;
  const page = await openPage((await serveCli(['replay', path])).links[0]);
  await press(page, '.play-on');
  await press(page, '.library-button');
  await expectText(page, '.replays .button').toBe('Review');
  await press(page, '.replays .button');
  await expectText(page, 'output').toBe(`${length} / ${length}`);
});
