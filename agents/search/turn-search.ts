import type { Game, SearchHeuristics } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import { stateKey } from './keys.js';
import { heuristicsFor } from './policy.js';

/** Actions of one player, in order. */
export type Line = readonly number[];

/** A node holds no state, which is rebuilt from the root. */
interface Node {
  readonly parent: Node | null;
  readonly action: number;
  isExpanded: boolean;
}

function lineTo(node: Node): number[] {
  const line: number[] = [];
  for (let at = node; at.parent !== null; at = at.parent) line.push(at.action);
  return line.reverse();
}

const PRIORITIES = 512;

/** Nodes by a small whole number: the lowest first, and of those the newest. */
class NodeQueue {
  private readonly buckets: (Node[] | undefined)[] = [];
  private lowest = PRIORITIES;

  add(node: Node, priority: number): void {
    const bucket = Math.max(0, Math.min(PRIORITIES - 1, priority));
    (this.buckets[bucket] ??= []).push(node);
    this.lowest = Math.min(this.lowest, bucket);
  }

  /** It skips the nodes that came out of another queue. */
  take(): Node | undefined {
    while (this.lowest < this.buckets.length) {
      const node = this.buckets[this.lowest]?.pop();
      if (node === undefined) this.lowest++;
      else if (!node.isExpanded) return node;
    }
    return undefined;
  }
}

/**
 * A search may always try the first number of actions. It may add the second, divided by the cube of the damage
 * that its best line falls short by. A large turn has millions of lines, and this spends the time on close ones.
 */
const MIN_TRIED = 400;
const CLOSE_TRIED = 500_000;
const DAMAGE_TRIED = 200;

/** Among the short lines, the distance to a win does little more than break ties. */
const DISTANCE_PER_ACTION = 30;

/** A best-first search for a win within the mover's turn, in one game whose hidden cards and luck are fixed. */
export class TurnSearch {
  /** The search overwrites it. `heuristics` reads it. */
  readonly world: Game;
  readonly heuristics: SearchHeuristics;
  /** How many actions have been tried, in all searches. */
  tried = 0;

  private readonly reply: Game;
  private readonly root: Int32Array;
  private readonly expanded: Int32Array;
  private readonly seen = new Set<number>();
  /** Whether every line from the states in `seen` was tried, and none won. */
  private isExhausted = false;
  /** The least damage that a line has left to deal, and the first such line. */
  private shortfall = 0;
  private closest: Line = [];

  constructor(game: Game) {
    this.world = game.clone();
    this.reply = game.clone();
    this.heuristics = heuristicsFor(this.world);
    this.root = game.cells.slice();
    this.expanded = game.cells.slice();
  }

  /** A line that wins `game` for its mover. Null if there is none, or if the search gave up. */
  find(game: Game, limit: number): Line | null {
    // The later positions of a turn were searched with its first.
    if (this.isExhausted && this.seen.has(stateKey(game.cells))) return null;
    return this.search(game, limit);
  }

  /** The line that deals the most damage, of those that a short search finds. It is empty if none deals any. */
  mostDamage(game: Game): Line {
    return this.search(game, DAMAGE_TRIED) ?? this.closest;
  }

  private search(game: Game, limit: number): Line | null {
    const { world, heuristics, root, expanded } = this;
    const { player } = game;
    const start = this.tried;
    const [nearest, shortest] = [new NodeQueue(), new NodeQueue()];
    this.restart(game);
    nearest.add({ parent: null, action: 0, isExpanded: false }, 0);
    // Short lines get half of the time, since a win may start with plays that seem to lead away from it.
    for (let count = 0, node = nearest.take(); node; node = (++count % 2 === 0 ? shortest : nearest).take()) {
      if (this.tried - start >= Math.min(limit, MIN_TRIED + CLOSE_TRIED / this.shortfall ** 3)) return null;
      node.isExpanded = true;
      const line = lineTo(node);
      world.cells.set(root);
      world.updateLegalActions();
      for (const action of line) world.applyLegal(action);
      expanded.set(world.cells);
      for (let index = heuristics.list() - 1; index >= 0; index--) {
        const action = heuristics.actions[index];
        world.cells.set(expanded);
        world.applyLegal(action);
        this.tried++;
        if (this.hasWon(world, player)) return [...line, action];
        if (world.over || world.player !== player || !this.isNew()) continue;
        const child = { parent: node, action, isExpanded: false };
        const distance = heuristics.distanceToWin?.() ?? 0;
        nearest.add(child, PRIORITIES / 4 + line.length + distance);
        shortest.add(child, DISTANCE_PER_ACTION * line.length + (distance >> 1));
        this.noteDamage(child);
      }
    }
    this.isExhausted = true;
    return null;
  }

  /** Whether the game is won, or the enemy is to move and loses at once whatever it does. */
  hasWon(game: Game, player: Player): boolean {
    if (game.over || game.player === player) return game.winner === player;
    const { reply } = this;
    for (let index = 0; index < game.legal.size; index++) {
      reply.cells.set(game.cells);
      reply.applyLegal(game.legal.nth(index));
      if (reply.winner !== player) return false;
    }
    return true;
  }

  private restart(game: Game): void {
    this.root.set(game.cells);
    this.world.copyFrom(game);
    this.shortfall = this.heuristics.damageToWin?.() ?? Infinity;
    this.closest = [];
    this.isExhausted = false;
    this.seen.clear();
    this.seen.add(stateKey(this.root));
  }

  /** False if another order of the same actions has reached the state in `world`. */
  private isNew(): boolean {
    const { seen } = this;
    return seen.size < seen.add(stateKey(this.world.cells)).size;
  }

  private noteDamage(node: Node): void {
    const shortfall = this.heuristics.damageToWin?.() ?? Infinity;
    if (shortfall >= this.shortfall) return;
    this.shortfall = shortfall;
    this.closest = lineTo(node);
  }
}
