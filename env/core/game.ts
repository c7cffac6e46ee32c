import { type ActionSet, createActionSet } from './action-set.js';
import type { Agent } from './agent.js';
import { quote, requireInteger, requireKnownKeys, requireOneOf, UsageError } from './checks.js';
import { type ActionRows, flatEncoding, writeFlat } from './lookahead.js';
import type { ObservationBatch } from './observation-batch.js';
import { enemyOf, Header, Outcome, type Player, PLAYERS, winFor } from './header.js';
import { type Encoding, OBSERVATION_KINDS, type ObservationField, type ObservationKind } from './layout.js';
import { LastResults } from './json-data.js';
import {
  baseOf,
  type Position,
  type PreparedPosition,
  preparePosition,
  preparePositions,
  type SetUp,
  type StateFormat,
} from './position.js';
import {
  highWord,
  lowWord,
  nextBits,
  Purpose,
  scaleBelow,
  type Seed,
  seedStream,
  seedToInteger,
  STREAM_SIZE,
} from './random.js';
import type { CapturedEvents } from './recording/replay.js';
import { Seat } from './seat.js';
import { ObservationBuffer } from './observation-buffer.js';
import { makeSnapshot, parseSnapshot } from './snapshot.js';

/** What a game and all its clones share: everything that the options decide. */
export interface Ruleset<View = unknown> {
  /** The name in `createGame` and on the command line. */
  readonly name: string;
  /** The environment's id, whose version changes with the rules or the encoding. */
  readonly id: string;
  /** The options with defaults filled in. `createGame(name, options)` makes the same game. */
  readonly options: object;
  /** Equal only for rulesets that read a state the same way. */
  readonly fingerprint: number;
  readonly encoding: Encoding;
  /** That of the full observation, in a game that has one. */
  fullEncoding?(): Encoding;
  readonly bots: Readonly<Record<string, Agent<View>>>;
  readonly defaultOpponent: string;
  readonly defaultSeat: Player | 'random';
  /** The PPO settings that suit this game better than the general defaults. */
  readonly trainingDefaults?: Readonly<Record<string, number>>;
  /** The same for a `sorted` network that plays only itself. */
  readonly selfPlayDefaults?: Readonly<Record<string, number>>;
  /** The network that ships with the package for these options, if one does. */
  readonly pretrained?: Pretrained;
  /** What tree search may use beyond the rules. Without it, search tries every action and plays out at random. */
  searchHeuristics?(game: Game): SearchHeuristics;
  /** Checks the game's own fields of a written position. `label` starts a refusal, and `trial` may be overwritten. */
  readPosition?(position: Position, label: string, trial: Game): SetUp;
  /** What a saved position depends on, if that is less than all of `options`. */
  stateFormat?(): StateFormat;
  /** Those of the `position` option, and the same rules without them. `Game.withPositions` sets both. */
  readonly positions?: readonly PreparedPosition[];
  readonly base?: Ruleset<View>;
}

export interface Pretrained {
  /** Its folder under agents/pretrained. */
  readonly folder: string;
  /** The folder of the first release's network, if that is kept as a fixed opponent. */
  readonly v1Folder?: string;
  readonly levels: Readonly<Record<'easy' | 'normal' | 'hard', LevelSettings>>;
}

/** Who plays at a difficulty level. By default it is the network, at its own temperature and without search. */
export interface LevelSettings {
  readonly temperature?: number;
  readonly search?: boolean;
  /** At the easy level, it plays in place of the network. */
  readonly bot?: Agent;
}

/** Each method reads the current state of the one game that the heuristics were made for. */
export interface SearchHeuristics {
  /** Plays both sides of a playout when there is no network. */
  readonly bot: Agent;
  /** Where `list` writes. */
  readonly actions: Int32Array;
  /** Lists the legal actions in ascending order, and returns how many. Of equivalent actions it may keep only the last. */
  list(): number;
  /** False for a decision, such as the mulligan, whose effects come too late for a playout to see. */
  repaysSearch(): boolean;
  /** Whether the mover of `game`, which may be any of these rules, chooses among things that its observation omits. */
  hasUnobservedChoice?(game: Game): boolean;
  /** The position's value for the mover, from -1 to 1. Without this or a network, playouts run to the end. */
  readonly estimate?: () => number;
  /** The damage that the mover has yet to deal, in a game that is won by damage. */
  readonly damageToWin?: () => number;
  /** A small whole number, lower where a win within this turn looks nearer. It only orders a search. */
  readonly distanceToWin?: () => number;
  /** Takes back whatever the enemy may have prepared in secret against this turn. */
  readonly disarmEnemy?: () => void;
}

// Observations are written here and copied, since making three views of a new array is far slower.
let scratch = new ObservationBuffer(0);

/** For each ruleset, a game that no caller ever holds. */
const scratchGames = new WeakMap<Ruleset, Game>();
const resetPositions = new LastResults<PreparedPosition>();
const setCells = Int32Array.prototype.set;

const onlyDefault = ({ id }: Ruleset): UsageError =>
  new UsageError(`${id} has only the default observation. Leave out observation.`);

export const requirePlayer = (player: unknown): Player => requireOneOf('player', player, PLAYERS);

/**
 * A two-player, zero-sum game with hidden information, whose whole state is one typed array.
 * A game supplies the abstract methods. Environments, training and evaluation need nothing more.
 */
export abstract class Game<View = unknown, ResetOptions extends object = object> {
  /** The mover's legal actions, always current. */
  readonly legal: ActionSet;
  /** An env sets this, to hear when its user has called `reset` or `restore` on the game. */
  onReplaced: (() => void) | undefined = undefined;
  private seats: readonly Seat<View>[] | undefined = undefined;
  /** By seat, then by owner. They are no part of the state, and go whenever that is replaced. */
  private memories: readonly WeakMap<object, unknown>[] | undefined = undefined;
  private playoutStream: Int32Array | null = null;

  /** A subclass's constructor leaves the cells blank: `createGame` resets, and `clone` copies. */
  constructor(
    readonly ruleset: Ruleset<View>,
    readonly cells: Int32Array,
    legal?: ActionSet,
  ) {
    this.legal = legal ?? createActionSet(this.actionCount);
  }

  /** A game with blank cells. The ruleset is this game's, or differs from it only in its positions. */
  protected abstract blank(ruleset: Ruleset<View>): this;

  /**
   * Starts a game, given a seeded header and whatever the last game left in the other cells.
   * `swapSides` gives seat 1 what the options give seat 0, such as a deck.
   */
  protected abstract deal(swapSides: boolean, options: ResetOptions | undefined): void;

  /** Carries out a legal action, and updates the header's mover and outcome. */
  protected abstract perform(action: number): void;

  /** `legal` is a `RunSet`, unless the constructor was given another kind. */
  protected abstract listActions(legal: ActionSet): void;

  /** Redraws, from the chance stream, all that `player` does not know, leaving no trace of the truth. */
  protected abstract determinize(player: Player): void;

  /** Writes `player`'s observation over zeroed bytes, from `at`: a multiple of its size. */
  abstract writeObservation(player: Player, out: ObservationBuffer, at: number): void;

  /** The same for the full observation. A game with a `fullEncoding` overrides it. */
  writeFullObservation(_player: Player, _out: ObservationBuffer, _at: number): void {
    throw onlyDefault(this.ruleset);
  }

  /**
   * Writes the mover's observation as `encoding.lookahead` has it, and from row `first` on, the legal actions that
   * differ in what they do. Returns how many. A game with that encoding overrides it.
   */
  writeLookahead(_out: ObservationBuffer, _at: number, _rows: ActionRows, _first: number): number {
    throw onlyDefault(this.ruleset);
  }

  /** It must hold nothing that a later move changes. */
  protected abstract viewOf(player: Player): View;

  protected abstract renderView(view: View): string;

  protected abstract describeAction(action: number): string;

  /** Why the action is illegal, from what the mover knows. */
  protected abstract explainRefusal(action: number): string;

  // Batches call the next three. Code that serves every kind of game costs V8 some nanoseconds a step,
  // so a game that is quick enough to notice may override them. The `All` ones run on the first game.

  /** `applyLegal` for each game, with the actions from `first` on. */
  applyAll(games: readonly Game[], actions: ArrayLike<number>, first: number): void {
    for (let index = 0; index < games.length; index++) games[index].applyLegal(actions[first + index]);
  }

  /** Replaces one row. */
  writeRow(player: Player, batch: ObservationBatch, row: number): void {
    batch.clear(row, row + 1);
    batch.write(row, this, player);
  }

  /** Writes what each game's mover sees, in the rows from `first` on. */
  writeAll(games: readonly Game[], batch: ObservationBatch, first: number): void {
    batch.clear(first, first + games.length);
    for (let index = 0; index < games.length; index++)
      batch.write(first + index, games[index], games[index].player);
  }

  /** For replays: runs `change`, which is a deal or one move, and tells what happened in the game's own events. */
  captureEvents(change: () => void): CapturedEvents {
    change();
    return { events: [] };
  }

  /** For replays: a function that gives both seats' views. They may share parts with each other and its earlier ones. */
  viewer(): () => readonly [View, View] {
    return () => [this.viewOf(0), this.viewOf(1)];
  }

  /** For replays: plain data that explains those of `words` that are the game's own, such as card ids. */
  glossary(_words: ReadonlySet<string>): object {
    return {};
  }

  /** Throws unless `reset` can honour these options. A game with more of them passes their names. */
  checkResetOptions(options: ResetOptions, ownNames: readonly string[] = []): void {
    requireKnownKeys('reset option', options, [...ownNames, 'position']);
    this.positionFor(0, 0, options);
  }

  /** Runs as a game starts from a saved state. A game with random streams of its own seeds them again here. */
  continueFromSavedState(): void {}

  /** A blank game of the same rules, whose every reset starts from one of these positions. */
  withPositions(given: unknown): this {
    const base = baseOf(this.ruleset);
    const positions = preparePositions(this, given);
    const options = Object.freeze({ ...base.options, position: positions.map(({ position }) => position) });
    return this.blank({ ...base, options, positions, base });
  }

  /** The position that `start` begins from with these arguments, if it does not deal a new game. */
  positionFor(seedLow: number, seedHigh: number, options?: ResetOptions): PreparedPosition | undefined {
    const given = (options as { position?: unknown } | undefined)?.position;
    if (given !== undefined) return this.prepareResetPosition(given);
    const { positions } = this.ruleset;
    return positions && positions[(seedHigh * 2 ** 32 + (seedLow >>> 0)) % positions.length];
  }

  get player(): Player {
    return this.cells[Header.Mover] as Player;
  }

  get over(): boolean {
    return this.cells[Header.Outcome] !== Outcome.Undecided;
  }

  get winner(): Player | null {
    const outcome = this.cells[Header.Outcome];
    return outcome === Outcome.FirstWins ? 0 : outcome === Outcome.SecondWins ? 1 : null;
  }

  get actionCount(): number {
    return this.ruleset.encoding.actions.length;
  }

  get observationSize(): number {
    return this.ruleset.encoding.observation.length;
  }

  get observationLayout(): readonly ObservationField[] {
    return Object.freeze(this.ruleset.encoding.observation);
  }

  encodingOf(kind: ObservationKind): Encoding {
    const { ruleset } = this;
    if (kind === 'default') return ruleset.encoding;
    requireOneOf('observation', kind, OBSERVATION_KINDS);
    const { lookahead } = ruleset.encoding;
    const encoding = kind === 'full' ? ruleset.fullEncoding?.() : lookahead && flatEncoding(lookahead);
    if (encoding === undefined) throw onlyDefault(ruleset);
    return encoding;
  }

  /** +1 for a win, -1 for a loss, and 0 for a draw or while the game goes on. */
  reward(player: Player): number {
    const outcome = this.cells[Header.Outcome];
    return +(outcome === winFor(player)) - +(outcome === winFor(enemyOf(player)));
  }

  reset(seed: Seed, options?: ResetOptions): void {
    const integer = seedToInteger(seed);
    if (options !== undefined) this.checkResetOptions(options);
    this.start(lowWord(integer), highWord(integer), false, options);
    this.onReplaced?.();
  }

  /** `reset` without checks or allocation. */
  start(seedLow: number, seedHigh: number, swapSides: boolean, options?: ResetOptions): void {
    const position = this.positionFor(seedLow, seedHigh, options);
    this.cells[Header.Mover] = 0;
    this.cells[Header.Outcome] = Outcome.Undecided;
    this.seedStreams(seedLow, seedHigh);
    if (position === undefined) this.deal(swapSides, options);
    else position.setUp(this, options);
    this.adoptState();
  }

  legalActions(): number[] {
    const actions: number[] = [];
    this.legal.writeList(actions, 0);
    return actions;
  }

  apply(action: number): void {
    if (!this.legal.has(action)) throw new UsageError(this.refusal(action));
    this.applyLegal(action);
  }

  /** `apply` for an action known to be legal. */
  applyLegal(action: number): void {
    this.perform(action);
    this.updateLegalActions();
  }

  /** The message with which `apply` refuses an illegal action. */
  refusal(action: number): string {
    if (this.over) return 'The game is over. Reset it to play again.';
    if (!this.isAction(action)) {
      return `An action is a whole number from 0 to ${this.actionCount - 1}, not ${quote(action)}.`;
    }
    return `Action ${action} (${this.describeAction(action)}) is illegal: ${this.explainRefusal(action)}`;
  }

  /** Whether this is an action at all, legal or not. */
  isAction(action: number): boolean {
    return Number.isInteger(action) && action >= 0 && action < this.actionCount;
  }

  /** Ends the game as a loss for the mover. */
  forfeit(): void {
    if (!this.over) this.cells[Header.Outcome] = winFor(enemyOf(this.player));
    this.updateLegalActions();
  }

  describe(action: number): string {
    return this.describeAction(requireInteger('action', action, 0, this.actionCount - 1));
  }

  observation(player: Player, kind: ObservationKind = 'default'): Uint8Array {
    const size = this.encodingOf(kind).observation.length;
    if (scratch.bytes.length < size) scratch = new ObservationBuffer(size);
    scratch.bytes.fill(0, 0, size);
    this.writeObservationOf(kind, requirePlayer(player), scratch, 0);
    return scratch.bytes.slice(0, size);
  }

  /** `writeObservation` for any kind. Only the mover's lookahead has more than the default observation. */
  writeObservationOf(kind: ObservationKind, player: Player, out: ObservationBuffer, at: number): void {
    if (kind === 'full') this.writeFullObservation(player, out, at);
    else if (kind === 'lookahead' && player === this.player && !this.over) writeFlat(this, out, at);
    else this.writeObservation(player, out, at);
  }

  /** Plain data: what `player` knows, and no more. */
  view(player: Player): View {
    return this.viewOf(requirePlayer(player));
  }

  render(player: Player): string {
    return this.renderView(this.view(player));
  }

  seat(): Seat<View> {
    return this.seatOf(this.player);
  }

  seatOf(player: Player): Seat<View> {
    this.seats ??= [new Seat(this, 0), new Seat(this, 1)];
    return this.seats[player];
  }

  /** For `Seat.memory`. */
  memoriesOf(player: Player): WeakMap<object, unknown> {
    return (this.memories ??= [new WeakMap(), new WeakMap()])[player];
  }

  /** Whether an agent has used `Seat.memory` in this game. */
  get hasMemory(): boolean {
    return this.memories !== undefined;
  }

  clone(): this {
    const copy = this.blank(this.ruleset);
    copy.copyFrom(this);
    return copy;
  }

  /** Takes on the state of a game of the same ruleset, without allocating. */
  copyFrom(source: Game<View>): void {
    this.cells.set(source.cells);
    this.adoptState();
  }

  save(): Uint8Array {
    return makeSnapshot(this.cells, this.ruleset.fingerprint);
  }

  restore(bytes: Uint8Array): void {
    this.readSnapshot(bytes);
    this.adoptState();
    this.onReplaced?.();
  }

  /** Sets the cells from what `save` gave, or throws and leaves them alone. */
  protected readSnapshot(bytes: Uint8Array): void {
    this.cells.set(parseSnapshot(bytes, this.cells.length, this.ruleset.fingerprint));
  }

  /** A game that is the same to `player`, with all else redrawn. It overwrites `reuse`, if that fits. */
  resample(player: Player, seed: Seed, reuse?: Game<View>): this {
    const integer = seedToInteger(seed);
    requirePlayer(player);
    // Positions hold hidden cards, so a sample's rules have none.
    const ruleset = baseOf(this.ruleset);
    const fits = reuse?.ruleset === ruleset;
    // `reuse` comes from an agent, so the truth never enters it, and it is handed nothing that held the truth.
    const sample = fits ? this.scratchGame() : this.blank(ruleset);
    sample.cells.set(this.cells);
    sample.seedStreams(lowWord(integer), highWord(integer));
    sample.determinize(player);
    if (fits) setCells.call(reuse.cells, sample.cells);
    const result = fits ? (reuse as this) : sample;
    result.adoptState();
    return result;
  }

  /** Plays this game to its end with uniformly random actions, and returns how many it took. */
  playout(seed: Seed): number {
    const integer = seedToInteger(seed);
    const playoutStream = (this.playoutStream ??= new Int32Array(STREAM_SIZE));
    seedStream(playoutStream, 0, lowWord(integer), highWord(integer), Purpose.Playout);
    const { legal } = this;
    let actions = 0;
    for (let bits = nextBits(playoutStream, 0); legal.size !== 0; actions++) {
      const action = legal.nth(scaleBelow(bits, legal.size));
      // Drawn a move early, they are ready by the time that they are needed.
      bits = nextBits(playoutStream, 0);
      this.applyLegal(action);
    }
    return actions;
  }

  /** Brings `legal` up to date after a change to the cells. */
  updateLegalActions(): void {
    this.legal.clear();
    if (!this.over) this.listActions(this.legal);
  }

  /** Follows a change of the cells to those of another game. */
  private adoptState(): void {
    this.memories = undefined;
    this.updateLegalActions();
  }

  private prepareResetPosition(given: unknown): PreparedPosition {
    return resetPositions.get(this.ruleset, given, () => preparePosition(this, given));
  }

  private scratchGame(): this {
    let game = scratchGames.get(this.ruleset);
    if (game === undefined) scratchGames.set(this.ruleset, (game = this.blank(this.ruleset)));
    return game as this;
  }

  private seedStreams(low: number, high: number): void {
    seedStream(this.cells, Header.Chance, low, high, Purpose.Chance);
    seedStream(this.cells, Header.SeatStreams, low, high, Purpose.Seat);
    seedStream(this.cells, Header.SeatStreams + STREAM_SIZE, low, high, Purpose.Seat + 1);
  }
}
