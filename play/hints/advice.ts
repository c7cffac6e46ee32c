import type { NetworkAgent } from '../../agents/networks/network-agent.js';
import type { Game, Ruleset } from '../../env/core/game.js';
import { winChance } from '../text/chances.js';
import { type MoveExplainer, type Move, determinize } from './explainer.js';

export interface Advice {
  readonly best: Move;
  readonly moves: readonly Move[];
  /** The trained agent's estimate. */
  readonly winChance: number;
}

const TRIALS = 32;

const trainedAgents = new WeakMap<Ruleset, Promise<NetworkAgent>>();

function trainedAgent(game: Game): Promise<NetworkAgent> {
  const agent =
    trainedAgents.get(game.ruleset) ??
    import('../../agents/checkpoints/pretrained.js').then(({ loadPretrained }) => loadPretrained(game));
  trainedAgents.set(game.ruleset, agent);
  return agent;
}

/** 1 if the action wins at once in every resampled game, -1 if it loses in every one, and otherwise 0. */
function sureResult(game: Game, action: number): number {
  const rewards = determinize(game, TRIALS).map((trial) => (trial.apply(action), trial.reward(game.player)));
  return rewards.every((reward) => reward === rewards[0]) ? rewards[0] : 0;
}

/** The agent's likeliest move, except that a sure win is never missed and a sure loss comes last. */
export async function advise(game: Game, explainer: MoveExplainer): Promise<Advice> {
  const agent = await trainedAgent(game);
  const moves = explainer.moves((position) => agent.policy(position.seat()));
  const scores = moves.map(({ action, probability }) => 2 * sureResult(game, action) + probability);
  const chance = Math.min(0.99, Math.max(0.01, winChance(agent.assess(game.seat()).value)));
  return { best: moves[scores.indexOf(Math.max(...scores))], moves, winChance: chance };
}
