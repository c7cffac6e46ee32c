import type { Game } from '../../env/core/game.js';
import { bytesFor, ObservationBuffer, wordAt } from '../../env/core/observation-buffer.js';
import { CELL_BYTES, Stack } from '../networks/heap.js';

// Hashes of positions. They have 52 bits, so that they fit a number and never meet by chance.

const MAX_BYTES = 2 ** 24;
/** The kernel reads this many cells at once. */
const LANES = 4;

let heap: Stack | undefined;
let scratch = new ObservationBuffer(0);

/** Memory that the kernel can read, with room for `count` cells. */
function scratchFor(count: number): ObservationBuffer {
  if (scratch.words.length < count + LANES) {
    const size = (count + LANES) * CELL_BYTES;
    (heap ??= new Stack(MAX_BYTES)).reserve(bytesFor(size));
    scratch = new ObservationBuffer(size, heap.memory.buffer);
  }
  return scratch;
}

function hashScratch(count: number): number {
  for (let at = count; at % LANES !== 0; at++) scratch.words[at] = 0;
  return heap!.kernels.hash(0, count);
}

/** Of a whole state. */
export function stateKey(cells: Int32Array): number {
  scratchFor(cells.length).words.set(cells);
  return hashScratch(cells.length);
}

/** Of all that the mover knows. `sample` is overwritten. */
export const knowledgeKey = (game: Game, sample?: Game): number =>
  stateKey(game.resample(game.player, 0, sample).cells);

/** Of what the mover observes and may do. Unlike `knowledgeKey`, it is the same after two orders of the same plays. */
export function observationKey(game: Game): number {
  const end = wordAt(bytesFor(game.observationSize));
  const buffer = scratchFor(end + 1 + game.actionCount);
  const { words } = buffer;
  words.fill(0, 0, end);
  game.writeObservation(game.player, buffer, 0);
  words[end] = game.player;
  return hashScratch(end + 1 + game.legal.writeList(words, end + 1));
}
