import type { BossGame } from '../../env/boss/game.js';
import { UsageError } from '../../env/core/checks.js';
import { createStream, nextBelow, Purpose } from '../../env/core/random.js';
import { countDeals } from './deals.js';

/** The largest tree that is built. Memory sets it, since each information set has a key. */
export const MAX_NODES = 2_000_000;

const SAMPLE_SIZE = 256;
const MAX_ESTIMATE = 1e30;

/**
 * About how many decision nodes the fight has over all deals, without visiting them: a sample of each
 * depth's nodes tells how many times wider the next depth is.
 */
export function estimateNodes(game: BossGame): number {
  const stream = createStream(0, Purpose.Sampling);
  const child = game.clone();
  let sample = Array.from({ length: SAMPLE_SIZE }, () => game.clone());
  let spare = sample.map((node) => node.clone());
  sample.forEach((node, seed) => node.reset(seed));

  let nodes = 0;
  for (let width = countDeals(game.ruleset.options); nodes < MAX_ESTIMATE;) {
    nodes += width;
    const moves = sample.flatMap((parent) =>
      parent.legalActions().flatMap((action) => {
        child.copyFrom(parent);
        child.applyLegal(action);
        return child.over ? [] : [{ parent, action }];
      }),
    );
    width *= moves.length / SAMPLE_SIZE;
    if (width === 0) break;
    for (const node of spare) {
      const { parent, action } = moves[nextBelow(stream, 0, moves.length)];
      node.copyFrom(parent);
      node.applyLegal(action);
    }
    [sample, spare] = [spare, sample];
  }
  return Math.min(nodes, MAX_ESTIMATE);
}

const roughly = (count: number): string =>
  count.toLocaleString('en', {
    notation: count < 1e15 ? 'compact' : 'scientific',
    compactDisplay: 'long',
    maximumSignificantDigits: 2,
  });

/** Returns the estimate of its decision nodes. */
export function requireSmallFight(game: BossGame): number {
  const nodes = estimateNodes(game);
  if (nodes <= MAX_NODES) return nodes;
  throw new UsageError(
    `This fight has ${nodes < MAX_ESTIMATE ? 'about' : 'over'} ${roughly(nodes)} decision nodes, and the ` +
      `limit is ${roughly(MAX_NODES)}. Make it smaller, such as --hand-size 3 --copies 3 --round-limit 2.`,
  );
}
