import { KEY_BASE, type SlotSorter } from '../networks/slot-sorter.js';
import type { Graph, NodeName } from './graph.js';

/** What a `SlotSorter` does, as nodes of a graph. A graph cannot branch, so it adds up every order under a mask. */
export class SortedGraph {
  readonly observation: NodeName;
  /** For each order, a column that is 1 for the observations that have it, and 0 for the rest. */
  private readonly masks: readonly NodeName[];

  constructor(
    private readonly graph: Graph,
    private readonly sorter: SlotSorter,
    plain: NodeName,
  ) {
    const keys = sorter.keyPositions.map((positions) =>
      positions
        .map((position) => graph.gather(plain, Int32Array.of(position)))
        .reduce((key, value) => graph.add([graph.op('Mul', key, graph.scalar(KEY_BASE)), value])),
    );
    const comesBefore = (one: number, other: number): NodeName => {
      // Keys are whole, so a half decides only ties.
      const lead = graph.add([
        graph.op('Sub', keys[one], keys[other]),
        graph.scalar(one < other ? 0.5 : -0.5),
      ]);
      return graph.op('Relu', graph.op('Sign', lead));
    };
    this.masks = sorter.orders.map(({ slots }) =>
      slots
        .slice(1)
        .map((slot, rank) => comesBefore(slots[rank], slot))
        .reduce((all, one) => graph.op('Mul', all, one)),
    );
    this.observation = graph.concat([
      this.select(sorter.orders.map(({ positions }) => graph.gather(plain, positions))),
      this.select(sorter.orders.map((_, index) => graph.scalar(index))),
    ]);
  }

  /** Puts the logits of the sorted actions in the game's own order. */
  unsort(logits: NodeName): NodeName {
    const { graph, sorter } = this;
    return this.select(
      sorter.orders.map(({ actions }) => graph.gather(graph.reshape(logits, [-1, actions.length]), actions)),
    );
  }

  /** Takes, for each observation, the node of its own order. */
  private select(nodes: readonly NodeName[]): NodeName {
    return this.graph.add(nodes.map((node, index) => this.graph.op('Mul', node, this.masks[index])));
  }
}
