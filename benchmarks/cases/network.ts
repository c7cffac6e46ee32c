import seedrandom from 'seedrandom';
import { resolveSettings } from '../../agents/checkpoints/settings.js';
import { createEvaluator, createNetwork } from '../../agents/networks/architecture.js';
import { initialWeights } from '../../agents/networks/network.js';
import { NetworkAgent } from '../../agents/networks/network-agent.js';
import type { Game } from '../../env/core/game.js';
import type { BenchCase, Work } from '../case.js';

/** A case with a `cards` network. It is untrained, so it plays nearly at random, at a trained one's cost. */
export function networkCase(
  game: Game,
  name: string,
  unit: string,
  use: (agent: NetworkAgent) => Work,
): BenchCase {
  return { name, unit, prepare: async () => use(await untrainedAgent(game)) };
}

async function untrainedAgent({ ruleset: { encoding } }: Game): Promise<NetworkAgent> {
  const design = resolveSettings({});
  const evaluator = await createEvaluator(design, encoding);
  evaluator.load(initialWeights(createNetwork(design, encoding), seedrandom('bench')));
  return new NetworkAgent(evaluator, encoding);
}
