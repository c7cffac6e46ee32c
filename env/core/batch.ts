import type { ActionSet } from './action-set.js';
import { quote, requireKnownKeys, UsageError } from './checks.js';
import {
  type EnvOptions,
  type EnvSettings,
  type OpponentOption,
  type ResetArguments,
  resolveEnvOptions,
  resolveOpponents,
  type TrainingEnvOptions,
} from './env-options.js';
import { type DrawnOpponent, EnvBatch } from './env-batch.js';
import { type BatchMemory, ownMemory } from './observation-batch.js';
import type { Game } from './game.js';
import type { Player } from './header.js';
import { recordEpisodes, SubEnv } from './sub-env.js';
import { playMatches } from './match.js';
import { needsPreload, preload } from './preload.js';
import { nextCounter, scaleBelow, scramble, seedToInteger } from './random.js';

// Games are stepped a group at a time, so that each pass finds the last one's data in the cache.
// An opponent that acts in bulk gains more from a full group.
const GROUP_BYTES = 2 ** 16;
const LARGEST_GROUP = 256;
const MAX_REDEALS = 100;
/** The step count of an env that has just restarted, and takes no action in this step. */
const SITTING_OUT = -1;

export const MAX_ENVS = 2 ** 20;

/** When a finished game gives way to the next. With `NextStep`, that step ignores the row's action. */
export const enum Autoreset {
  Never,
  SameStep,
  NextStep,
}

/** What a group has yet to do before the learner can act again. */
const enum Stage {
  /** The opponents answer the learner's actions. */
  Replies,
  /** The opponents make the first moves of new games. */
  Openings,
  Done,
}

interface Group<View, ResetOptions extends object> {
  /** The row of its first game. */
  readonly first: number;
  readonly envs: readonly SubEnv<View, ResetOptions>[];
  readonly games: readonly Game<View, ResetOptions>[];
  stage: Stage;
  /** How many times in a row its opponents have had new games to open. */
  openings: number;
}

/** Steps a batch of environments on one thread. `Env`, `VectorEnv` and the Python bridge are thin layers over it. */
export class Batch<View, ResetOptions extends object> extends EnvBatch<View, ResetOptions> {
  readonly settings: EnvSettings<View>;
  readonly envs: readonly SubEnv<View, ResetOptions>[];
  readonly games: readonly Game<View, ResetOptions>[];
  /** Each game's legal actions, for the loops that need nothing else of it. */
  readonly legal: readonly ActionSet[];
  private groups: readonly Group<View, ResetOptions>[];
  /** The rows whose episodes the last step ended. */
  private readonly endings: Int32Array;
  private endingCount = 0;
  private readonly forgiving: boolean;
  private readonly preloads: boolean;
  /** Whether the envs make any moves themselves. */
  private hasAgents: boolean;
  private readonly record: ((index: number) => void) | undefined;
  private readonly firstRow: number;

  constructor(
    game: Game<View, ResetOptions>,
    options: EnvOptions<View>,
    count: number,
    private readonly autoreset: Autoreset,
    training?: TrainingEnvOptions<View>,
    memory: BatchMemory = ownMemory(count),
  ) {
    super(game, count, options.observation ?? 'default', memory);
    this.firstRow = memory.first;
    this.settings = resolveEnvOptions(game.ruleset, options, training);
    this.hasAgents = this.hasOpponent || training?.skipForcedMoves === true;
    this.forgiving = this.settings.illegalAction === 'lose';
    this.preloads = needsPreload(game, count);
    this.envs = Array.from({ length: count }, () => new SubEnv(game.clone(), this.settings));
    this.record = recordEpisodes(this.envs, options, memory.first);
    this.games = this.envs.map((env) => env.game);
    this.legal = this.envs.map(({ game }) => game.legal);
    this.envs.forEach((env, index) => (env.game.onReplaced = () => this.continueFromGame(index)));
    this.groups = this.makeGroups();
    this.endings = new Int32Array(count);
  }

  setOpponent(opponent: OpponentOption<View>): void {
    const { settings } = this;
    settings.opponents = resolveOpponents(this.envs[0].game.ruleset, opponent);
    settings.drawsOpponent = settings.opponents.length > 1;
    this.hasAgents ||= this.hasOpponent;
    if (this.groups.every(({ stage }) => stage === Stage.Done)) this.groups = this.makeGroups();
  }

  reset(resetArguments: ResetArguments<ResetOptions>): number | undefined {
    const seed = this.beginReset(resetArguments);
    this.finish();
    return seed;
  }

  resetEach(starts: readonly (ResetArguments<ResetOptions> | undefined)[]): void {
    if (this.envs.some((_, index) => starts[index] === undefined)) this.requireReady();
    const seeds = starts.map((start) => start && checkReset(this.games[0], start));
    const kept = this.endings.subarray(0, this.endingCount).filter((index) => starts[index] === undefined);
    this.restart((env, index) => {
      if (starts[index] === undefined) return;
      this.clearEnding(index);
      if (seeds[index] === undefined) env.startNext(starts[index].options);
      else env.startSeeded(seeds[index], starts[index].options);
    });
    this.endings.set(kept);
    this.endingCount = kept.length;
    this.finish();
  }

  step(actions: ArrayLike<number>): void {
    this.checkActions(actions);
    this.stepChecked(actions);
  }

  /** The first half of `step`, which changes nothing. */
  checkActions(actions: ArrayLike<number>): void {
    const { legal } = this;
    this.requireReady();
    requireActionCount(actions, legal.length);
    for (let index = 0; index < legal.length; index++) {
      if (!legal[index].has(actions[index])) this.refuseUnlessForgiven(index, actions[index]);
    }
  }

  stepChecked(actions: ArrayLike<number>): void {
    this.prepareStep();
    for (let index = 0; index < this.groups.length; index++) {
      this.apply(this.groups[index], actions);
      this.advance(this.groups[index]);
    }
    this.showEndings();
    this.ready = true;
  }

  // The next three stop before the opponents move, and `finish` does the rest.

  beginReset(resetArguments: ResetArguments<ResetOptions>): number | undefined {
    const seed = checkReset(this.games[0], resetArguments);
    this.clearEndings();
    this.restart((env, index) => {
      if (seed === undefined) env.startNext(resetArguments.options);
      else env.startSeeded(seedAfter(seed, index), resetArguments.options);
    });
    return seed;
  }

  beginRestore(saved: readonly Uint8Array[]): void {
    this.clearEndings();
    this.restart((env, index) => env.restore(saved[index]));
  }

  /** After `beginRestore`, for an env that was saved at the end of an episode, with `observer`'s last observation. */
  restoreEnding(index: number, observer: Player): void {
    this.current.players[index] = observer;
    this.endEpisode(this.envs[index], index);
  }

  beginStep(actions: ArrayLike<number>): void {
    this.checkActions(actions);
    this.prepareStep();
    for (const group of this.groups) this.apply(group, actions);
  }

  /** Returns false if `shouldPause` stopped it. A later call continues from there. */
  finish(shouldPause?: () => boolean): boolean {
    this.ready = this.groups.every((group) => group.stage === Stage.Done || this.advance(group, shouldPause));
    if (this.ready) this.showEndings();
    return this.ready;
  }

  sampleActions(stream: Int32Array, actions: Int32Array): void {
    const { legal } = this;
    let counter = stream[0];
    const key = stream[1];
    for (let index = 0; index < legal.length; index++) {
      const choices = legal[index];
      counter = nextCounter(counter);
      actions[index] = choices.nth(scaleBelow(scramble(counter, key), choices.size));
    }
    stream[0] = counter;
  }

  opponentAt(index: number): DrawnOpponent<View> {
    const {
      opponent: { agent, share },
      opponentIndex,
    } = this.envs[index];
    return { index: opponentIndex, share, isSelf: agent === null, agent };
  }

  saveEnvs(): Uint8Array[] {
    return this.envs.map((env) => env.save());
  }

  restoreEnvs(saved: readonly Uint8Array[], observers: readonly (Player | undefined)[] = []): void {
    this.beginRestore(saved);
    observers.forEach((observer, index) => observer === undefined || this.restoreEnding(index, observer));
    this.finish();
  }

  private get hasOpponent(): boolean {
    return this.settings.opponents.some(({ agent }) => agent !== null);
  }

  private makeGroups(): Group<View, ResetOptions>[] {
    const fitting = Math.min(LARGEST_GROUP, Math.ceil(GROUP_BYTES / this.observationLayout.length));
    const actsInBulk = this.settings.opponents.some(({ agent }) => agent?.actBatch !== undefined);
    const asked = this.settings.opponents.reduce(
      (most, { agent }) => Math.max(most, agent?.batchSize ?? 0),
      0,
    );
    const size = Math.min(this.envs.length, Math.floor(asked) || (actsInBulk ? LARGEST_GROUP : fitting));
    return Array.from({ length: Math.ceil(this.envs.length / size) }, (_, group) => {
      const envs = this.envs.slice(group * size, (group + 1) * size);
      return {
        first: group * size,
        envs,
        games: envs.map(({ game }) => game),
        stage: Stage.Done,
        openings: 0,
      };
    });
  }

  /** The user has replaced a game's state. A new episode starts there, with the learner in the seat to move. */
  private continueFromGame(index: number): void {
    const env = this.envs[index];
    const { game } = env;
    // A finished game cannot be an episode, so only a reset can follow it.
    this.ready &&= !game.over;
    if (!this.ready) return;
    const ending = this.endings.subarray(0, this.endingCount).indexOf(index);
    if (ending >= 0) this.endings[ending] = this.endings[--this.endingCount];
    this.clearEnding(index);
    env.seatLearner(game.player);
    env.steps = 0;
    game.writeRow(game.player, this.current, index);
  }

  private restart(start: (env: SubEnv<View, ResetOptions>, index: number) => void): void {
    this.ready = false;
    this.envs.forEach(start);
    for (const group of this.groups) Object.assign(group, { stage: Stage.Openings, openings: 0 });
  }

  private prepareStep(): void {
    this.ready = false;
    for (let ending = 0; this.autoreset === Autoreset.NextStep && ending < this.endingCount; ending++) {
      const env = this.envs[this.endings[ending]];
      env.startNext();
      env.steps = SITTING_OUT;
    }
    this.clearEndings();
  }

  private refuseUnlessForgiven(index: number, action: number): void {
    const { game } = this.envs[index];
    if (this.forgiving && game.isAction(action)) return;
    if (this.autoreset === Autoreset.NextStep && this.hasEnded(index)) return;
    const which = this.autoreset === Autoreset.Never ? '' : `Env ${this.firstRow + index}: `;
    throw new UsageError(which + game.refusal(action));
  }

  private apply(group: Group<View, ResetOptions>, actions: ArrayLike<number>): void {
    const { first, games } = group;
    if (this.preloads) preload(games);
    if (this.forgiving || this.autoreset === Autoreset.NextStep) this.applyOrForfeit(group, actions);
    else games[0].applyAll(games, actions, first);
    group.stage = Stage.Replies;
  }

  /** Brings each game of the group to the learner's next decision, and writes the observations. */
  private advance(group: Group<View, ResetOptions>, shouldPause?: () => boolean): boolean {
    const { first, envs, games } = group;
    while (group.stage !== Stage.Done) {
      if (this.hasAgents && !playMatches(envs, shouldPause)) return false;
      const hasOpenings = group.stage === Stage.Replies ? this.countSteps(group) : this.redealUnplayed(group);
      group.stage = hasOpenings ? Stage.Openings : Stage.Done;
      group.openings = hasOpenings ? group.openings + 1 : 0;
      if (group.openings > MAX_REDEALS)
        throw new UsageError('These games all end before the learner can move.');
    }
    games[0].writeAll(games, this.current, first);
    return true;
  }

  private applyOrForfeit(
    { first, envs, games }: Group<View, ResetOptions>,
    actions: ArrayLike<number>,
  ): void {
    for (let member = 0; member < games.length; member++) {
      if (envs[member].steps === SITTING_OUT) continue;
      const isLegal = games[member].legal.has(actions[first + member]);
      this.forfeited[first + member] = +!isLegal;
      if (isLegal) games[member].applyLegal(actions[first + member]);
      else games[member].forfeit();
    }
  }

  /** Ends the episodes that this step finished. Returns whether a new game is not yet ready for the learner. */
  private countSteps({ first, envs }: Group<View, ResetOptions>): boolean {
    const { maxSteps } = this.settings;
    let hasOpenings = false;
    for (let member = 0; member < envs.length; member++) {
      const env = envs[member];
      if (++env.steps < maxSteps && env.legal.size !== 0) continue;
      if (env.steps > 0) this.endEpisode(env, first + member);
      if (env.steps === 0 && (this.hasAgents || env.game.over)) hasOpenings = true;
    }
    return hasOpenings;
  }

  /** A game that ends before the learner's first decision cannot be an episode. Returns whether any did. */
  private redealUnplayed({ first, envs }: Group<View, ResetOptions>): boolean {
    let hasRedealt = false;
    for (let member = 0; member < envs.length; member++) {
      if (this.legal[first + member].size !== 0) continue;
      if (this.autoreset !== Autoreset.SameStep && this.hasEnded(first + member)) continue;
      envs[member].redeal();
      hasRedealt = true;
    }
    return hasRedealt;
  }

  private endEpisode(env: SubEnv<View, ResetOptions>, index: number): void {
    const { game } = env;
    const { over } = game;
    const actor = this.current.players[index] as Player;
    this.endings[this.endingCount++] = index;
    this.rewards[index] = game.reward(actor);
    this.terminated[index] = +over;
    this.truncated[index] = +!over;
    const observer = over ? actor : game.player;
    if (this.autoreset === Autoreset.SameStep) game.writeRow(observer, this.final, index);
    else this.final.players[index] = observer;
    this.record?.(index);
    this.settings.onEpisodeEnd?.(index);
    if (this.autoreset === Autoreset.SameStep) env.startNext();
  }

  /** A game that has not given way to the next is shown as its episode's last observer sees it, not its mover. */
  private showEndings(): void {
    const { current, final, games } = this;
    for (let ending = 0; this.autoreset !== Autoreset.SameStep && ending < this.endingCount; ending++) {
      const index = this.endings[ending];
      const observer = final.players[index] as Player;
      if (observer !== current.players[index]) games[index].writeRow(observer, current, index);
    }
  }

  /** Most steps end few episodes, so clearing only their rows is cheapest. */
  private clearEndings(): void {
    while (this.endingCount > 0) this.clearEnding(this.endings[--this.endingCount]);
  }

  private clearEnding(index: number): void {
    this.rewards[index] = this.terminated[index] = this.truncated[index] = this.forfeited[index] = 0;
  }
}

/** Returns the seed as an integer, if there is one. */
export function checkReset<ResetOptions extends object>(
  game: Game<unknown, ResetOptions>,
  resetArguments: ResetArguments<ResetOptions>,
): number | undefined {
  requireKnownKeys('argument of reset', resetArguments, ['seed', 'options']);
  const { seed, options } = resetArguments;
  const integer = seed === undefined ? undefined : seedToInteger(seed);
  if (options !== undefined) game.checkResetOptions(options);
  return integer;
}

export function requireActionCount(actions: ArrayLike<number>, count: number): void {
  if (actions?.length !== count)
    throw new UsageError(`step needs ${count} actions, not ${quote(actions?.length ?? actions)}.`);
}

/** `seed + offset`, wrapping where integers stop being exact. */
export function seedAfter(seed: number, offset: number): number {
  const room = Number.MAX_SAFE_INTEGER - seed;
  return offset <= room ? seed + offset : offset - room - 1;
}
