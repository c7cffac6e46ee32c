import type { Game, SearchHeuristics } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import { scramble } from '../../env/core/random.js';
import { heuristicsFor } from './policy.js';

/** Actions of one player, in order. */
export type Line = readonly number[];

const NO_NODE = -1;
const ROOT = 0;
const PRIORITIES = 512;

/**
 * A search may always try the first number of actions. It may add the second, divided by the square of the damage
 * that its best line falls short by. A large turn has millions of lines, and this spends the time on close ones.
 */
const MIN_TRIED = 1000;
export const MAX_TRIED = 40_000;
const DAMAGE_TRIED = 200;

/** A 52-bit hash of a state. It is quickest where most cells equal those of `base`. */
export function hashCells(cells: Int32Array, base: Int32Array): number {
  let low = 0;
  let high = 0;
  for (let index = 0; index < cells.length; index++) {
    if (cells[index] === base[index]) continue;
    const bits = scramble(cells[index], scramble(index, 0));
    low = (low + bits) | 0;
    high = (high + scramble(bits, index)) | 0;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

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
  /** The least damage that a line has left to deal, and the node of the first such line. */
  private shortfall = 0;
  private closest = ROOT;

  // Nodes hold no state, which is rebuilt from the root. Those that wait are in a linked list for each priority.
  private readonly parents: number[] = [];
  private readonly actions: number[] = [];
  private readonly links: number[] = [];
  private readonly waiting: Int32Array = new Int32Array(PRIORITIES);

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
    if (this.isExhausted && this.seen.has(hashCells(game.cells, this.root))) return null;
    return this.search(game, limit);
  }

  /** The line that deals the most damage, of those that a short search finds. It is empty if none deals any. */
  mostDamage(game: Game): Line {
    return this.search(game, DAMAGE_TRIED) ?? this.lineTo(this.closest);
  }

  private search(game: Game, limit: number): Line | null {
    const { world, heuristics, root, expanded } = this;
    const { player } = game;
    const start = this.tried;
    this.restart(game);
    for (let node = ROOT; node !== NO_NODE; node = this.takeNext()) {
      if (this.tried - start >= Math.min(limit, MIN_TRIED + MAX_TRIED / this.shortfall ** 2)) return null;
      const line = this.lineTo(node);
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
        if (!world.over && world.player === player) this.add(node, action, line.length);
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
    this.closest = ROOT;
    this.isExhausted = false;
    this.seen.clear();
    this.seen.add(hashCells(this.root, this.root));
    this.waiting.fill(NO_NODE);
    this.parents.length = this.actions.length = this.links.length = ROOT + 1;
  }

  /** Queues the state in `world`, unless another order of the same actions reached it. */
  private add(parent: number, action: number, depth: number): void {
    const { seen, waiting } = this;
    if (seen.size === seen.add(hashCells(this.world.cells, this.root)).size) return;
    const distance = PRIORITIES / 4 + depth + (this.heuristics.distanceToWin?.() ?? 0);
    const priority = Math.max(0, Math.min(PRIORITIES - 1, distance));
    this.links.push(waiting[priority]);
    this.actions.push(action);
    waiting[priority] = this.parents.push(parent) - 1;
    const shortfall = this.heuristics.damageToWin?.() ?? Infinity;
    if (shortfall >= this.shortfall) return;
    this.shortfall = shortfall;
    this.closest = waiting[priority];
  }

  private takeNext(): number {
    const { waiting } = this;
    for (let priority = 0; priority < PRIORITIES; priority++) {
      const node = waiting[priority];
      if (node === NO_NODE) continue;
      waiting[priority] = this.links[node];
      return node;
    }
    return NO_NODE;
  }

  private lineTo(node: number): number[] {
    const line: number[] = [];
    for (let at = node; at !== ROOT; at = this.parents[at]) line.push(this.actions[at]);
    return line.reverse();
  }
}
