import type { Encoding } from '../../env/core/layout.js';
import { featuresAt, flatEncoding } from '../../env/core/lookahead.js';
import { type IntegerList, SparseRows } from '../networks/lists.js';
import type { Network } from '../networks/network.js';
import { ObservedRows } from '../networks/observed-rows.js';
import type { Ops, Pairs, ProductOptions } from '../networks/ops.js';
import { Graph, type NodeName, type SerializedModel } from './graph.js';
import {
  constantBatch,
  type GroupedParts,
  groupParts,
  type InputTerm,
  type PartGroup,
} from './input-terms.js';
import { SortedGraph } from './sorted-graph.js';

/** A node of shape [batch, rows, width]: a matrix for each observation. */
interface GraphTensor {
  readonly node: NodeName;
  readonly rows: number;
  readonly width: number;
}

/** A constant with a batch of 1, which is stored only if it is used. A gather is slow, so its rows are picked here. */
class Weights implements GraphTensor {
  readonly rows: number;
  private stored: NodeName | undefined;

  constructor(
    private readonly graph: Graph,
    private readonly values: Float32Array,
    readonly width: number,
  ) {
    this.rows = values.length / width;
  }

  get node(): NodeName {
    return (this.stored ??= this.graph.constant(this.values, [1, this.rows, this.width]));
  }

  /** An undefined row stands for zeros. */
  pick(rows: readonly (number | undefined)[]): Weights {
    const { values, width } = this;
    const picked = new Float32Array(rows.length * width);
    for (const [at, row] of rows.entries())
      if (row !== undefined) picked.set(values.subarray(row * width, (row + 1) * width), at * width);
    return new Weights(this.graph, picked, width);
  }
}

const UNLISTED_PENALTY = 1e6;

/** Adds each op of a network to a TensorFlow graph, instead of running it. */
class GraphOps implements Ops<GraphTensor> {
  /** `emptyRowCounts` has, for each sparse input in turn, its rows for an observation of zeros. */
  constructor(
    private readonly graph: Graph,
    private readonly encoding: Encoding,
    private readonly observation: NodeName,
    private readonly emptyRowCounts: number[],
  ) {}

  product(
    input: SparseRows | GraphTensor,
    weights: GraphTensor,
    options: ProductOptions<GraphTensor> = {},
  ): GraphTensor {
    if (!(input instanceof SparseRows)) return this.finish(this.denseProduct(input, weights), options);
    const mayDropRows = this.emptyRowCounts.shift() !== input.rows;
    if (!(input instanceof ObservedRows)) return this.finish(this.fixedProduct(input, weights), options);
    if (!(weights instanceof Weights))
      throw new Error('In a graph, observed rows can only multiply weights.');

    const { graph } = this;
    const grouped = groupParts(input.plan, this.encoding);
    const parts = grouped.groups.map((group) => this.read(group));
    const products = grouped.groups.map(
      ({ terms }, at) => this.denseProduct(parts[at], weights.pick(terms.map(({ column }) => column))).node,
    );
    const flags = input.plan.rows.map(({ flag }) => flag);
    const addends = this.partsOfRows(grouped, products);
    if (flags.some((flag) => flag !== undefined)) addends.push(weights.pick(flags).node);
    const out = this.finish({ node: graph.add(addends), rows: input.rows, width: weights.width }, options);
    if (!mayDropRows) return out;

    // The network leaves out a row with nothing in it, such as an empty slot's. A graph makes it zero.
    const totals = parts.map(({ node, rows }) => graph.reshape(graph.sum(node, 2), [-1, rows, 1]));
    const isPresent = graph.op('Sign', graph.add(this.partsOfRows(grouped, totals)));
    return { ...out, node: graph.op('Mul', out.node, isPresent) };
  }

  scores(
    input: GraphTensor,
    weights: GraphTensor,
    bias: GraphTensor,
    { inputRows, weightRows }: Pairs = {},
  ): GraphTensor {
    const { graph } = this;
    const rows = inputRows?.length ?? input.rows;
    const dots = graph.sum(graph.op('Mul', this.pick(input, inputRows), this.pick(weights, weightRows)), 2);
    return this.finish(
      { node: graph.reshape(dots, [-1, rows, 1]), rows, width: 1 },
      { plus: bias, at: weightRows },
    );
  }

  tensorLayer(): never {
    throw new Error('A network with a tensor layer cannot be written as a graph.');
  }

  /** A lookahead leaves out an action that does the same as another, and so must the policy. */
  withoutUnlisted(logits: GraphTensor): NodeName {
    const { graph } = this;
    const { actions, actionFeatures } = this.encoding;
    if (actionFeatures === undefined) return logits.node;
    const preferences = Int32Array.from(actions, (_, action) => featuresAt(this.encoding, action));
    const isListed = graph.op('Sign', graph.gather(this.observation, preferences));
    const penalty = graph.op(
      'Mul',
      graph.op('Sub', isListed, graph.scalar(1)),
      graph.scalar(UNLISTED_PENALTY),
    );
    return graph.op('AddV2', graph.reshape(logits.node, [-1, actions.length]), penalty);
  }

  /** A row of terms for each part. */
  private read({ terms, positions }: PartGroup): GraphTensor {
    const { graph } = this;
    const [rows, width] = [positions.length, terms.length];
    const each = (key: keyof InputTerm): NodeName =>
      graph.constant(
        Float32Array.from(terms, (term) => term[key]),
        [width],
      );
    const values = graph.reshape(graph.gather(this.observation, Int32Array.from(positions.flat())), [
      -1,
      rows,
      width,
    ]);
    const linear = graph.op('Mul', values, each('factor'));
    if (terms.every(({ bonus }) => bonus === 0)) return { node: linear, rows, width };
    // Values are whole, so any miss is at least 1 and wipes the bonus out.
    const miss = graph.op('Abs', graph.op('Sub', graph.op('Minimum', values, each('cap')), each('level')));
    return { node: graph.add([linear, graph.op('Relu', graph.op('Sub', each('bonus'), miss))]), rows, width };
  }

  /** From a node for each group, makes one for every row's first part, one for its second, and so on. */
  private partsOfRows({ groups, rows }: GroupedParts, nodes: readonly NodeName[]): NodeName[] {
    if (groups.length === 0) return [];
    const { graph } = this;
    const all = graph.concat(nodes);
    if (rows.every((parts, row) => parts.length === 1 && parts[0] === row)) return [all];
    const [padded, zeroRow] = [graph.withZeroRow(all), 1 + Math.max(...rows.flat())];
    return Array.from({ length: Math.max(...rows.map(({ length }) => length)) }, (_, nth) =>
      graph.gather(
        padded,
        Int32Array.from(rows, (parts) => parts[nth] ?? zeroRow),
      ),
    );
  }

  private denseProduct(input: GraphTensor, { node: weights, rows: depth, width }: GraphTensor): GraphTensor {
    const { graph } = this;
    const rows = (input.rows * input.width) / depth;
    const flat = graph.op(
      'MatMul',
      graph.reshape(input.node, [-1, depth]),
      graph.reshape(weights, [depth, width]),
    );
    return { node: graph.reshape(flat, [-1, rows, width]), rows, width };
  }

  /** For sparse rows that no observation changes, such as the sums of the zones. Short rows are padded with zeros. */
  private fixedProduct({ rows, starts, entries, values }: SparseRows, matrix: GraphTensor): GraphTensor {
    const { graph } = this;
    const length = Math.max(...starts.subarray(1).map((end, row) => end - starts[row]));
    const [columns, factors] = [new Int32Array(rows * length), new Float32Array(rows * length)];
    for (let row = 0; row < rows; row++) {
      for (let entry = starts[row], at = row * length; entry < starts[row + 1]; entry++, at++)
        [columns[at], factors[at]] = [entries[2 * entry], values[2 * entry + 1]];
    }
    const { node, width } = matrix;
    const products = graph.op(
      'Mul',
      graph.gather(node, columns),
      graph.constant(factors, [rows * length, 1]),
    );
    return { node: graph.sum(graph.reshape(products, [-1, rows, length, width]), 2), rows, width };
  }

  private finish(product: GraphTensor, { plus, at, relu }: ProductOptions<GraphTensor>): GraphTensor {
    const sum = plus === undefined ? product.node : this.graph.op('AddV2', product.node, this.pick(plus, at));
    return { ...product, node: relu ? this.graph.op('Relu', sum) : sum };
  }

  /** A single row is left to be broadcast. */
  private pick(matrix: GraphTensor, rows: IntegerList | undefined): NodeName {
    if (rows === undefined || matrix.rows === 1) return matrix.node;
    return matrix instanceof Weights
      ? matrix.pick([...rows.used]).node
      : this.graph.gather(matrix.node, rows.used);
  }
}

function countEmptyRows(network: Network, encoding: Encoding): number[] {
  const counts: number[] = [];
  const counter: Ops<unknown> = {
    product: (input) => input instanceof SparseRows && counts.push(input.rows),
    scores() {},
    tensorLayer() {},
  };
  network.forward(counter, network.shapes, constantBatch(encoding, 0), Int32Array.of(0));
  return counts;
}

/** Runs the network's own `forward` once to get its graph, so the architecture is written only once. */
export function traceNetwork(network: Network, weights: Float32Array, encoding: Encoding): SerializedModel {
  const graph = new Graph();
  const { sorter } = network;
  const plain = graph.input('observation', flatEncoding(encoding).observation.length);
  const sorted = sorter && new SortedGraph(graph, sorter, plain);
  const read = sorter ? { ...encoding, observation: sorter.fields } : encoding;
  const ops = new GraphOps(graph, read, sorted?.observation ?? plain, countEmptyRows(network, encoding));
  const named: Record<string, GraphTensor> = {};
  let at = 0;
  for (const [name, { rows, width }] of Object.entries(network.shapes)) {
    named[name] = new Weights(graph, weights.subarray(at, (at += rows * width)), width);
  }
  const { logits, values } = network.forward(ops, named, constantBatch(encoding, 1), Int32Array.of(0));
  graph.output('logits', sorted?.unsort(logits.node) ?? ops.withoutUnlisted(logits), encoding.actions.length);
  graph.output('value', values.node, 1);
  return graph.finish();
}
