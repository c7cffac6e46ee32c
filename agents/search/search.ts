import type { Game, SearchHeuristics } from '../../env/core/game.js';
import type { Seat } from '../../env/core/seat.js';
import { Assessor, type Pausing, type SearchNetwork } from './assessor.js';
import { knowledgeKey, observationKey, stateKey } from './keys.js';
import { Playout } from './playout.js';
import { botPolicy, heuristicsFor, mayNeedBluffs, NetworkPolicy } from './policy.js';
import { findWin } from './sure-win.js';
import { type Edge, SearchNode } from './tree.js';

/** A decision ends when either runs out. */
export interface SearchLimits {
  readonly iterations: number;
  readonly ms: number;
}

/** Seeds stay below 2^30, past which V8 allocates for a number. */
export const SEEDS = 2 ** 29;

const MAX_NODES = 2 ** 16;
const MAX_DEPTH = 64;

/** A playout ends when it is the searcher's move again. */
const TURNS = 2;

/** A network is faster on many positions at once, but iterations that run together cannot learn from each other. */
const MAX_TOGETHER = 32;
const MIN_IN_TURN = 8;

/** With few samples, lines that end alike share the network's work. With fewer than these, play is weaker. */
const MIN_SAMPLES = 32;
const ITERATIONS_PER_SAMPLE = 6;

/** The network's estimates for the enemy come free with its moves, and their errors differ from the last one's. */
const ENEMY_SHARE = 0.35;

/** The actions that the search for a sure win may try, which take a small share of the time. */
const WIN_TRIES = { perIteration: 3, perMs: 20 } as const;

interface Step {
  readonly node: SearchNode;
  readonly edge: Edge;
  /** A player acts many times in a row, so the sign of a value goes by who moved and not by the depth. */
  readonly sign: number;
}

/** One agent's search. No decision depends on an earlier one, though it may reuse the network's results. */
export class Search {
  private readonly heuristics: SearchHeuristics;
  private readonly assessor: Assessor | undefined;
  /**
   * Set with a network, in a game with no bluffs. The tree then ends with the searcher's turn, and every decision
   * has the same samples, so that much of what it asks the network was answered for the decision before.
   */
  private readonly plansTurn: boolean;
  private readonly samples: number;
  private readonly playouts: readonly Playout[];
  /**
   * By depth and by what the mover observes. So an action means one thing within a node, whichever guess
   * at the hidden cards led there, and two orders of the same plays share a node.
   */
  private readonly nodes = new Map<number, SearchNode>();
  /** The values of playouts of the enemy's turn, by the state that each started from. */
  private readonly values = new Map<number, number>();

  /** `world` is a resampled game, which the search overwrites with new guesses at the hidden cards. */
  constructor(
    readonly world: Game,
    private readonly limits: SearchLimits,
    network: SearchNetwork | undefined,
  ) {
    this.heuristics = heuristicsFor(world);
    const assessor = (this.assessor = network && new Assessor(network));
    const plansTurn = (this.plansTurn = network !== undefined && !mayNeedBluffs(world));
    this.samples = plansTurn
      ? Math.max(MIN_SAMPLES, Math.ceil(limits.iterations / ITERATIONS_PER_SAMPLE))
      : limits.iterations;
    const together = Math.min(MAX_TOGETHER, Math.ceil(limits.iterations / MIN_IN_TURN));
    this.playouts = assessor
      ? Array.from({ length: together }, () => world.clone()).map(
          (game) => new Playout(game, new NetworkPolicy(game, assessor), TURNS, plansTurn ? ENEMY_SHARE : 0),
        )
      : [new Playout(world, botPolicy(world, this.heuristics), TURNS)];
  }

  /** `world` must have been resampled from `seat`. */
  decide(seat: Seat): number {
    const { world, heuristics, limits, assessor } = this;
    const deadline = performance.now() + limits.ms;
    if (heuristics.list() === 1) return heuristics.actions[0];
    if (!heuristics.repaysSearch()) return (assessor?.network ?? heuristics.bot).act(world.seat());
    // A network's estimates near a win are too close together for the tree to find a long winning line.
    const win =
      assessor &&
      findWin(seat, Math.min(WIN_TRIES.perIteration * limits.iterations, WIN_TRIES.perMs * limits.ms));
    if (win?.chance === 1) return win.line[0];

    const root = this.plantRoot(seat);
    const firstSeed = this.plansTurn ? 0 : (seat.random() * SEEDS) | 0;
    let left = limits.iterations;
    const hasTime = (): boolean =>
      deadline === Infinity || left === limits.iterations || performance.now() < deadline;
    // It stops early once the iterations that are left could not change the choice.
    const takeIteration = (): boolean => left > 0 && left >= root.lead && hasTime() && left-- > 0;
    this.run(this.playouts.map((playout) => this.iterate(playout, seat, root, firstSeed, takeIteration)));
    return root.mostVisited.action;
  }

  private plantRoot(seat: Seat): SearchNode {
    const [playout] = this.playouts;
    this.nodes.clear();
    this.values.clear();
    this.assessor?.moveOn(this.world);
    playout.world.copyFrom(this.world);
    playout.start();
    this.run([this.expand(playout, seat, 0)]);
    return this.nodes.get(0)!;
  }

  /** Without a network, no task ever pauses. */
  private run(tasks: readonly Pausing<unknown>[]): void {
    if (this.assessor) this.assessor.runTogether(tasks);
    else for (const task of tasks) task.next();
  }

  private *iterate(
    playout: Playout,
    seat: Seat,
    root: SearchNode,
    firstSeed: number,
    take: () => boolean,
  ): Pausing {
    while (take()) {
      const edge = root.visit(playout.policy.exploration);
      // Each action meets the same guesses in the same order, so that luck cancels out between them.
      seat.resample(firstSeed + ((edge.visits - 1) % this.samples), playout.world);
      playout.start();
      playout.play(edge.action);
      const path: Step[] = [{ node: root, edge, sign: 1 }];
      const value = yield* this.descend(playout, seat, path);
      for (const step of path) step.node.record(step.edge, step.sign * value);
    }
  }

  /** Goes down the tree until it ends, and returns the value there to the searcher. */
  private descend(playout: Playout, seat: Seat, path: Step[]): Pausing<number> {
    const { world } = playout;
    while (!playout.hasEnded && path.length < MAX_DEPTH) {
      if (this.plansTurn && world.player !== seat.player) return this.finishOnce(playout);
      const key = this.keyOf(world) + path.length;
      const node = this.nodes.get(key);
      if (node === undefined) return this.expand(playout, seat, key);
      const edge = node.visit(playout.policy.exploration);
      path.push({ node, edge, sign: world.player === seat.player ? 1 : -1 });
      playout.play(edge.action);
    }
    return playout.finish();
  }

  /** With no bluffs, the state alone decides how a playout goes. */
  private *finishOnce(playout: Playout): Pausing<number> {
    const { values } = this;
    const key = stateKey(playout.world.cells);
    const value = values.get(key) ?? (yield* playout.finish());
    if (values.size < MAX_NODES) values.set(key, value);
    return value;
  }

  private keyOf(game: Game): number {
    return this.heuristics.hasUnobservedChoice?.(game) ? knowledgeKey(game) : observationKey(game);
  }

  /** Adds a node for where the playout stands, and returns its value to the searcher. */
  private *expand(playout: Playout, seat: Seat, key: number): Pausing<number> {
    const { heuristics, nodes } = this;
    const { world, policy } = playout;
    const sign = world.player === seat.player ? 1 : -1;
    if (!policy.prepare(true)) yield;
    if (world !== this.world) this.world.copyFrom(world);
    const actions = heuristics.actions.slice(0, heuristics.list());
    const priors: number[] = [];
    playout.play(policy.writePriors(actions, priors));
    const value = yield* playout.finish();
    if (nodes.size < MAX_NODES && !nodes.has(key))
      nodes.set(key, new SearchNode(actions, priors, sign * value));
    return value;
  }
}
