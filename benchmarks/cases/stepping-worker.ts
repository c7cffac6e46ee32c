import { type PackedGame, unpackGame } from '../../agents/workers/packed-game.js';
import { workFor } from '../measure.js';
import { HEADLINE_ENVS, stepVector } from './stepping.js';

export interface Stepper {
  /** Gives the steps taken. */
  stepFor(seconds: number): Promise<number>;
}

export async function start(game: PackedGame): Promise<Stepper> {
  const work = stepVector(await unpackGame(game), HEADLINE_ENVS);
  return { stepFor: (seconds) => workFor(work, seconds, 0) };
}
