import { setImmediate } from 'node:timers/promises';
import { BossGame } from '../../env/boss/game.js';
import type { BossSettings } from '../../env/boss/options.js';
import type { BossView } from '../../env/boss/view.js';
import type { Agent } from '../../env/core/agent.js';
import { quote, requireInteger, requireKnownKeys, UsageError } from '../../env/core/checks.js';
import { gameForAgents, type GameOrEnv, type ResultSetup, setupOf } from '../game-for-agents.js';
import { CfrPlus } from './cfr.js';
import { DEFAULT_ITERATIONS, DEFAULT_TARGET } from './defaults.js';
import { requireSmallFight } from './size.js';
import { prepareSolutionPath, writeSolution } from './solution-file.js';
import { TableAgent } from './table-agent.js';
import { buildTree, toPolicyTable, type TreeSize } from './tree.js';
import { bestResponses, expectedValue, exploitabilityOf } from './values.js';

export interface SolveOptions {
  /** A boss game or env whose sizes to use. */
  game: GameOrEnv<BossView>;
  /** Stops once the exploitability is this low. */
  target?: number;
  /** Stops after this many iterations, even short of the target. */
  iterations?: number;
  /** A new .json file for the agent, which `loadAgent` opens. */
  out?: string;
  onProgress?(progress: SolveProgress): void;
  /** Called while the tree is built, before the first iteration, with about how much of it is done. */
  onBuild?(fraction: number): void;
}

export interface SolveProgress {
  readonly iterations: number;
  readonly exploitability: number;
}

export interface SolveResult extends SolveProgress, TreeSize, Omit<ResultSetup, 'options'> {
  readonly options: BossSettings;
  /** Seat 0's expected reward when the agent plays itself. */
  readonly value: number;
  /** The game's true value lies between these, which are what best responses leave seat 0 and win for it. */
  readonly valueBounds: readonly [low: number, high: number];
  readonly reachedTarget: boolean;
  readonly seconds: number;
  readonly out?: string;
  readonly agent: Required<Pick<Agent<BossView>, 'act' | 'policy'>>;
}

const ITERATIONS_BETWEEN_CHECKS = 20;

/** Finds an equilibrium of a small boss fight with CFR+. */
export async function solve(options: SolveOptions): Promise<SolveResult> {
  const began = performance.now();
  requireKnownKeys('solve option', options, ['game', 'target', 'iterations', 'out', 'onProgress', 'onBuild']);
  const { target = DEFAULT_TARGET, out, onProgress, onBuild } = options;
  const maxIterations = requireInteger('iterations', options.iterations ?? DEFAULT_ITERATIONS, 1);
  if (!(Number.isFinite(target) && target > 0)) {
    throw new UsageError(`target must be a number above 0, not ${quote(target)}.`);
  }
  const game = await gameForAgents(options.game, []);
  if (!(game instanceof BossGame))
    throw new UsageError('Only the boss fight can be solved. Give a boss game.');
  const estimate = requireSmallFight(game);
  if (out !== undefined) prepareSolutionPath(out);

  const tree = buildTree(game, (_position, _parent, nodes) => onBuild?.(Math.min(1, nodes / estimate)));
  const cfr = new CfrPlus(tree);
  for (;;) {
    do cfr.iterate();
    while (cfr.iterations % ITERATIONS_BETWEEN_CHECKS !== 0 && cfr.iterations < maxIterations);
    const strategies = cfr.averageStrategies();
    const responses = bestResponses(tree, strategies);
    const progress = { iterations: cfr.iterations, exploitability: exploitabilityOf(responses) };
    onProgress?.(progress);
    await setImmediate();
    const reachedTarget = progress.exploitability <= target;
    if (!reachedTarget && cfr.iterations < maxIterations) continue;

    const table = toPolicyTable(tree, strategies);
    if (out !== undefined) writeSolution(out, game, table);
    return {
      ...setupOf(game),
      options: game.ruleset.options,
      ...tree.size,
      value: expectedValue(tree, strategies),
      valueBounds: [-responses[1].value, responses[0].value],
      ...progress,
      reachedTarget,
      seconds: (performance.now() - began) / 1000,
      out,
      agent: new TableAgent(table),
    };
  }
}
