import type { io } from '@tensorflow/tfjs';

/** A model as TensorFlow.js stores it, without the name of its weights' file. */
export interface SerializedModel {
  readonly format: 'graph-model' | 'layers-model';
  readonly modelTopology: object;
  readonly signature?: object;
  readonly weightSpecs: readonly io.WeightsManifestEntry[];
  readonly weightData: Uint8Array;
}

/** The name of a node, which stands for its output. */
export type NodeName = string;

const DATA_TYPES = { float32: 'DT_FLOAT', int32: 'DT_INT32' } as const;

const tensorShape = (sizes: readonly number[]): object => ({ dim: sizes.map((size) => ({ size })) });

/** Builds a TensorFlow GraphDef, in the JSON form that `tf.loadGraphModel` reads. */
export class Graph {
  private readonly nodes: object[] = [];
  private readonly weightSpecs: io.WeightsManifestEntry[] = [];
  private readonly weightData: Uint8Array[] = [];
  private readonly signature: Record<'inputs' | 'outputs', Record<string, object>> = {
    inputs: {},
    outputs: {},
  };

  /** A batch of rows of floats. */
  input(name: string, width: number): NodeName {
    const shape = tensorShape([-1, width]);
    this.nodes.push({
      name,
      op: 'Placeholder',
      attr: { dtype: { type: DATA_TYPES.float32 }, shape: { shape } },
    });
    return this.declare('inputs', name, width);
  }

  output(name: string, source: NodeName, width: number): void {
    this.nodes.push({ name, op: 'Identity', input: [this.reshape(source, [-1, width])] });
    this.declare('outputs', name, width);
  }

  op(op: string, ...input: NodeName[]): NodeName {
    const name = `${op}_${this.nodes.length}`;
    this.nodes.push({ name, op, input });
    return name;
  }

  constant(values: Float32Array | Int32Array, shape: number[]): NodeName {
    const name = `Const_${this.nodes.length}`;
    const dtype = values instanceof Int32Array ? 'int32' : 'float32';
    this.nodes.push({ name, op: 'Const', attr: { dtype: { type: DATA_TYPES[dtype] } } });
    this.weightSpecs.push({ name, shape, dtype });
    this.weightData.push(new Uint8Array(values.slice().buffer));
    return name;
  }

  scalar(value: number): NodeName {
    return this.constant(Float32Array.of(value), []);
  }

  reshape(source: NodeName, shape: readonly number[]): NodeName {
    return this.op('Reshape', source, this.integers(shape));
  }

  /** Picks along the second axis, the first after the batch. */
  gather(source: NodeName, indexes: Int32Array): NodeName {
    return this.op('GatherV2', source, this.integers(indexes), this.constant(Int32Array.of(1), []));
  }

  /** Joins along the second axis. */
  concat(sources: readonly NodeName[]): NodeName {
    if (sources.length === 1) return sources[0];
    const input = [...sources, this.constant(Int32Array.of(1), [])];
    const name = `ConcatV2_${this.nodes.length}`;
    this.nodes.push({ name, op: 'ConcatV2', input, attr: { N: { i: sources.length } } });
    return name;
  }

  /** Adds a row of zeros at the end of each matrix of a batch. */
  withZeroRow(source: NodeName): NodeName {
    return this.op('Pad', source, this.constant(Int32Array.of(0, 0, 0, 1, 0, 0), [3, 2]));
  }

  add(sources: readonly NodeName[]): NodeName {
    return sources.reduce((total, source) => this.op('AddV2', total, source));
  }

  sum(source: NodeName, axis: number): NodeName {
    return this.op('Sum', source, this.integers([axis]));
  }

  finish(): SerializedModel {
    return {
      format: 'graph-model',
      modelTopology: { node: this.nodes, versions: { producer: 1, minConsumer: 0 } },
      signature: this.signature,
      weightSpecs: this.weightSpecs,
      weightData: Buffer.concat(this.weightData),
    };
  }

  private integers(values: ArrayLike<number>): NodeName {
    return this.constant(Int32Array.from(values), [values.length]);
  }

  private declare(side: 'inputs' | 'outputs', name: string, width: number): NodeName {
    this.signature[side][name] = {
      name: `${name}:0`,
      dtype: DATA_TYPES.float32,
      tensorShape: tensorShape([-1, width]),
    };
    return name;
  }
}
