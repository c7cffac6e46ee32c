import type { Encoding } from '../../env/core/layout.js';
import { CardNetwork } from './card-network.js';
import { DirectEvaluator } from './direct-evaluator.js';
import { FlatNetwork } from './flat-network.js';
import { LookaheadNetwork } from './lookahead-network.js';
import type { Model } from './model.js';
import type { Evaluator, Network } from './network.js';
import { SortedNetwork } from './sorted-network.js';

const NETWORKS = {
  lookahead: LookaheadNetwork,
  cards: CardNetwork,
  sorted: SortedNetwork,
  flat: FlatNetwork,
};

export type NetworkName = keyof typeof NETWORKS;
export const NETWORK_NAMES = Object.keys(NETWORKS) as readonly NetworkName[];

export interface BuiltInArchitecture {
  readonly network: NetworkName;
  readonly width: number;
}

/** A user's own model, as the JSON of its layers. */
export interface LayersArchitecture {
  readonly network: 'layers';
  readonly topology: Record<string, unknown>;
}

/** A network without its weights. A checkpoint stores it as `design`. */
export type Architecture = BuiltInArchitecture | LayersArchitecture;

export function createNetwork({ network, width }: BuiltInArchitecture, encoding: Encoding): Network {
  return new NETWORKS[network](encoding, width);
}

/** A network that is made of kernels alone plays without loading TensorFlow.js. */
export async function createEvaluator(design: Architecture, encoding: Encoding): Promise<Evaluator> {
  const network = design.network === 'layers' ? undefined : createNetwork(design, encoding);
  return network && !network.usesTensorOps ? new DirectEvaluator(network) : createModel(design, encoding);
}

export async function createModel(design: Architecture, encoding: Encoding): Promise<Model> {
  if (design.network === 'layers') {
    const { LayersModel } = await import('./layers-model.js');
    return LayersModel.fromTopology(design.topology, encoding);
  }
  const { KernelModel } = await import('./model.js');
  return KernelModel.create(createNetwork(design, encoding));
}
