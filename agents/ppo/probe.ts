import { resolveEnvOptions } from '../../env/core/env-options.js';
import type { Game } from '../../env/core/game.js';
import { SubEnv } from '../../env/core/sub-env.js';
import { playOpponent } from '../../env/core/opponent.js';
import type { NetworkAgent } from '../networks/network-agent.js';

/** How many games the agent wins against a bot, from alternate seats, on the seeds `from` up to `to`. */
export function countWins(agent: NetworkAgent, game: Game, bot: string, from: number, to: number): number {
  const matches = Array.from({ length: to - from }, (_, offset) => {
    const seat = (from + offset) % 2 === 0 ? 0 : 1;
    const match = new SubEnv(game.clone(), resolveEnvOptions(game.ruleset, { opponent: bot, seat }));
    match.startSeeded(from + offset);
    return match;
  });
  for (let playing = matches; playing.length > 0;) {
    playOpponent(game.ruleset.bots[bot], playing);
    playing = playing.filter((match) => !match.game.over);
    const actions = agent.actBatch(playing.map((match) => match.game.seat()));
    playing.forEach((match, index) => match.game.applyLegal(actions[index]));
  }
  return matches.filter((match) => match.game.winner === match.learner).length;
}
