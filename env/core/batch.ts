import { quote, requireKnownKeys, UsageError } from './checks.js';
import { type EnvOptions, type EnvSettings, type ResetArguments, resolveEnvOptions } from './env-options.js';
import { Frames } from './frames.js';
import type { Game } from './game.js';
import { Match } from './match.js';
import { answer, playOpponent } from './opponent.js';
import { seedToInteger } from './random.js';

/** Games are stepped this many at a time, so that each pass finds the last one's data in the cache. */
const GROUP_SIZE = 256;
const MOST_DEALS = 100;

type Group<View, ResetOptions extends object> = readonly Match<View, ResetOptions>[];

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
  private readonly groups: readonly Group<View, ResetOptions>[];
  private readonly forgiving: boolean;
  /** False before the first reset, and after an opponent throws in the middle of a step. */
  private ready = false;

  constructor(
    game: Game<View, ResetOptions>,
    options: EnvOptions<View>,
    count: number,
    private readonly autoreset: boolean,
  ) {
    this.settings = resolveEnvOptions(game.ruleset, options);
    this.forgiving = this.settings.illegalAction === 'lose';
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
    this.current.clear(0, this.matches.length);
    this.groups.forEach((group, index) => this.present(group, index * GROUP_SIZE, options));
    this.ready = true;
    return firstSeed;
  }

  step(actions: ArrayLike<number>): void {
    this.requireReady();
    this.checkActions(actions);
    this.ready = false;
    const { opponent } = this.settings;
    for (let index = 0; index < this.groups.length; index++) {
      const group = this.groups[index];
      const first = index * GROUP_SIZE;
      this.current.clear(first, first + group.length);
      if (opponent?.actBatch === undefined) this.stepEach(group, first, actions);
      else this.stepTogether(group, first, actions);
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
    for (let index = 0; index < matches.length; index++) {
      const { game } = matches[index];
      const action = actions[index];
      if (game.legal.has(action) || (this.forgiving && game.isAction(action))) continue;
      throw new UsageError((this.autoreset ? `Env ${index}: ` : '') + game.refusal(action));
    }
  }

  /** Takes each game through the whole step while its state is at hand. */
  private stepEach(group: Group<View, ResetOptions>, first: number, actions: ArrayLike<number>): void {
    const { opponent } = this.settings;
    for (let member = 0; member < group.length; member++) {
      const index = first + member;
      const match = group[member];
      this.act(match, index, actions[index]);
      if (opponent !== null) answer(opponent, match);
      if (this.settle(match, index)) this.open(match);
      this.current.write(index, match.game, match.game.player);
    }
  }

  /** Takes all the games through each stage in turn, so that the opponent can answer them in bulk. */
  private stepTogether(group: Group<View, ResetOptions>, first: number, actions: ArrayLike<number>): void {
    group.forEach((match, member) => this.act(match, first + member, actions[first + member]));
    playOpponent(this.settings.opponent!, group);
    group.forEach((match, member) => this.settle(match, first + member));
    if (this.autoreset || !this.hasEnded(first)) this.present(group, first);
  }

  private act(match: Match<View, ResetOptions>, index: number, action: number): void {
    const { game } = match;
    match.learner = game.player;
    if (this.forgiving && (this.forfeited[index] = +!game.legal.has(action))) game.forfeit();
    else game.applyLegal(action);
  }

  /** Records the step's result. Returns whether that started a new game. */
  private settle(match: Match<View, ResetOptions>, index: number): boolean {
    if (++match.steps >= this.settings.maxSteps || match.game.over) return this.endEpisode(match, index);
    this.rewards[index] = this.terminated[index] = this.truncated[index] = 0;
    return false;
  }

  private endEpisode(match: Match<View, ResetOptions>, index: number): boolean {
    const { game, learner } = match;
    this.rewards[index] = game.reward(learner);
    this.terminated[index] = +game.over;
    this.truncated[index] = +!game.over;
    this.final.clearRow(index);
    this.final.write(index, game, game.over ? learner : game.player);
    if (this.autoreset) match.startNext();
    return this.autoreset;
  }

  /** Brings each game to a decision of its learner, and writes what that learner sees over cleared rows. */
  private present(group: Group<View, ResetOptions>, first: number, options?: ResetOptions): void {
    const { opponent } = this.settings;
    if (opponent !== null) playOpponent(opponent, group);
    for (let member = 0; member < group.length; member++) {
      const match = group[member];
      this.open(match, options);
      this.current.write(first + member, match.game, match.game.player);
    }
  }

  /** Lets the opponent open. A game that ends before the learner's first decision is dealt again. */
  private open(match: Match<View, ResetOptions>, options?: ResetOptions): void {
    const { opponent } = this.settings;
    for (let attempt = 0; attempt < MOST_DEALS; attempt++) {
      if (opponent !== null) answer(opponent, match);
      if (!match.game.over) return;
      match.startNext(options);
    }
    throw new UsageError('These games all end before the learner can move.');
  }
}

/** `seed + offset`, wrapping where integers stop being exact. */
function seedAfter(seed: number, offset: number): number {
  const room = Number.MAX_SAFE_INTEGER - seed;
  return offset <= room ? seed + offset : offset - room - 1;
}
