import { describe, expect, test } from 'vitest';
import { enemyOf } from '../../../env/core/header.js';
import { Action, ACTION_PARTS, markAction } from '../../../env/kards/rules/actions.js';
import { openGame, openPage } from './controllers.js';

const SEED = 987_654_321_987;

const GAMES = [
  ['kards', { decks: ['britain', 'japan'] }],
  ['kards', { decks: ['france', 'poland'] }],
  ['boss', { floor: 7 }],
] as const;

/** All that a seat can get out of the server as things stand: its page, and the refusal of each illegal action. */
function bytesFor(controller, game, seat) {
  const page = openPage(controller, seat, seat === 0 ? 'en' : 'zh');
  for (let action = 0; action < game.actionCount; action += 3) {
    if (game.player !== seat || !game.legal.has(action)) page.move(action);
  }
  page.leave();
  return page.sent.join('\n');
}

describe.each(GAMES)('in %s with %j', (name, options) => {
  test('a seat is sent the same bytes after all that it cannot see is redrawn', async () => {
    const { controller, game } = await openGame(name, { ...options, versus: true, seed: SEED });
    const pages = [openPage(controller, 0), openPage(controller, 1)];
    let noticed = 0;
    for (let step = 0; !game.over; step++) {
      const seat = step % 2;
      const truth = game.clone();
      const before = [bytesFor(controller, game, seat), bytesFor(controller, game, enemyOf(seat))];
      game.copyFrom(truth.resample(seat, step));
      expect(bytesFor(controller, game, seat)).toBe(before[0]);
      noticed += +(bytesFor(controller, game, enemyOf(seat)) !== before[1]);
      game.copyFrom(truth);
      pages[game.player].move(game.seat().randomAction());
      for (const page of pages) page.sent.splice(0, page.sent.length - 20);
    }
    expect(noticed, 'the seat whose cards were redrawn').toBeGreaterThan(3);
  });

  test('the seed, the replay and the review wait for the end', async () => {
    const { controller, game } = await openGame(name, { ...options, versus: true, seed: SEED });
    const pages = [openPage(controller, 0), openPage(controller, 1)];
    const review = { type: 'review', game: 0, index: 0, seat: 1, showsAll: true };
    while (!game.over) {
      pages[0].ask(review);
      expect([controller.replay(0), pages[0].last().reason]).toEqual([undefined, 'unavailable']);
      pages[game.player].move(game.ruleset.bots[game.ruleset.defaultOpponent].act(game.seat()));
    }
    expect(pages.flatMap(({ sent }) => sent).join()).not.toMatch(new RegExp(`seed|${SEED}`, 'i'));
    pages[0].ask(review);
    expect([controller.replay(0)!.seed, pages[0].last().type]).toEqual([SEED, 'review']);
  });
});

test('a mulligan looks the same to the other seat, however many cards it replaces', async () => {
  async function seenAfter(marks) {
    const { controller } = await openGame('kards', { versus: true, seed: 1 });
    const [first, second] = [openPage(controller, 0), openPage(controller, 1)];
    for (const action of [...marks.map(markAction), Action.End]) first.move(action);
    expect(second.latest('scene').legal).toContain(Action.End);
    return second.sent;
  }
  expect(await seenAfter([0, 2, 3])).toEqual(await seenAfter([]));
});

test('arming a countermeasure sends the other seat nothing', async () => {
  const { controller, game } = await openGame('kards', { versus: true, seed: 1, decks: ['britain'] });
  const pages = [openPage(controller, 0), openPage(controller, 1)];
  const arms = (action) => ACTION_PARTS[action].kind === 'play' && game.describe(action).startsWith('arm');
  while (!game.legalActions().some(arms) && !game.over) pages[game.player].move(Action.End);
  const [mover, other] = [pages[game.player], pages[enemyOf(game.player)]];
  const before = [...other.sent];
  mover.move(game.legalActions().find(arms));
  expect(mover.latest('scene').own.hand.map(({ mark }) => mark)).toContain('armed');
  expect(other.sent).toEqual(before);
});
