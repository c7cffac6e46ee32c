import type { Encoding } from '../../env/core/layout.js';
import { flatEncoding } from '../../env/core/lookahead.js';
import { type IntegerList, SparseRows } from '../networks/lists.js';
import type { Network } from '../networks/network.js';
import type { Ops, Pairs, ProductOptions } from '../networks/ops.js';
import { Graph, type NodeName, type SerializedModel } from './graph.js';
import { type InputTerm, inputTerms, constantBatch } from './input-terms.js';

/** A node of shape [batch, rows, width]: a matrix for each observation. Weights have a batch of 1. */
interface GraphTensor {
  readonly node: NodeName;
  readonly rows: number;
  readonly width: number;
  readonly isWeights?: boolean;
}

const UNLISTED_PENALTY = 1e6;

/** Adds each op of a network to a TensorFlow graph, instead of running it. */
class GraphOps implements Ops<GraphTensor> {
  private readonly observation: NodeName;

  /** `emptyRowCounts` has, for each sparse input in turn, its rows for an observation of zeros. */
  constructor(
    private readonly graph: Graph,
    private readonly encoding: Encoding,
    private readonly emptyRowCounts: number[],
  ) {
    this.observation = graph.input('observation', flatEncoding(encoding).observation.length);
  }

  product(
    input: SparseRows | GraphTensor,
    weights: GraphTensor,
    options: ProductOptions<GraphTensor> = {},
  ): GraphTensor {
    if (!(input instanceof SparseRows)) return this.finish(this.denseProduct(input, weights), options);
    const { graph } = this;
    const { rows } = input;
    const terms = inputTerms(input, this.encoding);
    const [{ length }] = terms;
    const entries = {
      node: graph.reshape(this.read(terms.flat()), [-1, rows, length]),
      rows,
      width: length,
    };
    const columns = Int32Array.from(terms.flat(), ({ column }) => column);
    const out = this.finish(this.sparseProduct(entries, columns, weights), options);
    if (this.emptyRowCounts.shift() === rows) return out;

    // The network leaves out a row with nothing in it, such as an empty slot's. A graph makes it zero.
    const isPresent = graph.reshape(graph.op('Sign', graph.sum(entries.node, 2)), [-1, rows, 1]);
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
    const { observation, actions, actionFeatures } = this.encoding;
    if (actionFeatures === undefined) return logits.node;
    const preferences = Int32Array.from(
      actions,
      (_, action) => observation.length + action * actionFeatures.length,
    );
    const isListed = graph.op('Sign', graph.gather(this.observation, preferences));
    const scalar = (value: number): NodeName => graph.constant(Float32Array.of(value), []);
    const penalty = graph.op('Mul', graph.op('Sub', isListed, scalar(1)), scalar(UNLISTED_PENALTY));
    return graph.op('AddV2', graph.reshape(logits.node, [-1, actions.length]), penalty);
  }

  private read(entries: readonly InputTerm[]): NodeName {
    const { graph } = this;
    const each = (key: keyof InputTerm): NodeName =>
      graph.constant(
        Float32Array.from(entries, (entry) => entry[key]),
        [entries.length],
      );
    const values = graph.gather(
      this.observation,
      Int32Array.from(entries, ({ position }) => position),
    );
    const linear = graph.op('AddV2', graph.op('Mul', values, each('factor')), each('constant'));
    if (entries.every(({ bonus }) => bonus === 0)) return linear;
    // Values are whole, so any miss is at least 1 and wipes the bonus out.
    const miss = graph.op('Abs', graph.op('Sub', graph.op('Minimum', values, each('cap')), each('level')));
    return graph.op('AddV2', linear, graph.op('Relu', graph.op('Sub', each('bonus'), miss)));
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

  private sparseProduct(entries: GraphTensor, columns: Int32Array, weights: GraphTensor): GraphTensor {
    const { graph } = this;
    const { rows, width: length } = entries;
    const { width } = weights;
    if (weights.isWeights && columns.every((column, at) => column === columns[at % length])) {
      const shared = graph.gather(weights.node, columns.slice(0, length));
      return this.denseProduct(entries, { node: shared, rows: length, width });
    }
    const picked = graph.gather(weights.node, columns);
    if (!weights.isWeights) {
      const products = graph.op('Mul', graph.reshape(entries.node, [-1, rows * length, 1]), picked);
      return { node: graph.sum(graph.reshape(products, [-1, rows, length, width]), 2), rows, width };
    }
    // With rows outermost, the whole batch shares each row's weights, and no term is stored.
    const swap = (node: NodeName): NodeName => graph.transpose(node, [1, 0, 2]);
    const byRow = graph.op('BatchMatMulV2', swap(entries.node), graph.reshape(picked, [rows, length, width]));
    return { node: swap(byRow), rows, width };
  }

  private finish(product: GraphTensor, { plus, at, relu }: ProductOptions<GraphTensor>): GraphTensor {
    const sum = plus === undefined ? product.node : this.graph.op('AddV2', product.node, this.pick(plus, at));
    return { ...product, node: relu ? this.graph.op('Relu', sum) : sum };
  }

  private pick({ node }: GraphTensor, rows: IntegerList | undefined): NodeName {
    return rows === undefined ? node : this.graph.gather(node, rows.used);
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
  const ops = new GraphOps(graph, encoding, countEmptyRows(network, encoding));
  const named: Record<string, GraphTensor> = {};
  let at = 0;
  for (const [name, { rows, width }] of Object.entries(network.shapes)) {
    const values = weights.subarray(at, (at += rows * width));
    if (rows === 0) continue;
    named[name] = {
      node: graph.constant(values, [1, rows, width], `weights/${name}`),
      rows,
      width,
      isWeights: true,
    };
  }
  const { logits, values } = network.forward(ops, named, constantBatch(encoding, 1), Int32Array.of(0));
  graph.output('logits', ops.withoutUnlisted(logits), encoding.actions.length);
  graph.output('value', values.node, 1);
  return graph.finish();
}
