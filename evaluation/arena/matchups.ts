import type { Game } from '../../env/core/game.js';
import { KardsGame } from '../../env/kards/game.js';

/** What is on the table in a deal, apart from the agents. */
export interface Matchup {
  readonly game: Game;
  /** In KARDS, which of the game's decks each seat has. */
  readonly decks: readonly [number, number];
}

/** Every ordered pair of a game's decks, so that each deck goes first as often as second. */
export function listMatchups(game: Game): Matchup[] {
  if (!(game instanceof KardsGame)) return [{ game, decks: [0, 1] }];
  const { ruleset } = game;
  const seat = (...decks: [number, number]): Matchup => ({
    game: new KardsGame(ruleset.withDecks(decks)),
    decks,
  });
  return pairsBelow(ruleset.decks.length).flatMap(([one, other]) => [seat(one, other), seat(other, one)]);
}

/** Each pair of the numbers from 0 to `count` - 1, the smaller first. */
export function pairsBelow(count: number): [number, number][] {
  const pairs: [number, number][] = [];
  for (let one = 0; one < count; one++)
    for (let other = one + 1; other < count; other++) pairs.push([one, other]);
  return pairs;
}
