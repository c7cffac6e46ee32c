// Trains a network of your own on the boss fight, with a shaped reward. The run goes to a new folder in runs/.
import { arena, train } from 'kards-gym/agents';

/** From an observation to a logit for each action, and a value. */
function model(tf, { observationSize, actionCount }) {
  const input = tf.input({ shape: [observationSize] });
  const hidden = tf.layers.dense({ units: 32, activation: 'relu' }).apply(input);
  const logits = tf.layers.dense({ units: actionCount, kernelInitializer: 'zeros' }).apply(hidden);
  const value = tf.layers.dense({ units: 1 }).apply(hidden);
  return tf.model({ inputs: input, outputs: [logits, value] });
}

/** How many fewer cards the player holds than the other side. Once the fight is over, only the result counts. */
function lead(game, player) {
  const { handSizes } = game.view(player);
  return game.over ? 0 : handSizes[1 - player] - handSizes[player];
}

const { out } = await train({
  game: 'boss',
  steps: 100_000,
  opponent: 'random',
  model,
  // Paying for the change in a lead, and not for the lead itself, leaves the best policy as it was.
  reward: ({ reward, player, before, after }) => reward + 0.05 * (lead(after, player) - lead(before, player)),
});

const { pairs } = await arena({ game: 'boss', agents: [out, 'random'], workers: 1 });
console.log(`${out} wins ${(100 * pairs[0].winRate).toFixed(0)}% against random`);
