import type { Game } from '../../env/core/game.js';
import { ObservationBuffer } from '../../env/core/observation-buffer.js';
import { scramble } from '../../env/core/random.js';
import { KardsGame } from '../../env/kards/game.js';
import { choiceKind, ChoiceKind, isChoicePending } from '../../env/kards/rules/choices.js';

// Hashes of positions. They have 52 bits, so that they fit a number and never meet by chance.

const joinHalves = (high: number, low: number): number => (high >>> 12) * 2 ** 32 + (low >>> 0);

/** Of a whole state. It is quickest where most cells equal those of `base`. */
export function stateKey(cells: Int32Array, base?: Int32Array): number {
  let low = 0;
  let high = 0;
  for (let index = 0; index < cells.length; index++) {
    if (cells[index] === (base === undefined ? 0 : base[index])) continue;
    const bits = scramble(cells[index], scramble(index, 0));
    low = (low + bits) | 0;
    high = (high + scramble(bits, index)) | 0;
  }
  return joinHalves(high, low);
}

/** Of all that the mover knows. `scratch` is overwritten. */
export const knowledgeKey = (game: Game, scratch?: Game): number =>
  stateKey(game.resample(game.player, 0, scratch).cells);

/** Whether the mover is to choose among cards or options, which the default observation does not show. */
export const hasUnobservedChoice = (game: Game): boolean =>
  game instanceof KardsGame && isChoicePending(game.state) && choiceKind(game.state) !== ChoiceKind.Target;

let observation = new ObservationBuffer(0);
let legal = new Int32Array(0);

/** Of what the mover observes and may do. Unlike `knowledgeKey`, it is the same after two orders of the same plays. */
export function observationKey(game: Game, salt: number = 0): number {
  if (observation.bytes.length !== game.observationSize)
    observation = new ObservationBuffer(game.observationSize);
  if (legal.length < game.actionCount) legal = new Int32Array(game.actionCount);
  const { words } = observation;
  let low = scramble(2 * salt + game.player, 0);
  let high = hasUnobservedChoice(game) ? knowledgeKey(game) | 0 : 0;
  game.writeObservation(game.player, observation, 0);
  for (let index = 0; index < words.length; index++) {
    if (words[index] === 0) continue;
    const bits = scramble(words[index], Math.imul(index, 0x9e3779b9));
    words[index] = 0;
    low = (low + bits) | 0;
    high = Math.imul(high ^ bits, 0x85ebca6b);
  }
  for (let index = game.legal.writeList(legal, 0) - 1; index >= 0; index--)
    low = (Math.imul(low, 211) + legal[index]) | 0;
  return joinHalves(high, low);
}
