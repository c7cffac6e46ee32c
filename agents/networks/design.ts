import type { Encoding } from '../../env/core/layout.js';
import { CardNetwork } from './card-network.js';
import { DirectEvaluator } from './direct-evaluator.js';
import { FlatNetwork } from './flat-network.js';
import type { Evaluator, Network } from './network.js';

const NETWORKS = { cards: CardNetwork, flat: FlatNetwork };

export type NetworkName = keyof typeof NETWORKS;
export const NETWORK_NAMES = Object.keys(NETWORKS) as readonly NetworkName[];

export interface BuiltInDesign {
  readonly network: NetworkName;
  readonly width: number;
}

/** A user's own model, as the JSON of its layers. */
export interface LayersDesign {
  readonly network: 'layers';
  readonly topology: Record<string, unknown>;
}

/** All there is to know of a network, except its weights. */
export type Design = BuiltInDesign | LayersDesign;

export function createNetwork({ network, width }: BuiltInDesign, encoding: Encoding): Network {
  return new NETWORKS[network](encoding, width);
}

/** Only a user's own model needs TensorFlow.js to play. */
export async function createEvaluator(design: Design, encoding: Encoding): Promise<Evaluator> {
  if (design.network !== 'layers') return new DirectEvaluator(createNetwork(design, encoding));
  const { LayersModel } = await import('./layers-model.js');
  return LayersModel.fromTopology(design.topology, encoding);
}
