// The Gymnasium loop: a random agent plays 100 games of each environment against the default bot.
import { make } from 'kards-gym';

const GAMES = 100;

for (const id of ['Kards-v0', 'BossFight-v0']) {
  const env = make(id);
  env.actionSpace.seed(0);
  let wins = 0;
  for (let seed = 0; seed < GAMES; seed++) {
    let [, info] = env.reset({ seed });
    let reward, terminated, truncated;
    while (!terminated && !truncated) {
      [, reward, terminated, truncated, info] = env.step(env.actionSpace.sample(info.actionMask));
    }
    if (reward > 0) wins++;
  }
  console.log(`${id}: won ${wins} of ${GAMES}`);
}
