import type { BossGame } from '../../env/boss/game.js';
import type { Agent } from '../../env/core/agent.js';
import { quote, UsageError } from '../../env/core/checks.js';
import { describeThrown } from '../../env/core/describe-thrown.js';
import { buildTree, type Tree } from './tree.js';
import { type BestResponse, bestResponses } from './values.js';

/** How an agent's chances were found: from its `policy`, from moves that never vary, or by counting moves. */
export type PolicySource = 'policy' | 'deterministic' | 'sampled';

export interface TreeResponse {
  readonly tree: Tree;
  readonly responses: readonly BestResponse[];
  readonly source: PolicySource;
}

const SAMPLES = 256;
/** An agent that leaves its seat's stream alone is still asked again, in case it has dice of its own. */
const CONFIRMATIONS = 16;
const POLICY_TOLERANCE = 1e-4;

/** Reads the agent's chances at every information set that it can reach, and finds the best answer to them. */
export function respondOnTree(game: BossGame, agent: Agent, name: string): TreeResponse {
  let source: PolicySource = agent.policy === undefined ? 'deterministic' : 'policy';
  const strategies = [[1], [1]];
  const refuse = (reason: string): never => {
    throw new UsageError(`The agent ${quote(name)} ${reason}`);
  };
  const ask = <Answer>(question: () => Answer): Answer => {
    try {
      return question();
    } catch (cause) {
      return refuse(`failed: ${describeThrown(cause)}`);
    }
  };

  function readPolicy(position: BossGame, actions: readonly number[]): number[] {
    const policy = ask(() => agent.policy?.(position.seat()));
    const chances = actions.map((action) => policy?.[action] ?? NaN);
    const sum = chances.reduce((total, chance) => total + chance);
    if (chances.every((chance) => chance >= 0) && Math.abs(sum - 1) < POLICY_TOLERANCE) {
      return chances.map((chance) => chance / sum);
    }
    return refuse('has a faulty policy. Give a chance for each action, summing to 1 over the legal ones.');
  }

  function countMoves(position: BossGame, actions: readonly number[]): number[] {
    const counts = actions.map(() => 0);
    const play = (times: number): void => {
      for (let time = 0; time < times; time++) {
        const action = ask(() => agent.act(position.seat()));
        if (!actions.includes(action)) refuse(`made an illegal move. ${position.refusal(action)}`);
        counts[actions.indexOf(action)]++;
      }
    };
    const before = position.cells.slice();
    play(CONFIRMATIONS);
    const drewNothing = before.every((cell, at) => cell === position.cells[at]);
    if (drewNothing && counts.includes(CONFIRMATIONS)) return counts.map((count) => count / CONFIRMATIONS);
    source = 'sampled';
    play(SAMPLES - CONFIRMATIONS);
    return counts.map((count) => count / SAMPLES);
  }

  const read = source === 'policy' ? readPolicy : countMoves;
  const tree = buildTree(game, (position, parent) => {
    const strategy = strategies[position.player];
    const actions = position.legalActions();
    strategy.push(...(strategy[parent] > 0 ? read(position, actions) : actions.map(() => 0)));
  });
  const chances = strategies.map((strategy) => Float64Array.from(strategy));
  return { tree, responses: bestResponses(tree, chances), source };
}
