import type { Agent } from '../../env/core/agent.js';
import type { Env } from '../../env/core/env.js';
import type { Game } from '../../env/core/game.js';
import { make, makeVec } from '../../env/games.js';
import { repeat, type Work } from '../case.js';

export const HEADLINE_ENVS = 256;

const STEPS_IN_A_GO = 1024;

/** The rules alone: deal, then uniformly random actions to the end. */
export function playOutGames(game: Game): Work {
  let seed = 0;
  return () => {
    let steps = 0;
    while (steps < STEPS_IN_A_GO) {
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
  return repeat(STEPS_IN_A_GO, () => {
    const [observation, , terminated, , nextInfo] = env.step(env.actionSpace.sample(info.actionMask));
    info = terminated ? env.reset()[1] : nextInfo;
    return observation;
  });
}

const STEPS_TO_MIX = 150;

/** A vector env with the choice of action, observations, masks and resets. */
export function stepVector({ ruleset }: Game, count: number, opponent: string | Agent = 'self'): Work {
  const envs = makeVec(ruleset.id, { ...ruleset.options, count, opponent });
  const actions = new Int32Array(count);
  const step = (times: number): number => {
    for (let done = 0; done < times; done++) envs.step(envs.sampleActions(actions));
    return times * count;
  };
  envs.reset({ seed: 0 });
  // Games that start together are all in their cheap opening moves, until enough of them have ended.
  step(STEPS_TO_MIX);
  const times = Math.ceil((4 * STEPS_IN_A_GO) / count);
  return () => step(times);
}
