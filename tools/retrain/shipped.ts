import { digest } from '../../evaluation/arena/shards/provenance.js';

/** A shipped agent keeps only a digest of the cards that it trained on: they would take longer to load than its weights. */
export function shippedOptions({ cards, ...options }: Record<string, unknown>): Record<string, unknown> {
  if (cards === undefined) return options;
  return { ...options, cardsDigest: digest(JSON.stringify(cards)) };
}
