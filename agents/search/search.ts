import type { Game, SearchHeuristics } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import type { Seat } from '../../env/core/seat.js';
import { botPolicy, heuristicsFor, type SearchPolicy, networkPolicy, type SearchNetwork } from './policy.js';
import { findWin } from './sure-win.js';
import { NO_NODE, SearchTree } from './tree.js';

/** A decision ends when either runs out. */
export interface SearchLimits {
  readonly iterations: number;
  readonly ms: number;
}

/** Seeds stay below 2^30, past which V8 allocates for a number. */
export const SEEDS = 2 ** 29;

const ROOT = 0;
const MAX_NODES = 2 ** 16;
const MAX_DEPTH = 64;

/** The memory for a search. Each decision starts afresh in it. */
export class Search {
  private readonly heuristics: SearchHeuristics;
  private readonly policy: SearchPolicy;
  private readonly tree: SearchTree;
  private readonly priors: Float64Array;
  private readonly pathNodes: Int32Array = new Int32Array(MAX_DEPTH);
  private readonly pathEdges: Int32Array = new Int32Array(MAX_DEPTH);
  private readonly pathMovers: Int32Array = new Int32Array(MAX_DEPTH);
  private depth = 0;
  private searcher: Player = 0;
  private enemyHasMoved = false;

  /** `world` is a resampled game, which each iteration overwrites with a new guess at the hidden cards. */
  constructor(
    readonly world: Game,
    private readonly limits: SearchLimits,
    private readonly network: SearchNetwork | undefined,
  ) {
    this.heuristics = heuristicsFor(world);
    this.policy = network
      ? networkPolicy(world, this.heuristics, network)
      : botPolicy(world, this.heuristics);
    this.tree = new SearchTree(Math.min(limits.iterations + 1, MAX_NODES), world);
    this.priors = new Float64Array(world.actionCount);
  }

  /** `world` must have been resampled from `seat`. */
  decide(seat: Seat): number {
    const { world, tree, heuristics, limits } = this;
    const deadline = performance.now() + limits.ms;
    if (heuristics.list() === 1) return heuristics.actions[0];
    if (!heuristics.repaysSearch()) return this.policy.agent.act(world.seat());
    // A network's estimates near a win are too close together for the tree to find a long winning line.
    const win = this.network && findWin(seat);
    if (win?.chance === 1) return win.line[0];

    this.searcher = seat.player;
    this.enemyHasMoved = false;
    tree.clear();
    tree.find(world, 0);
    this.expand();

    const firstSeed = (seat.random() * SEEDS) | 0;
    // It stops early once the iterations that are left could not change the choice.
    for (let left = limits.iterations; left > 0 && left >= tree.lead(ROOT); left--) {
      this.iterate(seat, firstSeed);
      if (deadline !== Infinity && performance.now() >= deadline) break;
    }
    return tree.actions[tree.mostVisited(ROOT)];
  }

  private iterate(seat: Seat, firstSeed: number): void {
    const { tree, pathNodes, pathEdges, pathMovers } = this;
    const edge = tree.select(ROOT);
    // Each action meets the same guesses in the same order, so that luck cancels out between them.
    seat.resample(firstSeed + tree.visits[edge], this.world);
    this.enemyHasMoved = false;
    this.depth = 0;
    this.follow(ROOT, edge);
    const value = this.descend();
    // A player acts many times in a row, so the sign goes by who moved and not by the depth.
    for (let step = 0; step < this.depth; step++) {
      tree.record(pathNodes[step], pathEdges[step], pathMovers[step] === this.searcher ? value : -value);
    }
  }

  /** Goes down the tree until it ends, and returns the value there to the searcher. */
  private descend(): number {
    const { world, tree } = this;
    while (!this.isAtHorizon && this.depth < MAX_DEPTH) {
      const node = tree.find(world, this.depth);
      if (node === NO_NODE) return this.expand();
      const edge = tree.select(node);
      // Two sets that share a hash are too rare to matter, so long as no illegal action is played.
      if (!world.legal.has(tree.actions[edge])) break;
      this.follow(node, edge);
    }
    return this.playOut();
  }

  /** Plays an edge's action, and any forced ones after it. */
  private follow(node: number, edge: number): void {
    const { world } = this;
    this.pathNodes[this.depth] = node;
    this.pathEdges[this.depth] = edge;
    this.pathMovers[this.depth++] = world.player;
    this.play(this.tree.actions[edge]);
    while (world.legal.size === 1 && !this.isAtHorizon) this.play(world.legal.nth(0));
  }

  /** Adds the node that the tree last missed, and returns its value to the searcher. */
  private expand(): number {
    const { heuristics, priors } = this;
    const sign = this.world.player === this.searcher ? 1 : -1;
    const count = heuristics.list();
    this.play(this.policy.writePriors(count, priors));
    const value = this.playOut();
    this.tree.add(heuristics.actions, count, priors, sign * value);
    return value;
  }

  /** Plays on to the horizon, and returns the value there to the searcher. */
  private playOut(): number {
    const { world } = this;
    const { agent, estimate } = this.policy;
    while (!this.isAtHorizon)
      this.play(world.legal.size === 1 ? world.legal.nth(0) : agent.act(world.seat()));
    return world.over || estimate === undefined ? world.reward(this.searcher) : estimate();
  }

  private play(action: number): void {
    this.enemyHasMoved ||= this.world.player !== this.searcher;
    this.world.applyLegal(action);
  }

  /** Every playout ends when it is the searcher's move again, so that their values can be compared. */
  private get isAtHorizon(): boolean {
    const { world } = this;
    if (world.over) return true;
    return this.enemyHasMoved && world.player === this.searcher && this.policy.estimate !== undefined;
  }
}
