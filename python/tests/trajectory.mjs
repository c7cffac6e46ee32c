// Prints what the TypeScript environment does, for the Python tests to compare with.
import { createGame, make } from '../../dist/index.js';
import { loadAgent } from '../../dist/agents.js';

const { id, options, opponent, seed, steps } = JSON.parse(process.argv[2]);
const game = createGame(make(id).game.ruleset.name, options);
const env = make(id, {
  ...options,
  opponent: opponent === 'self' ? opponent : await loadAgent(opponent, game),
});
const show = (observation, info) => [[...observation], [...info.actionMask], info.player];

let [observation, info] = env.reset({ seed });
const log = [];
env.actionSpace.seed(1);
for (let step = 0; step < steps; step++) {
  const before = show(observation, info);
  const action = env.actionSpace.sample(info.actionMask);
  const [next, reward, terminated, , nextInfo] = env.step(action);
  log.push({ before, action, after: show(next, nextInfo), reward, terminated });
  [observation, info] = terminated ? env.reset() : [next, nextInfo];
}
console.log(JSON.stringify(log));
