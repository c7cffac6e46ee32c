import { quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { type Player, PLAYERS } from '../../env/core/header.js';
import type { Encoding } from '../../env/core/layout.js';
import { InputBatch } from '../networks/inputs.js';

/** From one of a player's decisions to their next, or to the end. Read the games at once: they are reused. */
export interface Transition<View = unknown> {
  readonly player: Player;
  readonly action: number;
  readonly before: Game<View>;
  readonly after: Game<View>;
  /** The game's own reward: +1, -1 or 0 at the end, and 0 before it. */
  readonly reward: number;
}

export type RewardShaper<View = unknown> = (transition: Transition<View>) => number;

export const NO_ROW = -1;

/**
 * The rollout buffer, with a row for each of the learner's decisions. A transition runs from a player's
 * decision to that same player's next, however many moves either side makes in between.
 */
export class Rollout {
  readonly inputs: InputBatch;
  /** The logit of each action in `inputs.actions`, as the policy was when it played. */
  logits: Float32Array = new Float32Array(0);
  /** Which of the row's legal actions was taken. */
  readonly choices: Int32Array;
  readonly logProbabilities: Float32Array;
  readonly values: Float32Array;
  readonly rewards: Float32Array;
  /** The row of that player's next decision, or NO_ROW where the trajectory ends. */
  readonly nextRows: Int32Array;
  /** The value of where the transition led: 0 at the end of a game, and the network's estimate elsewhere. */
  readonly nextValues: Float32Array;
  readonly advantages: Float32Array;
  readonly returns: Float32Array;
  /** By env and player: the row whose transition has not ended, and for shaping, the game as it began. */
  private readonly openRows: number[][];
  private readonly before: Game[][] | undefined;

  constructor(
    private readonly games: readonly Game[],
    stepsPerEnv: number,
    private readonly shapeReward?: RewardShaper,
    encoding: Encoding = games[0].ruleset.encoding,
  ) {
    const capacity = games.length * stepsPerEnv;
    this.inputs = new InputBatch(encoding, capacity);
    this.choices = new Int32Array(capacity);
    this.logProbabilities = new Float32Array(capacity);
    this.values = new Float32Array(capacity);
    this.rewards = new Float32Array(capacity);
    this.nextRows = new Int32Array(capacity);
    this.nextValues = new Float32Array(capacity);
    this.advantages = new Float32Array(capacity);
    this.returns = new Float32Array(capacity);
    this.openRows = games.map(() => [NO_ROW, NO_ROW]);
    this.before = shapeReward && games.map((game) => PLAYERS.map(() => game.clone()));
  }

  get size(): number {
    return this.inputs.count;
  }

  clear(): void {
    this.inputs.clear();
  }

  actionAt(row: number): number {
    return this.inputs.actions[this.inputs.actionStarts[row] + this.choices[row]];
  }

  storeLogits(firstRow: number, logits: Float32Array): void {
    if (this.logits.length < this.inputs.actions.length) {
      const earlier = this.logits;
      this.logits = new Float32Array(this.inputs.actions.length);
      this.logits.set(earlier);
    }
    this.logits.set(logits, this.inputs.actionStarts[firstRow]);
  }

  /** Records the mover's decision in an env, which also ends that player's last transition. */
  beginTransition(env: number, row: number, choice: number, logProbability: number, value: number): void {
    const game = this.games[env];
    this.endTransition(env, game.player, row, value);
    this.choices[row] = choice;
    this.logProbabilities[row] = logProbability;
    this.values[row] = value;
    this.openRows[env][game.player] = row;
    this.before?.[env][game.player].copyFrom(game);
  }

  /** Records the result of the player's open transition, if there is one. */
  endTransition(env: number, player: Player, nextRow: number, nextValue: number): void {
    const row = this.openRows[env][player];
    if (row === NO_ROW) return;
    this.openRows[env][player] = NO_ROW;
    this.rewards[row] = this.rewardOf(env, player, row);
    this.nextRows[row] = nextRow;
    this.nextValues[row] = nextValue;
  }

  private rewardOf(env: number, player: Player, row: number): number {
    const after = this.games[env];
    const reward = after.reward(player);
    if (this.before === undefined) return reward;
    const before = this.before[env][player];
    const shaped = this.shapeReward?.({ player, action: this.actionAt(row), before, after, reward });
    if (typeof shaped === 'number' && Number.isFinite(shaped)) return shaped;
    throw new UsageError(`reward must return a finite number, not ${quote(shaped)}.`);
  }
}
