import type { Game } from '../../env/core/game.js';
import { scramble } from '../../env/core/random.js';
import { ObservationBuffer } from '../../env/core/observation-buffer.js';

export const NO_NODE = -1;

/** Memory is reserved for this many edges for each node, which is more than either game's average. */
const EDGES_PER_NODE = 16;

/** PUCT's constant: the weight of an action's prior against its results so far. */
const EXPLORATION = 1;

/**
 * What a search has learned. A node is an information set: what the mover observes and may do, at a given
 * depth. So an action number means one thing within a node, whichever guess at the hidden cards
 * led there, and two orders of the same plays share a node. Values are from the side of the node's mover.
 */
export class SearchTree {
  /** By edge. Node n's edges are from `firstEdges[n]` up to `firstEdges[n + 1]`. */
  readonly actions: Int32Array;
  readonly visits: Int32Array;
  private readonly priors: Float32Array;
  private readonly totals: Float64Array;

  private nodeCount = 0;
  private readonly firstEdges: Int32Array;
  private readonly nodeVisits: Int32Array;
  private readonly nodeTotals: Float64Array;
  private readonly keys: Int32Array;

  /** A hash table of nodes. One hash picks the slot, and a second is the node's key. */
  private readonly slots: Int32Array;
  private missedSlot = 0;
  private missedKey = 0;
  private readonly observation: ObservationBuffer;

  constructor(
    private readonly maxNodes: number,
    { actionCount, observationSize }: Game,
  ) {
    const maxEdges = maxNodes * EDGES_PER_NODE + actionCount;
    this.actions = new Int32Array(maxEdges);
    this.visits = new Int32Array(maxEdges);
    this.priors = new Float32Array(maxEdges);
    this.totals = new Float64Array(maxEdges);
    this.firstEdges = new Int32Array(maxNodes + 1);
    this.nodeVisits = new Int32Array(maxNodes);
    this.nodeTotals = new Float64Array(maxNodes);
    this.keys = new Int32Array(maxNodes);
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(4 * maxNodes)));
    this.observation = new ObservationBuffer(observationSize);
  }

  clear(): void {
    this.nodeCount = 0;
    this.slots.fill(NO_NODE);
  }

  /** The node of this game's mover, or `NO_NODE`, in which case `add` can make it. */
  find(game: Game, depth: number): number {
    const { slots } = this;
    const observationWords = this.observation.words;
    let hash = scramble(2 * depth + game.player, 0);
    let key = scramble(hash, 1);
    game.writeObservation(game.player, this.observation, 0);
    for (let index = 0; index < observationWords.length; index++) {
      const word = observationWords[index];
      if (word === 0) continue;
      observationWords[index] = 0;
      hash = scramble(hash + index, word);
      key = scramble(key ^ word, index);
    }
    key = scramble(key, game.legal.size);

    const mask = slots.length - 1;
    let slot = hash & mask;
    while (slots[slot] !== NO_NODE && this.keys[slots[slot]] !== key) slot = (slot + 1) & mask;
    this.missedSlot = slot;
    this.missedKey = key;
    return slots[slot];
  }

  /** Makes the node that `find` last missed, if there is room. `priors` is by action. */
  add(actions: Int32Array, count: number, priors: Float64Array, value: number): void {
    const node = this.nodeCount;
    const first = this.firstEdges[node];
    if (node === this.maxNodes || first + count > this.actions.length) return;
    for (let index = 0, edge = first; index < count; index++, edge++) {
      this.actions[edge] = actions[index];
      this.priors[edge] = priors[actions[index]];
      this.visits[edge] = this.totals[edge] = 0;
    }
    this.firstEdges[++this.nodeCount] = first + count;
    this.nodeVisits[node] = 1;
    this.nodeTotals[node] = value;
    this.keys[node] = this.missedKey;
    this.slots[this.missedSlot] = node;
  }

  /** The edge to try next, by the PUCT rule. An untried one is taken to be as good as the node's average. */
  select(node: number): number {
    const { visits, totals, priors } = this;
    const average = this.nodeTotals[node] / this.nodeVisits[node];
    const exploration = EXPLORATION * Math.sqrt(this.nodeVisits[node]);
    let best = 0;
    let bestScore = -Infinity;
    for (let edge = this.firstEdges[node]; edge < this.firstEdges[node + 1]; edge++) {
      const mean = visits[edge] === 0 ? average : totals[edge] / visits[edge];
      const score = mean + (exploration * priors[edge]) / (1 + visits[edge]);
      if (score <= bestScore) continue;
      best = edge;
      bestScore = score;
    }
    return best;
  }

  record(node: number, edge: number, value: number): void {
    this.nodeVisits[node]++;
    this.nodeTotals[node] += value;
    this.visits[edge]++;
    this.totals[edge] += value;
  }

  /** The most visited edge, and of those the one with the best results. */
  mostVisited(node: number): number {
    const { visits, totals } = this;
    let best = this.firstEdges[node];
    for (let edge = best + 1; edge < this.firstEdges[node + 1]; edge++) {
      if ((visits[edge] - visits[best] || totals[edge] - totals[best]) > 0) best = edge;
    }
    return best;
  }

  /** How many more visits the most visited edge has than any other edge. */
  lead(node: number): number {
    const best = this.mostVisited(node);
    let runnerUp = 0;
    for (let edge = this.firstEdges[node]; edge < this.firstEdges[node + 1]; edge++) {
      if (edge !== best) runnerUp = Math.max(runnerUp, this.visits[edge]);
    }
    return this.visits[best] - runnerUp;
  }
}
