import { expect, test } from 'vitest';
import { readReplay } from '../../../runtime/files/replay-file.js';
import { ReplayController } from '../../../play/web/replay-controller.js';
import { openPage } from './controllers.js';

const fixture = (name) => readReplay(`tests/fixtures/v1/${name}.replay.json`);

test.each(['kards', 'boss', 'saved-kards'])(
  'every step of the %s fixture is shown, from either side',
  async (name) => {
    const replay = await fixture(name);
    const page = openPage(new ReplayController(replay, 1), 0, 'zh');
    expect(page.last().review).toMatchObject({ index: 0, seat: 1, showsAll: false });
    for (let index = 0; index <= replay.steps.length; index++) {
      page.sent.length = 0;
      page.ask({ type: 'review', game: 0, index, seat: index % 2, showsAll: index % 3 === 0 });
      expect(page.last().review).toMatchObject({ index, scene: { game: replay.game, legal: [] } });
    }
    expect(page.last().review.scene.ending !== null).toBe(replay.over);
    for (const request of [
      { type: 'review', game: 0, index: replay.steps.length + 1, seat: 0 },
      { type: 'move', action: 0 },
    ]) {
      page.ask(request);
      expect(page.last().reason).toBe('unavailable');
    }
  },
);

test("all cards are the other side's hand too", async () => {
  const controller = new ReplayController(await fixture('kards'), 'all');
  const page = openPage(controller, 0);
  expect(page.last().review.scene.enemy.hand).toHaveLength(5);
  page.ask({ type: 'review', game: 0, index: 0, seat: 0, showsAll: false });
  expect(page.last().review.scene.enemy).toMatchObject({ hand: [], handSize: 5 });
});

test("a replay of another game, or whose views are not its game's, is refused", async () => {
  const replay = await fixture('kards');
  expect(() => new ReplayController({ ...replay, env: 'Chess-v0' }, 0)).toThrow('no board for "Chess-v0"');
  expect(() => new ReplayController({ ...replay, opening: { events: [], views: [1, 2] } }, 0)).toThrow(
    'damaged',
  );
  const page = openPage(
    new ReplayController({ ...replay, steps: [{ ...replay.steps[0], events: [null] }] }, 0),
    0,
  );
  page.ask({ type: 'review', game: 0, index: 1, seat: 0, showsAll: true });
  expect(page.last().text).toContain('damaged');
});
