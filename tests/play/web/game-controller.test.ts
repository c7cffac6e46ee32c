import { copyFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readReplay } from '../../../runtime/files/replay-file.js';
import { CHALLENGE, FOLD } from '../../../env/boss/actions.js';
import { gameOfReplay, verifyReplay } from '../../../env/index.js';
import { Action, deployAction } from '../../../env/kards/rules/actions.js';
import { GameFactory, MAX_GAMES } from '../../../play/web/new-game.js';
import { scratch } from '../../scratch.js';
import { openGame, playOut, PUSHOVER, openPage } from './controllers.js';

const soon = (check) => vi.waitFor(check, { timeout: 60_000 });

const savedIn = (folder) => Promise.all(readdirSync(folder).map((name) => readReplay(`${folder}/${name}`)));

const pushover = () => scratch({ 'pushover.mjs': PUSHOVER })('pushover.mjs');

describe('against an agent', () => {
  test('a refusal says why, in the language of the page', async () => {
    const { controller } = await openGame('kards', { agent: 'greedy', seed: 1 });
    const pages = [openPage(controller, 0, 'en'), openPage(controller, 0, 'zh')];
    for (const page of pages) page.move(deployAction(0, 0));
    expect(pages.map((page) => page.last().text)).toEqual([
      'Not possible: the mulligan must be confirmed first.',
      '无法执行：请先完成换牌。',
    ]);
  });

  test('the agent opens when the player goes second', async () => {
    const { controller } = await openGame('kards', { agent: 'greedy', seed: 1, seat: '1' });
    const page = openPage(controller, 0);
    expect([controller.linkCount, page.latest('status').seat]).toEqual([1, 1]);
    await soon(() => expect(page.latest('scene').legal).toContain(Action.End));
    expect(page.latest('scene').own.name).toBe('Germany');
  });

  test('a fight has three hints, and neither a second press nor a reload spends one', async () => {
    const { controller } = await openGame('boss', { agent: pushover(), seed: 1 });
    const texts = [];
    for (const left of [2, 1, 0, 0]) {
      const page = openPage(controller, 0, 'zh');
      await soon(() => expect(page.latest('scene').legal).not.toEqual([]));
      page.ask({ type: 'hint' });
      page.ask({ type: 'hint' });
      const reloaded = openPage(controller, 0, 'zh');
      if (texts.length === 3) reloaded.ask({ type: 'hint' });
      await soon(() => expect(reloaded.last().type).toBe('hint'));
      expect(reloaded.latest('status').hints.left).toBe(left);
      texts.push(reloaded.last().text);
      page.move(0);
    }
    expect(texts.map((text) => text.slice(0, 3))).toEqual(['提示：', '提示：', '提示：', '你已经']);
  });

  test('the tower is climbed in order, with new hints and a replay for each floor', async () => {
    const path = scratch();
    const { controller } = await openGame('boss', {
      agent: pushover(),
      campaign: true,
      record: path('climb.json'),
    });
    const page = openPage(controller, 0);
    for (const [floor, nextGame] of [
      [4, 'climb'],
      [7, 'climb'],
      [10, 'again'],
    ]) {
      await soon(() => expect(page.latest('scene').floor).toBe(floor));
      expect(page.latest('status').hints.left).toBe(3);
      page.ask({ type: 'hint' });
      await playOut(page);
      expect(page.latest('status')).toMatchObject({ nextGame, tower: { floor, news: expect.any(String) } });
      page.ask({ type: 'new' });
    }
    await soon(() => expect(page.latest('scene')).toMatchObject({ floor: 4, ending: null }));
    expect(readdirSync(path()).sort()).toEqual(['climb.floor4.json', 'climb.floor7.json', 'climb.json']);
    const top = await readReplay(path('climb.json'));
    expect([top.options.floor, top.winner, verifyReplay(top, gameOfReplay(top))]).toEqual([10, 0, null]);
  });

  test.each([
    ['stopping', ({ controller }) => controller.close()],
    [
      'starting another game',
      ({ controller }) => openPage(controller, 0).ask({ type: 'new', setup: { game: 'boss' } }),
    ],
  ])('%s between two floors keeps the climb', async (_, leave) => {
    const opened = await openGame('boss', { agent: pushover(), campaign: true });
    await playOut(openPage(opened.controller, 0));
    expect(await savedIn(opened.saves)).toMatchObject([{ over: false, options: { floor: 4 } }]);
    await leave(opened);
    expect(await savedIn(opened.saves)).toMatchObject([{ over: false, options: { floor: 7 } }]);
  });

  test('a new game takes the place of the old, which stays saved with its last move', async () => {
    const { controller, saves } = await openGame('boss', { agent: 'honest', seed: 1 });
    const page = openPage(controller, 0);
    page.move(0);
    const request = { type: 'new', step: 1, setup: { game: 'kards', level: 'easy', enemyDeck: 'japan' } };
    page.ask(request);
    page.ask(request);
    expect(page.last().reason).toBe('stale');
    await soon(() => expect(page.latest('scene').game).toBe('kards'));
    expect(page.latest('scene')).toMatchObject({ own: { nation: 'germany' }, enemy: { nation: 'japan' } });
    expect(await savedIn(saves)).toMatchObject([{ game: 'boss', steps: { 0: { action: 0 } } }]);
  });

  test('--record keeps every game that was begun, under numbered names', async () => {
    const path = scratch({ 'g.3.json': 'mine' });
    const { controller } = await openGame('boss', { agent: pushover(), record: path('g.json') });
    const page = openPage(controller, 0);
    for (const floor of [7, 10, 4]) {
      page.ask({ type: 'new', setup: { game: 'boss', floor: `${floor}` } });
      await soon(() => expect(page.latest('scene').floor).toBe(floor));
      await playOut(page);
    }
    const replays = await Promise.all(['g', 'g.2', 'g.4'].map((name) => readReplay(path(`${name}.json`))));
    expect(replays).toMatchObject([7, 10, 4].map((floor) => ({ over: true, options: { floor } })));
  });

  test('a resumed game that the agent ends at once is over in its file too', async () => {
    const [path, agent] = [scratch(), pushover()];
    const first = await openGame('boss', { agent, record: path('g.json'), handSize: 1 });
    openPage(first.controller, 0).move(0);
    first.controller.close();
    copyFileSync(path('g.json'), path('copy.json'));
    await openGame('boss', { agent, resume: path('copy.json') });
    await soon(async () => expect((await readReplay(path('copy.json'))).winner).toBe(0));
  });

  test("a failure to save is told to the terminal in the game's language", async () => {
    const warn = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const path = scratch();
    const { controller } = await openGame('boss', {
      agent: 'honest',
      lang: 'zh',
      record: path('games/g.json'),
    });
    rmSync(path('games'), { recursive: true });
    writeFileSync(path('games'), 'in the way');
    openPage(controller, 0, 'zh').move(0);
    await soon(() => expect(warn).toHaveBeenCalledWith(expect.stringMatching(/^对局未能保存.*已有同名/)));
  });

  test('the number of games is limited', async () => {
    const { session } = (await openGame('boss', { agent: 'honest' })).controller;
    const games = GameFactory.following(session);
    for (let dealt = 1; dealt < MAX_GAMES; dealt++) await games.after(session);
    await expect(games.after(session)).rejects.toThrow(/has dealt its 1000 games/);
  });

  test("a review shows the agent's odds, but not through the player's own eyes", async () => {
    const { controller } = await openGame('boss', { seed: 1 });
    const page = openPage(controller, 0);
    await playOut(page);
    const reviewAt = (showsAll) => (
      page.ask({ type: 'review', game: 0, index: 1, seat: 0, showsAll }),
      page.last().review
    );
    const { decision, scene, names } = reviewAt(true);
    expect([names[decision.player], decision.agentChance]).toEqual(['the normal agent', expect.any(Number)]);
    expect(decision.options.filter(({ isPlayed }) => isPlayed)).toMatchObject([
      { probability: expect.any(Number) },
    ]);
    expect(scene.otherHand).not.toContain(null);
    const own = reviewAt(false);
    expect([own.decision, new Set(own.scene.otherHand)]).toEqual([null, new Set([null])]);
  });

  test("an agent's illegal move ends the game with the reason", async () => {
    const agent = scratch({ 'cheat.mjs': 'export default { act: () => 99 };' })('cheat.mjs');
    const { controller } = await openGame('boss', { agent });
    openPage(controller, 0).move(0);
    await expect(controller.failure).rejects.toThrow(/move was refused/);
  });
});

describe('between two people', () => {
  test('each hears the fight from their own side', async () => {
    const { controller } = await openGame('boss', { versus: true, seed: 1 });
    const [player, boss] = [openPage(controller, 0), openPage(controller, 1)];
    player.move(0);
    expect([player, boss].map((page) => page.latest('scene').news)).toEqual([
      'You claim 1 good, and put down 1 good.',
      'Player claims 1 good.',
    ]);
    boss.move(CHALLENGE);
    expect([player, boss].map((page) => page.latest('scene').news)).toEqual([
      'The Lamplighter challenges: 1 good. The claim was true. The Lamplighter takes the pile.',
      'You challenge: 1 good. The claim was true. You take the pile: 1 good.',
    ]);
  });

  test('each is told when the other comes and goes', async () => {
    const { controller } = await openGame('kards', { versus: true });
    const first = openPage(controller, 0);
    const partner = () => first.latest('status').partner;
    expect(partner()).toBe('away');
    const second = openPage(controller, 1);
    expect(partner()).toBe('here');
    second.leave();
    expect(partner()).toBe('away');
  });

  test('there are no hints, and another game needs the end of this one and the word of both', async () => {
    const { controller, game, saves } = await openGame('boss', { versus: true, seed: 1 });
    const pages = [openPage(controller, 0), openPage(controller, 1)];
    for (const request of [{ type: 'hint' }, { type: 'new' }, { type: 'new', setup: { game: 'boss' } }]) {
      pages[0].ask(request);
      expect(pages[0].last().reason).toBe('unavailable');
    }
    while (!game.over) pages[game.player].move(game.player === 0 ? 0 : FOLD);
    expect(pages.map((page) => page.latest('scene').ending)).toEqual([
      { result: 'won', text: 'You have no cards left. You win!' },
      { result: 'lost', text: 'Player has no cards left. Player wins.' },
    ]);
    pages[1].ask({ type: 'new' });
    expect(pages.map((page) => page.latest('status'))).toMatchObject([
      { partner: 'ready' },
      { nextGame: 'waiting' },
    ]);
    pages[0].ask({ type: 'new' });
    await soon(() => expect(pages.map((page) => page.latest('scene').ending)).toEqual([null, null]));
    expect(readdirSync(saves)).toEqual([]);
    // A status of the new game must not come ahead of that game.
    const firstOfNext = ({ sent }) =>
      sent.map(JSON.parse).findLast((_, at, all) => all[at - 1]?.status?.finished);
    expect(pages.map(firstOfNext)).toMatchObject([{ type: 'opened' }, { type: 'opened' }]);
  });
});
