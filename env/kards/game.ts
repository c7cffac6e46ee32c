import { Game, requirePlayer, type Ruleset } from '../core/game.js';
import type { Player } from '../core/header.js';
import type { ActionRows } from '../core/lookahead.js';
import type { ObservationBuffer } from '../core/observation-buffer.js';
import type { Position } from '../core/position.js';
import type { Seed } from '../core/random.js';
import type { CapturedEvents } from '../core/recording/replay.js';
import { makeSnapshot, parseSnapshot } from '../core/snapshot.js';
import { Global, STATE_SIZE } from './state/cells.js';
import { eventSeenBy, type KardsEvent, type KardsListener } from './state/events.js';
import { EXTENDED_STATE_SIZE } from './state/extension.js';
import { Reporter } from './state/reporter.js';
import { KardsState, TRIAL_CELLS } from './state/state.js';
import { readVersion1, VERSION_1_SIZE } from './state/version-1.js';
import { determinize } from './rules/determinize.js';
import { listActions } from './rules/legal.js';
import { LegalSet } from './rules/legal-set.js';
import { perform } from './rules/perform.js';
import { findRefusal, REFUSALS } from './rules/refusals.js';
import { fillExtension, seedDraws, setUp, type Setup } from './rules/setup.js';
import type { CardTable } from './language/compiler/table.js';
import { type KardsGlossary, makeGlossary } from './language/text/glossary.js';
import type { DeckOption } from './decks/deck-options.js';
import type { CardFeatures } from './encoding/features.js';
import { recentCounter } from './encoding/card-counts.js';
import { descriptionsOf } from './encoding/descriptions.js';
import { writeFullPart } from './encoding/full-observation.js';
import { writeObservation } from './encoding/observation.js';
import { type KardsView, playerName, viewOf } from './encoding/view.js';
import { writeLookahead } from './lookahead/writer.js';
import { describeAction } from './display/actions.js';
import { Renderer } from './display/renderer.js';

export interface KardsRuleset extends Ruleset<KardsView>, Setup {
  readonly table: CardTable;
  readonly features: CardFeatures;
  readonly playerNames?: readonly [string, string];
  /** The same rules with only the decks at these indexes, in this order. */
  withDecks(indexes: readonly number[]): KardsRuleset;
  /** How a game is dealt with the `decks` of these reset options. */
  setupFor(options: KardsResetOptions): Setup;
}

export interface KardsResetOptions {
  /** In place of the game's own `decks`, for this game alone. */
  decks?: Exclude<DeckOption, readonly string[]> | readonly DeckOption[];
  position?: Position;
}

const trialGames = new WeakMap<KardsRuleset, KardsGame>();

export class KardsGame extends Game<KardsView, KardsResetOptions> {
  declare readonly ruleset: KardsRuleset;
  declare readonly legal: LegalSet;
  readonly state: KardsState;

  constructor(ruleset: KardsRuleset, cells?: Int32Array) {
    super(
      ruleset,
      cells ?? new Int32Array(ruleset.table.isExtended ? EXTENDED_STATE_SIZE : STATE_SIZE),
      new LegalSet(),
    );
    this.state = new KardsState(this.cells, ruleset.table);
  }

  get playerNames(): readonly [string, string] {
    return this.ruleset.playerNames ?? [playerName(this.state, 0), playerName(this.state, 1)];
  }

  /**
   * Sends this game's events to `listener`, in place of any earlier one: those that `viewer` may know,
   * or with `'all'` the hidden ones too. Null stops them. Clones do not inherit it.
   */
  listen(viewer: Player | 'all', listener: KardsListener | null): void {
    this.state.report =
      listener &&
      new Reporter(this.state, (event) => {
        const seen = viewer === 'all' ? event : eventSeenBy(event, viewer);
        if (seen !== null) listener(seen);
      });
  }

  /** A game of these rules in `TRIAL_CELLS`. Null if the state is extended, or a plug-in could overwrite it in mid-action. */
  trialGame(): KardsGame | null {
    const { ruleset } = this;
    if (ruleset.table.isExtended || ruleset.table.hasPlugins) return null;
    if (!trialGames.has(ruleset)) trialGames.set(ruleset, new KardsGame(ruleset, TRIAL_CELLS));
    return trialGames.get(ruleset)!;
  }

  override playout(seed: Seed): number {
    const trial = this.state.isTrial || this.state.report !== null ? null : this.trialGame();
    if (trial === null) return super.playout(seed);
    trial.copyFrom(this);
    const actions = trial.playout(seed);
    this.cells.set(trial.cells);
    this.updateLegalActions();
    return actions;
  }

  override checkResetOptions(options: KardsResetOptions): void {
    super.checkResetOptions(options, ['decks']);
    if (options.decks !== undefined) this.ruleset.setupFor(options);
  }

  /** A sandbox has no fatigue, so a game that went on as one might never end. */
  override continueFromSavedState(): void {
    seedDraws(this.state);
    this.state.setGlobal(Global.Sandbox, +(this.ruleset.decks.length === 0));
  }

  override captureEvents(change: () => void): CapturedEvents<KardsEvent> {
    const events: KardsEvent[] = [];
    const { report } = this.state;
    this.listen('all', (event) => events.push(event));
    try {
      change();
    } finally {
      this.state.report = report;
    }
    const seenBy = (viewer: Player): KardsEvent[] =>
      events.map((event) => eventSeenBy(event, viewer)).filter((event) => event !== null);
    return { events, seen: [seenBy(0), seenBy(1)] };
  }

  override viewer(): () => readonly [KardsView, KardsView] {
    const counter = recentCounter();
    return () => {
      const [first, second] = [viewOf(this.state, 0, this, counter), viewOf(this.state, 1, this, counter)];
      if (this.state.faceDown !== 0) return [first, second];
      // Both seats see the same units, and a replay compares a shared list only once.
      second.front = first.front;
      second.own.support = first.enemy.support;
      second.enemy.support = first.own.support;
      return [first, second];
    };
  }

  /** The board shows no deck's cards. */
  override render(player: Player): string {
    return this.renderView(viewOf(this.state, requirePlayer(player), this, () => ({})));
  }

  override glossary(words: ReadonlySet<string>): KardsGlossary {
    return makeGlossary(this.ruleset.table, words);
  }

  override writeObservation(player: Player, out: ObservationBuffer, at: number): void {
    writeObservation(this.state, this.ruleset.features, player, out, at);
  }

  /** While its cards are all basic, a `BattleEngine`'s game saves the same bytes as any other. */
  override save(): Uint8Array {
    const cells = this.ruleset.table.needsExtension ? this.cells : this.cells.subarray(0, STATE_SIZE);
    return makeSnapshot(cells, this.ruleset.fingerprint);
  }

  override writeLookahead(out: ObservationBuffer, at: number, rows: ActionRows, first: number): number {
    this.writeObservation(this.player, out, at);
    return writeLookahead(this, out, at, rows, first);
  }

  override writeFullObservation(player: Player, out: ObservationBuffer, at: number): void {
    this.writeObservation(player, out, at);
    writeFullPart(this.state, descriptionsOf(this.ruleset.table), player, out, at);
  }

  protected override readSnapshot(bytes: Uint8Array): void {
    const { cells, state } = this;
    const size =
      [VERSION_1_SIZE, STATE_SIZE].find((older) => bytes?.length < (older + 3) * cells.BYTES_PER_ELEMENT) ??
      cells.length;
    const saved = parseSnapshot(bytes, size, ...this.fingerprints);
    if (size === VERSION_1_SIZE) readVersion1(state, saved);
    else cells.fill(0, size).set(saved);
    if (size <= STATE_SIZE && state.isExtended) fillExtension(state);
  }

  /** Those of the saved states that this game can restore. */
  protected get fingerprints(): readonly number[] {
    return [this.ruleset.fingerprint];
  }

  protected override blank(ruleset: KardsRuleset): this {
    return new KardsGame(ruleset) as this;
  }

  protected override deal(swapSides: boolean, options: KardsResetOptions | undefined): void {
    const { ruleset } = this;
    setUp(this.state, options?.decks === undefined ? ruleset : ruleset.setupFor(options), swapSides);
  }

  protected override perform(action: number): void {
    perform(this.state, action);
  }

  protected override listActions(legal: LegalSet): void {
    listActions(this.state, legal);
  }

  protected override determinize(player: Player): void {
    determinize(this.state, player);
  }

  protected override viewOf(player: Player): KardsView {
    return viewOf(this.state, player, this);
  }

  protected override renderView(view: KardsView): string {
    return new Renderer(this.ruleset.table, 'en').board(view);
  }

  protected override describeAction(action: number): string {
    return describeAction(this.state, this.ruleset.table, action);
  }

  protected override explainRefusal(action: number): string {
    return REFUSALS[findRefusal(this.state, action) ?? 'gameOver'];
  }
}
