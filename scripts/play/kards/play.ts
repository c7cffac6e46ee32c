import { loadAgent } from '../../../agents/load-agent.js';
import { freshSeed, highWord, lowWord, seedToInteger } from '../../../env/core/random.js';
import type { KardsGame } from '../../../env/kards/game.js';
import { withTerminal } from '../io.js';
import type { PlayRequest } from '../request.js';
import { TypedBattle } from './loop.js';

export async function playKards({ game: given, agent, language, seed, seat }: PlayRequest): Promise<void> {
  const game = given as KardsGame;
  const opponent = await loadAgent(agent ?? game.ruleset.defaultOpponent, game);
  const deal = seedToInteger(seed ?? freshSeed());
  // As in an environment, the first of the decks is the player's in either seat.
  game.start(lowWord(deal), highWord(deal), seat === 1);
  await withTerminal((io) => new TypedBattle(game, seat, opponent, io, language).run());
}
