import type { ActionSet } from './action-set.js';
import { quote, requireKnownKeys, UsageError } from './checks.js';
import { type EnvOptions, type EnvSettings, type ResetArguments, resolveEnvOptions } from './env-options.js';
import { recordEpisodes } from './episodes.js';
import { ObservationBatch } from './observation-batch.js';
import type { Game } from './game.js';
import type { Player } from './header.js';
import { SubEnv } from './sub-env.js';
import { playOpponent } from './opponent.js';
import { needsPreload, preload } from './preload.js';
import { seedToInteger } from './random.js';

// Games are stepped a group at a time, so that each pass finds the last one's data in the cache.
// An opponent that acts in bulk gains more from a full group.
const GROUP_BYTES = 2 ** 16;
const LARGEST_GROUP = 256;
const MAX_REDEALS = 100;
/** The step count of a match that has just restarted, and takes no action in this step. */
const SITTING_OUT = -1;

export const MAX_ENVS = 2 ** 20;

/** When a finished game gives way to the next. With `NextStep`, that step ignores the row's action. */
export const enum Autoreset {
  Never,
  SameStep,
  NextStep,
}

interface Group<View, ResetOptions extends object> {
  /** The row of its first game. */
  readonly first: number;
  readonly matches: readonly SubEnv<View, ResetOptions>[];
  readonly games: readonly Game<View, ResetOptions>[];
}

/** The stepping that `Env` and `VectorEnv` share. */
export class Batch<View, ResetOptions extends object> {
  readonly settings: EnvSettings<View>;
  readonly matches: readonly SubEnv<View, ResetOptions>[];
  /** Each game's legal actions, for the loops that need nothing else of it. */
  readonly legal: readonly ActionSet[];
  readonly current: ObservationBatch;
  readonly final: ObservationBatch;
  readonly rewards: Float32Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  /** 1 where an illegal action has just lost the game. */
  readonly forfeited: Uint8Array;
  private readonly groups: readonly Group<View, ResetOptions>[];
  /** The rows whose episodes the last step ended. */
  private readonly endings: Int32Array;
  private endingCount = 0;
  private readonly forgiving: boolean;
  private readonly preloads: boolean;
  private readonly record: ((index: number) => void) | null;
  /** False before the first reset, and after an opponent throws in the middle of a step. */
  private ready = false;

  constructor(
    game: Game<View, ResetOptions>,
    options: EnvOptions<View>,
    count: number,
    private readonly autoreset: Autoreset,
  ) {
    this.settings = resolveEnvOptions(game.ruleset, options);
    this.forgiving = this.settings.illegalAction === 'lose';
    this.preloads = needsPreload(game, count);
    this.matches = Array.from({ length: count }, () => new SubEnv(game.clone(), this.settings));
    this.record = recordEpisodes(this.matches, this.settings, options);
    this.legal = this.matches.map(({ game }) => game.legal);
    const fitting = Math.min(LARGEST_GROUP, Math.ceil(GROUP_BYTES / game.observationSize));
    const size = this.settings.opponent?.actBatch === undefined ? fitting : LARGEST_GROUP;
    this.groups = Array.from({ length: Math.ceil(count / size) }, (_, group) => {
      const matches = this.matches.slice(group * size, (group + 1) * size);
      return { first: group * size, matches, games: matches.map((match) => match.game) };
    });
    this.current = new ObservationBatch(game, count);
    this.final = new ObservationBatch(game, count);
    this.rewards = new Float32Array(count);
    this.terminated = new Uint8Array(count);
    this.truncated = new Uint8Array(count);
    this.forfeited = new Uint8Array(count);
    this.endings = new Int32Array(count);
  }

  requireReady(): void {
    if (!this.ready) throw new UsageError('Call reset() first.');
  }

  /** Returns the seed as an integer, if there was one. */
  reset(resetArguments: ResetArguments<ResetOptions>): number | undefined {
    requireKnownKeys('argument of reset', resetArguments, ['seed', 'options']);
    const { seed, options } = resetArguments;
    const { opponent } = this.settings;
    const firstSeed = seed === undefined ? undefined : seedToInteger(seed);
    if (options !== undefined) this.matches[0].game.checkResetOptions(options);

    this.ready = false;
    this.forgetEndings();
    this.matches.forEach((match, index) => {
      if (firstSeed === undefined) match.startNext(options);
      else match.startSeeded(seedAfter(firstSeed, index), options);
    });
    for (const group of this.groups) {
      if (opponent !== null) playOpponent(opponent, group.matches);
      for (const match of group.matches) this.redealIfOver(match, options);
      group.games[0].writeAll(group.games, this.current, group.first);
    }
    this.ready = true;
    return firstSeed;
  }

  step(actions: ArrayLike<number>): void {
    this.requireReady();
    this.checkActions(actions);
    this.ready = false;
    if (this.autoreset === Autoreset.NextStep) this.restartEnded();
    this.forgetEndings();
    for (let index = 0; index < this.groups.length; index++) this.stepGroup(this.groups[index], actions);
    this.ready = true;
  }

  hasEnded(index: number): boolean {
    return (this.terminated[index] | this.truncated[index]) !== 0;
  }

  private checkActions(actions: ArrayLike<number>): void {
    const { legal } = this;
    if (actions?.length !== legal.length) {
      throw new UsageError(`step needs ${legal.length} actions, not ${quote(actions?.length ?? actions)}.`);
    }
    for (let index = 0; index < legal.length; index++) {
      if (!legal[index].has(actions[index])) this.refuseUnlessForgiven(index, actions[index]);
    }
  }

  private refuseUnlessForgiven(index: number, action: number): void {
    const { game } = this.matches[index];
    if (this.forgiving && game.isAction(action)) return;
    if (this.autoreset === Autoreset.NextStep && this.hasEnded(index)) return;
    throw new UsageError((this.autoreset === Autoreset.Never ? '' : `Env ${index}: `) + game.refusal(action));
  }

  private stepGroup(group: Group<View, ResetOptions>, actions: ArrayLike<number>): void {
    const { first, matches, games } = group;
    const { opponent } = this.settings;
    if (this.preloads) preload(games);
    if (this.forgiving || this.autoreset === Autoreset.NextStep) this.applyOrForfeit(group, actions);
    else games[0].applyAll(games, actions, first);
    if (opponent !== null) playOpponent(opponent, matches);

    const earlierEndings = this.endingCount;
    this.settle(group);
    if (this.endingCount > earlierEndings && this.autoreset !== Autoreset.NextStep) {
      if (this.autoreset === Autoreset.Never) return;
      if (opponent !== null) playOpponent(opponent, matches);
      for (let ending = earlierEndings; ending < this.endingCount; ending++) {
        this.redealIfOver(this.matches[this.endings[ending]]);
      }
    }
    games[0].writeAll(games, this.current, first);
  }

  private applyOrForfeit(
    { first, matches, games }: Group<View, ResetOptions>,
    actions: ArrayLike<number>,
  ): void {
    for (let member = 0; member < games.length; member++) {
      if (matches[member].steps === SITTING_OUT) continue;
      const isLegal = games[member].legal.has(actions[first + member]);
      this.forfeited[first + member] = +!isLegal;
      if (isLegal) games[member].applyLegal(actions[first + member]);
      else games[member].forfeit();
    }
  }

  private settle({ first, matches }: Group<View, ResetOptions>): void {
    const { legal, settings } = this;
    for (let member = 0; member < matches.length; member++) {
      const match = matches[member];
      const index = first + member;
      if (++match.steps >= settings.maxSteps || legal[index].size === 0) this.endEpisode(match, index);
    }
  }

  /** Most steps end few episodes, so wiping only their rows is cheapest. */
  private forgetEndings(): void {
    while (this.endingCount > 0) {
      const index = this.endings[--this.endingCount];
      this.rewards[index] = this.terminated[index] = this.truncated[index] = this.forfeited[index] = 0;
    }
  }

  private endEpisode(match: SubEnv<View, ResetOptions>, index: number): void {
    const { game } = match;
    const { over } = game;
    const actor = this.current.players[index] as Player;
    this.endings[this.endingCount++] = index;
    this.rewards[index] = game.reward(actor);
    this.terminated[index] = +over;
    this.truncated[index] = +!over;
    game.writeRow(over ? actor : game.player, this.final, index);
    if (this.record !== null) this.record(index);
    if (this.autoreset === Autoreset.SameStep) match.startNext();
  }

  private restartEnded(): void {
    const { opponent } = this.settings;
    for (let ending = 0; ending < this.endingCount; ending++) {
      const match = this.matches[this.endings[ending]];
      match.startNext();
      if (opponent !== null) playOpponent(opponent, [match]);
      this.redealIfOver(match);
      match.steps = SITTING_OUT;
    }
  }

  /** A game that ends before the learner's first decision cannot be an episode. */
  private redealIfOver(match: SubEnv<View, ResetOptions>, options?: ResetOptions): void {
    const { opponent } = this.settings;
    for (let attempt = 0; match.game.over; attempt++) {
      if (attempt === MAX_REDEALS) throw new UsageError('These games all end before the learner can move.');
      match.startNext(options);
      if (opponent !== null) playOpponent(opponent, [match]);
    }
  }
}

/** `seed + offset`, wrapping where integers stop being exact. */
function seedAfter(seed: number, offset: number): number {
  const room = Number.MAX_SAFE_INTEGER - seed;
  return offset <= room ? seed + offset : offset - room - 1;
}
