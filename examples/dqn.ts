// Dueling DQN on the parts of PPO. Run it with `node examples/dqn.ts`, in Node 22.18 or later.
import { arena } from 'kards-gym/agents';
import { Learner, type Minibatch, NO_ROW, type Rollout, type tf } from 'kards-gym/learning';

const STEPS = 100_000;
const ROLLOUTS_KEPT = 16;
const ROLLOUTS_REPLAYED = 2;
const DISCOUNT = 0.99;
// Q = value + TEMPERATURE × log policy. So sampling the policy is Boltzmann exploration, and is close to greedy.
const TEMPERATURE = 0.05;

const learner = await Learner.create({ game: 'boss', opponent: 'boss', rollout: 4096, batchSize: 512 });

/** Sets each row's target: its reward, and the best Q at that player's next decision. */
function setTargets(rollout: Rollout): void {
  const { logits, values } = learner.evaluate(rollout);
  const bestQ = logits.map((row, at) => {
    const highest = Math.max(...row);
    return (
      values[at] - TEMPERATURE * Math.log(row.reduce((sum, logit) => sum + Math.exp(logit - highest), 0))
    );
  });
  for (let row = 0; row < rollout.size; row++) {
    const next = rollout.nextRows[row];
    rollout.returns[row] =
      rollout.rewards[row] + DISCOUNT * (next === NO_ROW ? rollout.nextValues[row] : bestQ[next]);
  }
}

function tdLoss({ values, logPolicy, taken, returns }: Minibatch): tf.Scalar {
  const q = values.add(logPolicy.mul(taken).sum(1).mul(TEMPERATURE));
  return q.sub(returns).square().sum();
}

let replay: Rollout[] = [];
while (learner.steps < STEPS) {
  replay = [...replay, await learner.collect()].slice(-ROLLOUTS_KEPT);
  const sample = Array.from(
    { length: ROLLOUTS_REPLAYED },
    () => replay[Math.floor(Math.random() * replay.length)],
  );
  // The targets stay fixed during these updates, as with a target network.
  sample.forEach(setTargets);
  for (const rollout of sample) await learner.update(rollout, tdLoss, Math.min(1, learner.steps / STEPS));
}

const out = learner.save();
const { pairs } = await arena({ game: 'boss', agents: [out, 'boss'], workers: 1 });
console.log(`${out} wins ${(100 * pairs[0].winRate!).toFixed(1)}% against boss`);
