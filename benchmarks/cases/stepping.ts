import type { Agent } from '../../env/core/agent.js';
import type { Env } from '../../env/core/env.js';
import type { Game } from '../../env/core/game.js';
import type { ObservationKind } from '../../env/core/layout.js';
import { make } from '../../env/games.js';
import { makeVec } from '../../runtime/workers/make-vec.js';
import { deserializeGame, type SerializedGame } from '../../runtime/workers/serialized-game.js';
import { repeat, type Work } from '../case.js';
import { workFor } from '../measure.js';

export const HEADLINE_ENVS = 256;

const STEPS_PER_CALL = 1024;

/** The rules alone: deal, then uniformly random actions to the end. */
export function playOutGames(game: Game): Work {
  let seed = 0;
  return () => {
    let steps = 0;
    while (steps < STEPS_PER_CALL) {
      game.reset(++seed);
      steps += game.playout(seed);
    }
    return steps;
  };
}

export const envOf = ({ ruleset }: Game, opponent: string | Agent): Env =>
  make(ruleset.id, { ...ruleset.options, opponent });

/** The Gymnasium loop as a user writes it, with the choice of action and the resets. */
export function stepEnv(game: Game, opponent: string | Agent): Work {
  const env = envOf(game, opponent);
  let [, info] = env.reset({ seed: 0 });
  env.actionSpace.seed(0);
  return repeat(STEPS_PER_CALL, () => {
    const [observation, , terminated, , nextInfo] = env.step(env.actionSpace.sample(info.actionMask));
    info = terminated ? env.reset()[1] : nextInfo;
    return observation;
  });
}

const WARM_UP_STEPS = 150;

/** A vector env with the choice of action, observations, masks and resets. */
export function stepVector(
  { ruleset }: Game,
  count: number,
  opponent: string | Agent = 'self',
  observation: ObservationKind = 'default',
  workers: number = 1,
): Work {
  const envs = makeVec(ruleset.id, { ...ruleset.options, count, opponent, observation, workers });
  const actions = new Int32Array(count);
  const step = (times: number): number => {
    for (let done = 0; done < times; done++) envs.step(envs.sampleActions(actions));
    return times * count;
  };
  envs.reset({ seed: 0 });
  // Games that start together are all in their cheap opening moves, until enough of them have ended.
  step(WARM_UP_STEPS);
  const times = Math.ceil((4 * STEPS_PER_CALL) / count);
  return () => step(times);
}

export interface Stepper {
  /** Gives the steps taken. */
  stepFor(seconds: number): Promise<number>;
}

/** What each worker of the stepping task runs. */
export async function start(game: SerializedGame): Promise<Stepper> {
  const work = stepVector(await deserializeGame(game), HEADLINE_ENVS);
  return { stepFor: (seconds) => workFor(work, seconds, 0) };
}
