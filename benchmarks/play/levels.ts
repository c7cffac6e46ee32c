import { loadLevel } from '../../agents/levels.js';
import { FAR_AHEAD } from '../../agents/search/finish.js';
import type { Agent } from '../../env/core/agent.js';
import type { KardsGame } from '../../env/kards/game.js';
import { Action } from '../../env/kards/rules/actions.js';
import { makePuzzles, winsThisTurn } from './puzzles.js';

const NO_TIME_LIMIT_MS = 600_000;

async function agentsOf(game: KardsGame): Promise<Record<string, Agent>> {
  const { network, direct, search } = await loadLevel('hard', game);
  const easy = (await loadLevel('easy', game)).direct;
  return { ...game.ruleset.bots, easy, pretrained: network, normal: direct, hard: search!(NO_TIME_LIMIT_MS) };
}

/** How many positions with a sure win each agent wins within the turn. */
export async function sureWins(game: KardsGame, count: number): Promise<object> {
  const agents = await agentsOf(game);
  const puzzles = makePuzzles(game, count);
  const solved = (name: string): number =>
    puzzles.filter((puzzle) => winsThisTurn(puzzle.clone(), agents[name])).length;
  return Object.fromEntries(
    ['easy', 'greedy', 'pretrained', 'normal', 'hard'].map((name) => [name, solved(name)]),
  );
}

/** Each agent plays on from the same positions, in which the network first thinks itself far ahead of `easy`. */
export async function finishing(game: KardsGame, count: number, names: readonly string[]): Promise<object> {
  const agents = await agentsOf(game);
  const starts: KardsGame[] = [];
  for (let seed = 0; starts.length < count; seed++) {
    const isAhead = (): boolean =>
      game.player === seed % 2 && agents.pretrained.assess!(game.seat()).value >= FAR_AHEAD;
    game.reset(seed);
    while (!game.over && !isAhead())
      winsThisTurn(game, game.player === seed % 2 ? agents.pretrained : agents.easy);
    if (!game.over) starts.push(game.clone());
  }
  function playOn(name: string): object {
    let wins = 0;
    let turns = 0;
    for (const start of starts) {
      for (game.copyFrom(start); !game.over;) {
        turns += +(game.player === start.player);
        winsThisTurn(game, game.player === start.player ? agents[name] : agents.easy);
      }
      wins += +(game.winner === start.player);
    }
    return { wins, turnsToFinish: turns / count };
  }
  return Object.fromEntries(names.map((name) => [name, playOn(name)]));
}

/** A play that lowers `greedy`'s score of the position by about a small unit is taken to be senseless. */
const SENSELESS_LOSS = 0.1;

/** Wins against the bots, and two habits of random play that a beginner does not have. */
export async function beginnerPlay(game: KardsGame, count: number): Promise<object> {
  const agents = await agentsOf(game);
  const estimate = game.ruleset.searchHeuristics!(game).estimate!;
  function play(name: string, opponent: string): object {
    const sums = { wins: 0, senselessPlays: 0, idleTurns: 0 };
    for (let seed = 0; seed < count; seed++) {
      const seat = seed % 2;
      let hasActed = false;
      for (game.reset(seed >> 1); !game.over;) {
        const action = agents[game.player === seat ? name : opponent].act(game.seat());
        const isCounted = game.player === seat && game.view(seat as 0 | 1).stage === 'battle';
        if (isCounted && action === Action.End && !hasActed)
          sums.idleTurns += +(agents.greedy.act(game.clone().seat()) !== Action.End);
        hasActed = action !== Action.End;
        const before = estimate();
        game.apply(action);
        if (isCounted && hasActed && !game.over)
          sums.senselessPlays += +(estimate() < before - SENSELESS_LOSS);
      }
      sums.wins += +(game.winner === seat);
    }
    return Object.fromEntries(Object.entries(sums).map(([key, sum]) => [`${key}PerGame`, sum / count]));
  }
  return {
    'easy against random': play('easy', 'random'),
    'easy against greedy': play('easy', 'greedy'),
    'random against greedy': play('random', 'greedy'),
    'greedy against greedy': play('greedy', 'greedy'),
  };
}
