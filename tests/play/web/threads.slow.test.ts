// The server goes on answering while a search or an analysis runs.
import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { verifyReplay } from '../../../env/index.js';
import { Action } from '../../../env/kards/rules/actions.js';
import { openGame, openPage, playOut } from './controllers.js';

const soon = (check) => vi.waitFor(check, { timeout: 100_000 });

test('a page is answered, and may leave the game, in the middle of a long search', async () => {
  const { controller } = await openGame('kards', { agent: 'ismcts:ms=600000', seat: '1', seed: 2 });
  const page = openPage(controller, 0);
  // A search in this thread would begin during the wait, and keep it from ending.
  await setTimeout(10);
  page.ask({ type: 'library' });
  await soon(() => expect(page.last().type).toBe('library'));
  expect(controller.session.isOpponentsTurn).toBe(true);
  page.ask({ type: 'new', setup: { game: 'boss' } });
  await soon(() => expect(page.latest('scene').game).toBe('boss'));
});

test("the hard level's moves come from its thread, and replay as any others do", async () => {
  const { controller, game } = await openGame('kards', { level: 'hard', mulligan: false, seed: 1 });
  const own = vi.spyOn(controller.session.opponent!.agent, 'act');
  const page = openPage(controller, 0);
  page.move(Action.End);
  await soon(() => expect(page.latest('scene').title).toBe('Turn 2: your move'));
  expect(own).not.toHaveBeenCalled();
  expect(verifyReplay(controller.session.replay(false), game.clone())).toBeNull();
});

test('a review is shown before its analysis has ended, and then rates only the moves whose cards are shown', async () => {
  const { controller } = await openGame('boss', { seed: 1, agent: 'honest' });
  const page = openPage(controller, 0);
  await playOut(page);
  const reviewAt = (index, showsAll) => (
    page.ask({ type: 'review', game: 0, index, seat: 0, showsAll }),
    page.last().review
  );
  const progress = () => (page.ask({ type: 'analyze', game: 0 }), page.last().progress);
  expect([progress(), reviewAt(0, false).report]).toEqual([0, null]);
  await soon(() => expect(progress()).toBe(1));

  const { decision, chances, length, failure } = reviewAt(0, false);
  const won = +(controller.session.game.winner === 0);
  expect([failure, chances[0], chances.at(-1)]).toEqual([
    null,
    [0, decision.options[0].winChance],
    [length, won],
  ]);
  const played = decision.options.find(({ isPlayed }) => isPlayed);
  expect(decision.cost).toBeCloseTo(decision.options[0].winChance - played.winChance);
  expect(reviewAt(1, false).decision).toBeNull();
  expect(reviewAt(1, true).decision).toMatchObject({ player: 1, verdict: expect.any(String) });
});
