import fc from 'fast-check';
import { encode } from 'iconv-lite';
import { expect, test, vi } from 'vitest';
import { createGame } from '../../../env/index.js';
import { EXPANSION_DECKS } from '../../../env/kards/cards/expansion/expansion.js';
import { STARTER_DECKS } from '../../../env/kards/cards/starters/starters.js';
import { FUZZ } from '../../fuzz.js';
import { openGame, openPage } from './controllers.js';

async function openBuilder(name = 'kards', flags = {}, language = 'en') {
  const { controller } = await openGame(name, { agent: 'random', ...flags });
  const page = openPage(controller, 0, language);
  const act = async (action) => {
    const before = page.sent.length;
    page.ask({ type: 'build', action });
    await vi.waitUntil(() => page.sent.length > before, { timeout: 20_000, interval: 1 });
    return page.last();
  };
  const send = (text) => act({ name: 'import', bytes: Buffer.from(text).toString('base64') });
  const { catalog } = await act({ name: 'open' });
  return { controller, page, act, send, catalog };
}

test('adding whatever is allowed ends in a deck that a game accepts', async () => {
  const { act, catalog } = await openBuilder();
  const order = fc.shuffledSubarray(catalog.cards, { minLength: catalog.cards.length });
  const property = fc.asyncProperty(order, async (cards) => {
    let { draft } = await act({ name: 'clear' });
    for (const { id } of [...cards, ...cards, ...cards]) {
      if (draft.size === 39) break;
      if (!draft.barred.includes(id)) ({ draft } = await act({ name: 'add', card: id }));
    }
    expect(draft.problem).toBeNull();
    createGame('kards', { cards: 'expansion', decks: draft.copies });
  });
  await fc.assert(property, { ...FUZZ, numRuns: 4 });
});

test('a card that would break a rule is refused with that rule, and any change can be undone', async () => {
  const { act } = await openBuilder();
  const add = async (card) => (await act({ name: 'add', card })).refusal;
  expect([await add('tiger-company'), await add('m3-stuart')]).toEqual([null, null]);
  expect(await add('tiger-company')).toBe('A deck holds at most 1 of Tiger Company.');
  expect(await add('b-29-wing')).toContain('no elite');
  expect(await add('matilda-ii')).toContain('one ally');
  expect(await add('__proto__')).toContain('not available');
  await act({ name: 'load', deck: 'usa' });
  expect(await add('panzer-ii')).toContain('full');
  expect((await act({ name: 'undo' })).draft).toMatchObject({
    copies: { 'tiger-company': 1, 'm3-stuart': 1 },
    problem: 'Add 37 more cards.',
  });
});

test('an export reads back in any encoding, and a bad list changes nothing', async () => {
  const { act, send } = await openBuilder('kards', {}, 'zh');
  const { text } = (await act({ name: 'load', deck: 'poland' })).draft;
  await act({ name: 'clear' });
  expect((await send(encode(text, 'gbk'))).draft.copies).toEqual(EXPANSION_DECKS.poland);
  for (const bad of ['4 Panzr II', '', '\n'.repeat(400) + text]) {
    const { draft, refusal } = await send(bad);
    expect([draft.text, refusal]).toEqual([text, expect.stringMatching(/\p{Script=Han}/u)]);
  }
  expect((await send('5 Panzer II')).draft.problem).toContain('最多带4张');
});

test.each([
  ['4 Panzer III\n4 Panzr II', '无法导入第2行：没有名为"Panzr II"的卡牌。是指"Panzer II"吗？'],
  ['99 Panzer II', '无法导入第1行："99 Panzer II"的数量'],
  ['Name,Count\nPanzer II,many', '无法导入第2行："Panzer II"的数量'],
  ['Name,Count,Copies\nPanzer II,1,1', '无法导入第1行：无法读取这个表格'],
  ['%%13|', '无法导入第1行：请只给一个完整的卡组代码'],
  ['%%13|a1;;;\n%%13|a1;;;', '无法导入第2行：请只给一个完整的卡组代码'],
  ['', '无法导入：卡组须有1到60张牌'],
])('the Chinese page refuses %j in Chinese', async (list, start) => {
  const { send } = await openBuilder('kards', {}, 'zh');
  const { refusal } = await send(list);
  expect(refusal.slice(0, start.length)).toBe(start);
  expect(refusal.replace(/"[^"]*"/g, '')).not.toMatch(/[a-z]/i);
});

test('the deck is played, with the expansion only while it needs it, and only if it is legal', async () => {
  const { controller, page, act } = await openBuilder('boss');
  const start = async (setup) => {
    const before = page.sent.length;
    page.ask({ type: 'new', setup: { game: 'kards', level: 'easy', ...setup } });
    await vi.waitUntil(() => page.sent.length > before, { timeout: 20_000 });
    return controller.session.game.ruleset.options;
  };
  await start({ ownDeck: 'built' });
  expect(page.sent.at(-2)).toContain('Add 39 more cards.');
  await act({ name: 'load', deck: 'italy' });
  const italy = { cards: ['expansion'], decks: [{ cards: EXPANSION_DECKS.italy }, 'usa'] };
  expect(await start({ ownDeck: 'built' })).toMatchObject(italy);
  expect(await start({})).toMatchObject(italy);
  await act({ name: 'load', deck: 'japan' });
  expect(await start({ ownDeck: 'built' })).toMatchObject({
    cards: [],
    decks: [{ cards: STARTER_DECKS.japan }, 'usa'],
  });
});

test('a change of the deck ends a search, whose swaps are then never offered', async () => {
  const { page, act } = await openBuilder();
  await act({ name: 'load', deck: 'usa' });
  expect((await act({ name: 'search', usesExpansion: false })).advice.state).toBe('searching');
  expect((await act({ name: 'remove', card: 'm3-stuart' })).advice).toBeNull();
  expect((await act({ name: 'swap', count: 1 })).refusal).toContain('has changed');
  expect((await act({ name: 'search', usesExpansion: false })).refusal).toBe('Add 1 more card.');
  expect(page.sent.join()).not.toContain('"done"');
});

test('two people have no builder', async () => {
  const { controller } = await openGame('kards', { versus: true });
  const page = openPage(controller, 1);
  page.ask({ type: 'build', action: { name: 'open' } });
  expect(page.last()).toMatchObject({ type: 'refused', reason: 'unavailable' });
});
