import { expect, test } from 'vitest';
import { createGame } from '../../../../env/index.js';
import { Lookahead } from '../../../../env/kards/bots/lookahead.js';

test('a playout in the trial game ends as one in the game itself does', () => {
  const game = createGame('kards', { decks: 'random' });
  for (let seed = 0; seed < 20; seed++) {
    game.reset(seed);
    const listened = game.clone();
    let events = 0;
    listened.listen('all', () => events++);
    expect([game.playout(seed), game.save(), game.legalActions()]).toEqual([
      listened.playout(seed),
      listened.save(),
      [],
    ]);
    expect(events).toBeGreaterThan(0);
  }
});

test('lines of play score the same in the trial game as in whole copies', () => {
  const game = createGame('kards', { decks: ['starters', 'random'] });
  const inTrial = new Lookahead(game);
  const inCopies = new Lookahead(Object.assign(game.clone(), { trialGame: () => null }));
  const scores = (lookahead, depth) =>
    [...lookahead.actions[depth].subarray(0, Math.min(lookahead.list(depth), 12 >> depth))].map((action) => {
      const { over } = lookahead.step(depth, action);
      return [action, lookahead.evaluate(depth + 1), over || depth === 2 ? [] : scores(lookahead, depth + 1)];
    });
  expect(game.trialGame()).not.toBeNull();
  for (let seed = 0; seed < 6; seed++) {
    for (game.reset(seed); !game.over; game.apply(game.seat().randomAction())) {
      inCopies.root.copyFrom(game);
      const [fast, plain] = [inTrial, inCopies].map((lookahead) => {
        lookahead.begin();
        return JSON.stringify(scores(lookahead, 0));
      });
      expect(fast).toBe(plain);
    }
  }
});

test('a game with plug-ins or the larger language has no trial game', () => {
  expect(createGame('kards', { decks: 'expansion' }).trialGame()).toBeNull();
  expect(createGame('kards', { plugins: [{ name: 'empty' }] }).trialGame()).toBeNull();
});
