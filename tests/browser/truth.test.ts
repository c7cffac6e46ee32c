// The page says what is true.
import { expect, test, vi } from 'vitest';
import { readdirSync } from 'node:fs';
import { readSavedGame } from '../../play/session/saved-game.js';
import {
  DEVICES,
  drag,
  expectCount,
  expectText,
  expectTidyPage,
  has,
  held,
  nextPress,
  openPage,
  piece,
  press,
  textOf,
} from './browser.js';
import { battle, fight, serveGame, servePosition } from './positions.js';

const LANGUAGE = 'nav .tool:last-child';

test('a press or a drag that can do nothing gives its own reason', async () => {
  const support = [
    'hq',
    { card: 'panzer-ii', deployed: true },
    { card: 'gebirgsjager', attacks: 1 },
    'kradschutzen',
  ];
  const { link } = await servePosition(
    battle({ kredits: 0, hand: ['panther'], support }, { front: ['m3-stuart'] }),
  );
  const page = await openPage(link);
  await nextPress(page);
  await drag(page, held('Panther'), '.line.own');
  await expectText(page, '.refusal').toMatch(/not enough kredits\. That costs 6, and you have 0/);
  await drag(page, piece('Gebirgs'), piece('M3 Stuart'));
  await expectText(page, '.refusal').toMatch(/already acted/);
  await press(page, piece('Panzer II'));
  await expectText(page, '.refusal').toMatch(/not enough kredits\. That costs 1/);
  await drag(page, piece('Krad'), { x: 250, y: -150 });
  await expectText(page, '.refusal').toMatch(/the enemy holds the front line/);
  await drag(page, piece('Krad'), { x: 250, y: -300 });
  await expectText(page, '.refusal').toBe('It cannot go there. Pick a target.');
});

test('the card panel follows a unit as it changes, and its tile has the number that the log uses', async () => {
  const { link } = await servePosition(
    battle({ hand: ['jammed-signals'] }, { front: [{ card: 'panther', attack: 8 }] }),
  );
  const page = await openPage(link);
  await page.locator(piece('Panther')).hover();
  await expectText(page, '.closeup .attack.better').toBe('8');
  expect(await textOf(page, '.closeup')).toMatch(/Heavy Armor[^]*repair/i);
  await drag(page, held('Jammed'), piece('Panther'));
  await page.locator(piece('Panther')).focus();
  await expectText(page, '.closeup .defense.worse').toBe('4');
  const panel = await textOf(page, '.closeup');
  expect(panel).toMatch(/suppressed[^]*4 of its 5 defense/);
  expect(panel).not.toMatch(/Heavy Armor|repair/i);
  expect(await textOf(page, '.log')).toContain(
    `Panther ${await textOf(page, '.front .number')} was suppressed`,
  );
  await expectTidyPage(page, 'changed-unit');
});

test('a salvaged card has the colours of its new nation', async () => {
  const scavenger = { card: 'panzer-iv', keywords: ['salvage'] };
  const { links } = await servePosition(battle({ support: ['hq', scavenger] }, { front: ['m3-stuart'] }), {
    versus: true,
    cards: ['expansion'],
  });
  const [page, other] = [await openPage(links[0]), await openPage(links[1])];
  await drag(page, '.piece.lit', piece('M3 Stuart'));
  await expectCount(other, '.glimpse.germany').toBe(1);
  await drag(page, `${held('M3 Stuart')}:has(.card.germany)`, '.line.own');
  await expectCount(other, `${piece('M3 Stuart')} .tile.germany`).toBe(1);
});

test('the log has a move that a countermeasure stops, and the end of a turn, also after a reload', async () => {
  const mines = { hand: [{ card: 'coastal-minefield', armed: true }] };
  const { links } = await servePosition(battle({ support: ['panzer-ii', 'hq'] }, mines), { versus: true });
  const [page, other] = [await openPage(links[0]), await openPage(links[1])];
  await drag(page, '.piece.lit', '.line.front');
  await expectCount(page, piece('Panzer II')).toBe(0);
  await press(page, '.end');
  await expectText(page, '.log').toMatch(
    /You began to move Panzer II #1 to the front\.\s+The enemy sprang[^]*You ended your turn/,
  );
  await other.reload();
  await expectText(other, '.log').toMatch(/The enemy began to move Panzer II #1[^]*The enemy ended its turn/);
});

test('with animations skipped, a lost challenge stays on the table beside the next lead', async () => {
  const { link } = await servePosition(fight([3, 2, 0], [2, 2, 2], ['follow 1 good', 'follow 2 good']));
  const page = await openPage(link, 'fast', DEVICES.phone);
  await press(page, '.challenge');
  await expectText(page, '.news').toMatch(
    /^You challenge: 2 good\. The claim was true\..* claims 3 neutral\.$/,
  );
  await expectCount(page, '.revealed .talisman.good').toBe(2);
  await expectTidyPage(page, 'boss-lost-challenge');
  await press(page, '.follow');
  await expectCount(page, '.revealed').toBe(0);
});

test('a hint follows the language, and is not counted again after a resume, which keeps the language too', async () => {
  const first = await serveGame('boss', { seed: 1, level: 'easy' });
  const page = await openPage(first.link);
  await expectText(page, '.opponent').toBe('Opponent: Easy');
  await press(page, '.hint-button');
  await expectText(page, '.hint').toMatch(/^Hint: /);
  await press(page, LANGUAGE);
  await expectText(page, '.hint').toMatch(/^提示：/);

  const path = `${first.saves}/${readdirSync(first.saves)[0]}`;
  expect((await readSavedGame(path)).settings).toMatchObject({ hintsUsed: 1, language: 'zh' });
  const resumed = await openPage((await serveGame('boss', { resume: path })).link);
  await expectText(resumed, '.hint').toBe(await textOf(page, '.hint'));
  await press(resumed, '.hint-button');
  await expectText(resumed, '.hint').toMatch(/^提示：/);
  expect(await textOf(resumed, '.hint-button')).toBe('2');
});

/** Makes the session's next hint this one. */
const advise = ({ controller }, hint) =>
  vi.spyOn(controller.session, 'hint').mockReturnValueOnce(Promise.resolve(hint));

test('a slow reply to an earlier request leaves the hint as it is', async () => {
  const served = await servePosition(battle({}));
  const page = await openPage(served.link);
  let answer;
  advise(served, new Promise((resolve) => (answer = resolve)));
  await press(page, '.hint-button');
  await press(page, '.end');
  await expectText(page, 'h1').toBe('Turn 6: your move');
  await press(page, '.hint-button');
  await expectText(page, '.hint').toMatch(/^Hint: /);
  answer({ text: 'Late', action: 0 });
  // The list comes after the late reply.
  await press(page, '.library-button');
  await page.locator('.library').first().waitFor();
  expect(await textOf(page, '.hint')).toMatch(/^Hint: /);
});

test('a hint lights every card of a mulligan, whose marks outlast a change of language', async () => {
  const served = await serveGame('kards', { seed: 1, agent: 'greedy' });
  const page = await openPage(served.link);
  advise(served, { text: 'Replace three.', action: 1, followUps: [3, 4] });
  await press(page, '.hint-button');
  await expectCount(page, '.held.hinted').toBe(3);
  await press(page, '.held');
  await press(page, LANGUAGE);
  await expectText(page, 'h1').toMatch(/^换牌/);
  expect(await textOf(page, '.mulligan .button')).toBe('更换1张');
});

test('a hint stays while its target is asked for, and lights it', async () => {
  const position = battle({ kredits: 2, hand: ['long-lance'] }, { hq: 3, support: ['hq', 'm3-stuart'] });
  const served = await servePosition(position);
  const page = await openPage(served.link);
  advise(served, { text: 'Fire.', action: 66, followUps: [16] });
  await press(page, '.hint-button');
  await press(page, '.held.hinted');
  await expectCount(page, '[data-key="hq-1"].target.hinted').toBe(1);
  expect(await has(page, '.hint')).toBe(true);
});

test('a game that was left is listed and resumed, and so is the replay of one that has ended', async () => {
  const { link } = await servePosition(battle({ hand: ['long-lance'] }, { hq: 3 }));
  const page = await openPage(link, 'fast', DEVICES.phone);
  await press(page, '.end');
  await expectText(page, 'h1').toBe('Turn 6: your move');
  await press(page, '[title="New game"]');
  await press(page, 'label:has-text("Boss fight")');
  await press(page, 'dialog .primary');
  await page.locator('.boss-board').waitFor();

  await press(page, '.library-button');
  await expectText(page, '.saves li').toMatch(/KARDS battle: Germany against USA\s+Turn 6/);
  await expectTidyPage(page, 'library-saves');
  await press(page, '.saves .button');
  await drag(page, `${held('Long Lance')}.lit`, '[data-key="hq-1"]');
  await press(page, '.ending .primary');
  await page.locator('.mulligan').waitFor();

  await press(page, '.library-button');
  await expectText(page, '.replays li').toContain('Victory');
  await expectTidyPage(page, 'library-replays');
  await press(page, '.replays .button');
  await expectText(page, 'output').toBe('4 / 4');
});

test('two people are told their sides, their turns and of a shared seat, and change seats for a rematch', async () => {
  const { links } = await serveGame('boss', { versus: true, seed: 1, roundLimit: 1 });
  const [player, boss] = [await openPage(links[0]), await openPage(links[1], 'fast', DEVICES.phone)];
  await expectText(boss, '.opponent').toBe('You play the boss, The Lamplighter');
  expect([await player.title(), await boss.title()]).toEqual(['● Your turn: Boss fight', 'Boss fight']);

  const third = await openPage(links[0]);
  for (const page of [player, third]) await expectText(page, '.alarm').toMatch(/open in another window too/);
  await third.close();
  await expectText(player, '.alarm').toBe('');

  await press(player, '.follow');
  await press(boss, '.fold');
  await expectText(boss, '.ending').toContain(
    'That was the last round: you hold 5, and the player 4. Player wins.',
  );
  await expectTidyPage(boss, 'versus-boss-ending');
  for (const page of [player, boss]) await press(page, '.ending .primary');
  await expectText(player, '.opponent').toMatch(/^You play the boss/);
  await expect.poll(() => boss.title()).toMatch(/Your turn/);
  await press(boss, '.library-button');
  await expectText(boss, 'dialog').toMatch(/^[^]*Replays[^]*Defeat/);
  expect(await has(boss, '.saves')).toBe(false);
});
