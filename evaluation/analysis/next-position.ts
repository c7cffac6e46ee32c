import { knowledgeKey } from '../../agents/search/keys.js';
import type { Game } from '../../env/core/game.js';

const SAMPLES = 32;

/**
 * The position after `action`, if the turn goes on and the mover can tell beforehand what they will then know.
 * `prepare` may change each sample first.
 */
export function foreseenPosition(
  game: Game,
  action: number,
  sample: Game,
  prepare?: () => void,
): Game | null {
  const { player } = game;
  const scratch = sample.clone();
  let expected: number | undefined;
  for (let seed = 0; seed < SAMPLES; seed++) {
    game.resample(player, seed, sample);
    prepare?.();
    sample.applyLegal(action);
    if (sample.over || sample.player !== player) return null;
    const key = knowledgeKey(sample, scratch);
    if (key !== (expected ??= key)) return null;
  }
  return scratch;
}
