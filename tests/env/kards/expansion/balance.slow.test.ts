import { expect, test } from 'vitest';
// The bundle plays thousands of games many times faster than the source does under the test runner.
import { arena } from '#dist/agents.js';
import { createGame } from '#dist/index.js';
import { ALLIES } from '../../../../env/kards/cards/definition.js';
import { EXPANSION_CARDS } from '../../../../env/kards/cards/expansion/expansion.js';

test('with greedy on both sides, each deck wins 40 to 60% against the other nine, and every card is played in most games that draw it', async () => {
  const game = createGame('kards', { decks: ['expansion', 'starters'] });
  const { decks, cards } = await arena({
    game,
    agents: ['greedy', 'greedy'],
    games: 4000,
    seed: 0,
    workers: 1,
    design: true,
  });

  const newDecks = decks.filter(({ deck }) => ALLIES.includes(deck));
  expect(newDecks).toHaveLength(5);
  expect(newDecks.filter(({ winRate }) => winRate < 0.4 || winRate > 0.6)).toEqual([]);

  const playRates = new Map(cards.map(({ id, playRate }) => [id, playRate]));
  const seldomPlayed = EXPANSION_CARDS.filter(({ id, token }) => !token && !(playRates.get(id) > 0.5));
  expect(seldomPlayed.map(({ id }) => id)).toEqual([]);
});
