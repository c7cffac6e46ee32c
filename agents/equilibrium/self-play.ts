import { ACTION_COUNT } from '../../env/boss/actions.js';
import type { Game } from '../../env/core/game.js';
import { enemyOf, type Player, PLAYERS } from '../../env/core/header.js';
import { VectorEnv } from '../../env/core/vector-env.js';
import { InputBatch } from '../networks/inputs.js';
import type { Evaluator } from '../networks/network.js';
import { sample, softmax } from '../networks/softmax.js';
import { criticEncoding, CriticSeat } from './critic.js';

/** This share of the moves is random, so that the policy learns to answer moves that it would never make. */
export const EXPLORATION = 0.15;

/** The chance of playing one of `count` legal actions, to which the policy gives `probability`. */
export const withExploration = (probability: number, count: number): number =>
  probability * (1 - EXPLORATION) + EXPLORATION / count;

/** Some steps of self-play in every env. Row `step * envs + env` is a decision, and the last rows are where play stopped. */
export interface Trajectories {
  readonly envCount: number;
  /** The number of decisions. */
  readonly size: number;
  readonly inputs: InputBatch;
  /** The policy's probability of each legal action, laid out as `inputs.actions`. */
  readonly probabilities: Float32Array;
  readonly movers: Uint8Array;
  /** Which of the row's legal actions was taken. */
  readonly choices: Int32Array;
  /** The mover's reward. A fight is never drawn, so it is 0 only if the fight goes on. */
  readonly rewards: Float32Array;
  /**
   * The importance weight of the other side's earlier moves. A random move says nothing about a hand, so without
   * this the policy would learn to read too little from the moves that it sees.
   */
  readonly weights: Float32Array;
}

export class SelfPlay implements Trajectories {
  size = 0;
  readonly envs: VectorEnv;
  readonly inputs: InputBatch;
  readonly criticInputs: InputBatch;
  readonly probabilities: Float32Array;
  readonly movers: Uint8Array;
  readonly choices: Int32Array;
  readonly rewards: Float32Array;
  readonly weights: Float32Array;
  /** By env and player: how much likelier the policy is to make that player's moves so far than exploration is. */
  private readonly ratios: Float32Array;
  private readonly criticSeats: readonly CriticSeat[][];
  private readonly actions: Int32Array;
  private readonly chances = new Float64Array(ACTION_COUNT);

  constructor(
    game: Game,
    readonly envCount: number,
    maxSteps: number,
  ) {
    const rows = envCount * (maxSteps + 1);
    const { encoding } = game.ruleset;
    const training = {
      opponents: [{ agent: null, share: 1 }],
      onEpisodeEnd: (env: number) => this.endFight(env),
    };
    this.envs = new VectorEnv(game, { count: envCount, seat: 'random' }, training);
    this.inputs = new InputBatch(encoding, rows);
    this.criticInputs = new InputBatch(criticEncoding(encoding), rows);
    this.probabilities = new Float32Array(rows * ACTION_COUNT);
    this.movers = new Uint8Array(rows);
    this.choices = new Int32Array(rows);
    this.rewards = new Float32Array(rows);
    this.weights = new Float32Array(rows);
    this.ratios = new Float32Array(2 * envCount);
    this.criticSeats = this.envs.games.map((one) => PLAYERS.map((player) => new CriticSeat(one, player)));
    this.actions = new Int32Array(envCount);
  }

  /** A checkpoint holds no importance weights, so they start again wherever a run could resume. */
  beginIteration(): void {
    this.envs.batch.finish();
    this.ratios.fill(1);
  }

  collect(policy: Evaluator, steps: number): void {
    this.inputs.clear();
    this.criticInputs.clear();
    this.rewards.fill(0);
    for (this.size = 0; this.size < steps * this.envCount; this.size += this.envCount) {
      this.observe(policy);
      for (let env = 0; env < this.envCount; env++) this.choose(env, this.size + env);
      this.envs.step(this.actions);
    }
    this.observe(policy);
  }

  private observe(policy: Evaluator): void {
    const { inputs, envs, chances, probabilities } = this;
    const { logits } = policy.evaluate(inputs, inputs.addAll(envs));
    const start = inputs.actionStarts[this.size];
    for (let env = 0, first = 0; env < this.envCount; env++) {
      const mover = (this.movers[this.size + env] = envs.games[env].player);
      const count = this.criticInputs.add(this.criticSeats[env][mover]);
      softmax(logits, first, count, chances);
      for (let at = 0; at < count; at++) probabilities[start + first++] = chances[at];
    }
  }

  private choose(env: number, row: number): void {
    const { inputs, chances, probabilities, ratios } = this;
    const game = this.envs.games[env];
    const first = inputs.actionStarts[row];
    const count = inputs.actionCountOf(row);
    for (let at = 0; at < count; at++) chances[at] = withExploration(probabilities[first + at], count);
    const choice = (this.choices[row] = sample(chances, count, game.seat().random()));
    this.actions[env] = inputs.actions[first + choice];
    this.weights[row] = ratios[2 * env + enemyOf(game.player)];
    ratios[2 * env + game.player] *= probabilities[first + choice] / chances[choice];
  }

  private endFight(env: number): void {
    const row = this.size + env;
    this.rewards[row] = this.envs.games[env].reward(this.movers[row] as Player);
    this.ratios.fill(1, 2 * env, 2 * env + 2);
  }
}
