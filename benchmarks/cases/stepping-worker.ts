import { type SerializedGame, deserializeGame } from '../../runtime/workers/serialized-game.js';
import { workFor } from '../measure.js';
import { HEADLINE_ENVS, stepVector } from './stepping.js';

export interface Stepper {
  /** Gives the steps taken. */
  stepFor(seconds: number): Promise<number>;
}

export async function start(game: SerializedGame): Promise<Stepper> {
  const work = stepVector(await deserializeGame(game), HEADLINE_ENVS);
  return { stepFor: (seconds) => workFor(work, seconds, 0) };
}
