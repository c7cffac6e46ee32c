import type { RunSet } from '../core/action-set.js';
import { UsageError } from '../core/checks.js';
import type { ObservationBatch } from '../core/observation-batch.js';
import { Game, type Ruleset } from '../core/game.js';
import type { GameSpec } from '../core/game-spec.js';
import type { Player } from '../core/header.js';
import { labelled } from '../core/position.js';
import { hashText } from '../core/random.js';
import type { CapturedEvents } from '../core/recording/replay.js';
import { ObservationBuffer, wordAt } from '../core/observation-buffer.js';
import { ACTION_COUNT, ACTIONS } from './actions.js';
import { createBots } from './bots.js';
import { observationLayout, typeZone, Row, writeRows } from './observation.js';
import {
  BOSS_ID,
  BOSS_OPTION_NAMES,
  type BossOptions,
  type BossResetOptions,
  type BossSettings,
  checkHands,
  resolveBossOptions,
} from './options.js';
import { determinize } from './determinize.js';
import { readBossPosition } from './position.js';
import { tellRefusal } from './refusals.js';
import { renderView } from './render.js';
import { deal, legalActions, perform } from './rules.js';
import { Cell, createState, moverOf, PLAYER, type State } from './state.js';
import { typeSymmetry } from './symmetry.js';
import { type BossMove, type BossView, makeView } from './view.js';

export interface BossRuleset extends Ruleset<BossView> {
  readonly options: BossSettings;
}

/** Scratch states, in which views and `determinize` replay the true fight. They are not on the ruleset, which agents can read. */
const scratches = new WeakMap<BossRuleset, State>();

function scratchFor(ruleset: BossRuleset): State {
  let scratch = scratches.get(ruleset);
  if (scratch === undefined) scratches.set(ruleset, (scratch = createState(ruleset.options)));
  return scratch;
}

/** In a larger batch, the cache misses of a view for each row cost more than the views save. */
const MAX_ROW_VIEWS = 2048;

function writeEach(games: readonly Game[], batch: ObservationBatch, first: number): void {
  for (let index = 0; index < games.length; index++)
    games[index].writeRow(moverOf(games[index].cells), batch, (first + index) | 0);
}

export class BossGame extends Game<BossView, BossResetOptions> {
  declare readonly ruleset: BossRuleset;
  declare readonly legal: RunSet;

  constructor(ruleset: BossRuleset) {
    super(ruleset, createState(ruleset.options));
  }

  override checkResetOptions(options: BossResetOptions): void {
    super.checkResetOptions(options, ['hands']);
    if (options.hands === undefined) return;
    if (this.positionFor(0, 0, options) !== undefined)
      throw new UsageError(
        'This fight starts from a position, which has its own hands. Leave one of them out.',
      );
    checkHands(options.hands, this.ruleset.options);
  }

  override captureEvents(change: () => void): CapturedEvents<BossMove> {
    const earlier = this.cells[Cell.MoveCount];
    change();
    const [first, second] = [this.viewOf(0).moves.slice(earlier), this.viewOf(1).moves.slice(earlier)];
    // One side sees the whole of any move: a follow's maker, or a challenge's loser.
    const events = first.map((move, at) => (Object.values(move).includes(null) ? second[at] : move));
    return { events, seen: [first, second] };
  }

  writeObservation(player: Player, out: ObservationBuffer, at: number): void {
    writeRows(this.cells, player, out.words, wordAt(at));
  }

  override applyAll(games: readonly BossGame[], actions: ArrayLike<number>, first: number): void {
    for (let index = 0; index < games.length; index++) {
      const { cells, legal } = games[index];
      perform(cells, actions[first + index]);
      legal.clear();
      legal.add(0, legalActions(cells));
    }
  }

  /** Every byte is written, so nothing needs clearing. */
  override writeRow(player: Player, batch: ObservationBatch, row: number): void {
    batch.players[row] = player;
    this.legal.writeMask(batch.maskWriter, Math.imul(row, ACTION_COUNT));
    writeRows(this.cells, player, batch.buffer.words, Math.imul(row, Row.Count));
  }

  override writeAll(games: readonly Game[], batch: ObservationBatch, first: number): void {
    if (batch.players.length > MAX_ROW_VIEWS) return writeEach(games, batch, first);
    const { players, maskWriter, rowWords } = batch;
    for (let index = 0; index < games.length; index++) {
      const { cells, legal } = games[index];
      const row = (first + index) | 0;
      const player = moverOf(cells);
      players[row] = player;
      legal.writeMask(maskWriter, Math.imul(row, ACTION_COUNT));
      writeRows(cells, player, rowWords[row], 0);
    }
  }

  protected blank(ruleset: BossRuleset): this {
    return new BossGame(ruleset) as this;
  }

  protected deal(_swapSides: boolean, options: BossResetOptions | undefined): void {
    deal(this.cells, this.ruleset.options, options?.hands);
  }

  protected perform(action: number): void {
    perform(this.cells, action);
  }

  protected listActions(legal: RunSet): void {
    legal.add(0, legalActions(this.cells));
  }

  protected determinize(player: Player): void {
    determinize(this.cells, this.ruleset.options, player, scratchFor(this.ruleset));
  }

  protected viewOf(player: Player): BossView {
    return makeView(this.cells, this.ruleset.options, player, this.winner, scratchFor(this.ruleset));
  }

  protected renderView(view: BossView): string {
    return renderView(view);
  }

  protected describeAction(action: number): string {
    return ACTIONS[action].name;
  }

  protected explainRefusal(action: number): string {
    return tellRefusal(this.cells, action, this.viewOf(this.player), 'en');
  }
}

function createRuleset(options: BossOptions): BossRuleset {
  const settings = Object.freeze(resolveBossOptions(options));
  const observation = observationLayout(settings);
  return {
    name: 'boss',
    id: BOSS_ID,
    options: settings,
    fingerprint: hashText([BOSS_ID, settings.handSize, settings.copies, settings.roundLimit].join()),
    encoding: {
      observation,
      zones: [typeZone(observation)],
      actions: ACTIONS,
      symmetry: typeSymmetry(observation),
    },
    bots: createBots(settings),
    defaultOpponent: 'boss',
    defaultSeat: PLAYER,
    readPosition: (position, label, trial) =>
      labelled(label, () => readBossPosition(position, settings, trial)),
    // Bluffing needs a policy that stays mixed, and one that learns to beat a bot can be exploited by others.
    trainingDefaults: { entropy: 0.2, barrier: 0.005, leagueShare: 0.02 },
    // The entropy bonus keeps rare lines of play in training, and a short fight has few of those.
    selfPlayDefaults: {
      averaging: 0.2,
      responseShare: 0.6,
      entropy: Math.min(0.16, settings.roundLimit / 75),
    },
    pretrained: {
      folder: `boss-${settings.floor}`,
      // No level searches: a search always picks its favourite action, which is easy to read in a bluffing game.
      levels: { easy: { temperature: 6 }, normal: { temperature: 2 }, hard: {} },
    },
  };
}

export const BOSS_SPEC = {
  id: BOSS_ID,
  optionNames: BOSS_OPTION_NAMES,
  create: (options: BossOptions): BossGame => new BossGame(createRuleset(options)),
} as const satisfies GameSpec<BossOptions, BossGame>;
