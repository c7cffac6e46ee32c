import { quote, requireKnownKeys, UsageError } from './checks.js';
import { type EnvOptions, type EnvSettings, type ResetArguments, resolveEnvOptions } from './env-options.js';
import { Frames } from './frames.js';
import type { Game } from './game.js';
import { Match } from './match.js';
import { playOpponent } from './opponent.js';
import { seedToInteger } from './random.js';

/** Games are stepped this many at a time, so that each pass finds the last one's data in the cache. */
const GROUP_SIZE = 256;
const MOST_REDEALS = 100;

/** The stepping that `Env` and `VectorEnv` share. */
export class Batch<View, ResetOptions extends object> {
  readonly settings: EnvSettings<View>;
  readonly matches: readonly Match<View, ResetOptions>[];
  readonly current: Frames;
  readonly final: Frames;
  readonly rewards: Float32Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  /** 1 where an illegal action has just lost the game. */
  readonly forfeited: Uint8Array;
  private readonly groups: readonly (readonly Match<View, ResetOptions>[])[];
  /** False before the first reset, and after an opponent throws in the middle of a step. */
  private ready = false;

  constructor(
    game: Game<View, ResetOptions>,
    options: EnvOptions<View>,
    count: number,
    private readonly autoreset: boolean,
  ) {
    this.settings = resolveEnvOptions(game.ruleset, options);
    this.matches = Array.from({ length: count }, () => new Match(game.clone(), this.settings));
    this.groups = Array.from({ length: Math.ceil(count / GROUP_SIZE) }, (_, group) =>
      this.matches.slice(group * GROUP_SIZE, (group + 1) * GROUP_SIZE),
    );
    this.current = new Frames(game, count);
    this.final = new Frames(game, count);
    this.rewards = new Float32Array(count);
    this.terminated = new Uint8Array(count);
    this.truncated = new Uint8Array(count);
    this.forfeited = new Uint8Array(count);
  }

  requireReady(): void {
    if (!this.ready) throw new UsageError('Call reset() first.');
  }

  /** Returns the seed as an integer, if there was one. */
  reset(resetArguments: ResetArguments<ResetOptions>): number | undefined {
    requireKnownKeys('argument of reset', resetArguments, ['seed', 'options']);
    const { seed, options } = resetArguments;
    const firstSeed = seed === undefined ? undefined : seedToInteger(seed);
    if (options !== undefined) this.matches[0].game.checkResetOptions(options);

    this.ready = false;
    this.matches.forEach((match, index) => {
      if (firstSeed === undefined) match.startNext(options);
      else match.startSeeded(seedAfter(firstSeed, index), options);
      this.rewards[index] = this.terminated[index] = this.truncated[index] = this.forfeited[index] = 0;
    });
    this.groups.forEach((group, index) => this.present(group, index * GROUP_SIZE, options));
    this.ready = true;
    return firstSeed;
  }

  step(actions: ArrayLike<number>): void {
    this.requireReady();
    this.checkActions(actions);
    this.ready = false;
    for (let index = 0; index < this.groups.length; index++) {
      const group = this.groups[index];
      const first = index * GROUP_SIZE;
      this.act(group, first, actions);
      if (this.settings.opponent !== null) playOpponent(this.settings.opponent, group);
      this.settle(group, first);
      if (this.autoreset || !this.hasEnded(first)) this.present(group, first);
    }
    this.ready = true;
  }

  hasEnded(index: number): boolean {
    return (this.terminated[index] | this.truncated[index]) !== 0;
  }

  private checkActions(actions: ArrayLike<number>): void {
    const { matches } = this;
    if (actions?.length !== matches.length) {
      throw new UsageError(`step needs ${matches.length} actions, not ${quote(actions?.length ?? actions)}.`);
    }
    const forgiving = this.settings.illegalAction === 'lose';
    for (let index = 0; index < matches.length; index++) {
      const { game } = matches[index];
      const action = actions[index];
      if (game.legal.has(action) || (forgiving && game.isAction(action))) continue;
      throw new UsageError((this.autoreset ? `Env ${index}: ` : '') + game.refusal(action));
    }
  }

  private act(group: readonly Match<View, ResetOptions>[], first: number, actions: ArrayLike<number>): void {
    const forgiving = this.settings.illegalAction === 'lose';
    for (let member = 0; member < group.length; member++) {
      const match = group[member];
      const { game } = match;
      const action = actions[first + member];
      match.learner = game.player;
      if (forgiving && (this.forfeited[first + member] = +!game.legal.has(action))) game.forfeit();
      else game.applyLegal(action);
    }
  }

  private settle(group: readonly Match<View, ResetOptions>[], first: number): void {
    const { maxSteps } = this.settings;
    for (let member = 0; member < group.length; member++) {
      const index = first + member;
      const match = group[member];
      const { game, learner } = match;
      const { over } = game;
      const outOfSteps = ++match.steps >= maxSteps && !over;
      this.rewards[index] = game.reward(learner);
      this.terminated[index] = +over;
      this.truncated[index] = +outOfSteps;
      if (!over && !outOfSteps) continue;

      this.final.clear(index, index + 1);
      this.final.write(index, game, over ? learner : game.player);
      if (this.autoreset) match.startNext();
    }
  }

  /** Brings each game to a decision of its learner, and writes what that learner sees. */
  private present(group: readonly Match<View, ResetOptions>[], first: number, options?: ResetOptions): void {
    const { opponent } = this.settings;
    if (opponent !== null) playOpponent(opponent, group);
    this.current.clear(first, first + group.length);
    for (let member = 0; member < group.length; member++) {
      const match = group[member];
      if (match.game.over) this.redeal(match, options);
      this.current.write(first + member, match.game, match.game.player);
    }
  }

  /** A game that ends before the learner's first decision cannot be an episode. */
  private redeal(match: Match<View, ResetOptions>, options?: ResetOptions): void {
    for (let attempt = 0; match.game.over; attempt++) {
      if (attempt === MOST_REDEALS) throw new UsageError('These games all end before the learner can move.');
      match.startNext(options);
      if (this.settings.opponent !== null) playOpponent(this.settings.opponent, [match]);
    }
  }
}

/** `seed + offset`, wrapping where integers stop being exact. */
function seedAfter(seed: number, offset: number): number {
  const room = Number.MAX_SAFE_INTEGER - seed;
  return offset <= room ? seed + offset : offset - room - 1;
}
