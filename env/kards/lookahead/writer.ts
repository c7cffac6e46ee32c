import { lowest, only, packBytes, withoutLowest } from '../../core/bits.js';
import { enemyOf, Header } from '../../core/header.js';
import type { ActionRows } from '../../core/lookahead.js';
import { type ObservationBuffer, wordAt } from '../../core/observation-buffer.js';
import { Purpose, seedStream } from '../../core/random.js';
import { Global, hqOf, Pile, Side, Stage } from '../state/cells.js';
import { Note } from '../state/extension.js';
import { atLeastZero } from '../state/state.js';
import { handPlace } from '../state/things.js';
import { Action, ACTION_PARTS, placeOfUnit, unitInPlace } from '../rules/actions.js';
import { choiceKind, isChoicePending } from '../rules/choices.js';
import { disarm } from '../rules/countermeasures.js';
import { determinize } from '../rules/determinize.js';
import type { CardTable } from '../language/compiler/table.js';
import {
  CHANGES_AT,
  FEATURES_SIZE,
  MEASURES_AT,
  OUTLOOK_AT,
  POOLS_AT,
  UNITS_AT,
} from '../encoding/lookahead-layout.js';
import { changesWorth } from '../bots/evaluate-extension.js';
import { LethalSearch, NO_LETHAL } from '../bots/lethal.js';
import { Lookahead, type Position } from '../bots/lookahead.js';
import { mulliganAction } from '../bots/mulligan.js';
import { actorOf, NO_ACTOR, Plan, Timing } from '../bots/plan.js';
import { capped, MEASURE_WORDS, Measures, packCapped, toWorth } from './measures.js';
import { Pools } from './pools.js';

/** Writes the values of `lookahead-layout.ts`, by playing each action on one guess at the hidden cards. */

const WIN = 2 ** 20;
/** A win counts for this much in a plan. */
const MAX_GAIN = 1000;
/** An action is played with up to this many of its choices. Past `MAX_STEPS`, each takes its first answer. */
const MAX_CHOICES = 2;
const MAX_STEPS = 16;

/** By regret. The first play of the plan gets `FIRST_PREFERENCE`. */
const PREFERENCES = Uint8Array.of(40, 20, 10, 5, 2, 1);
const FIRST_PREFERENCE = 100;

const FEATURE_WORDS = wordAt(FEATURES_SIZE);
const TOP_BITS = 0x80808080 | 0;

/** For each of four bytes below 128, how far the first is above the second. */
function excess(first: number, second: number): number {
  const differences = ((first | TOP_BITS) - second) | 0;
  const positive = differences & TOP_BITS;
  return differences & ((positive - (positive >>> 7)) | 0);
}

/** Writes each measure's rise, and then each one's fall. */
function writeChanges(before: Int32Array, after: Int32Array, words: Int32Array, at: number): void {
  for (let word = 0; word < MEASURE_WORDS; word++) {
    const was = before[word];
    const is = after[word];
    words[at + word] = excess(is, was);
    words[at + MEASURE_WORDS + word] = excess(was, is);
  }
}

/** One table's working space. All of it is written before it is read. */
class LookaheadWriter {
  private readonly lookahead: Lookahead;
  private readonly lethal: LethalSearch;
  private readonly pools: Pools;
  private readonly before: Measures;
  private readonly after: Measures;
  private readonly plan: Plan = new Plan();
  /** For each listed action. */
  private readonly gains: Int32Array = new Int32Array(Action.Count);
  private readonly costs: Int32Array = new Int32Array(Action.Count);
  // These are about the action that is being played.
  private steps = 0;
  private isBasic = true;

  constructor(root: Position) {
    const lookahead = (this.lookahead = new Lookahead(root));
    this.lethal = new LethalSearch(lookahead);
    this.pools = new Pools(root.ruleset.table);
    this.before = new Measures(lookahead.cardValues);
    this.after = new Measures(lookahead.cardValues);
  }

  write(game: Position, out: ObservationBuffer, at: number, rows: ActionRows, first: number): number {
    const { lookahead, before } = this;
    this.guessHiddenCards(game);
    const { root, player } = lookahead;
    const { state } = root;
    const count = this.listDistinct(rows.actions, first);
    const { words } = rows.features;
    words.fill(0, first * FEATURE_WORDS, (first + count) * FEATURE_WORDS);
    this.pools.write(state, player, out.words, wordAt(at + POOLS_AT));
    if (state.global(Global.Stage) === Stage.Mulligan) return writeMulligan(root, rows, first, count);

    const opened = lookahead.open(0).state;
    before.measure(opened, player);
    for (let word = 0; word < MEASURE_WORDS; word++)
      out.words[wordAt(at + MEASURES_AT) + word] = before.words[word];
    for (let rest = state.unitsOf(0) | state.unitsOf(1); rest !== 0; rest = withoutLowest(rest)) {
      const unit = lowest(rest);
      out.words[wordAt(at + UNITS_AT) + placeOfUnit(state, player, unit)] =
        capped(before.worths[unit]) | before.threatsTo(only(unit));
    }

    const lead = lookahead.evaluate(0);
    this.plan.clear(isChoicePending(state) ? -2 * MAX_GAIN : 0);
    for (let index = 0; index < count; index++)
      this.writeOutcome(rows.actions[first + index], index, lead, words, (first + index) * FEATURE_WORDS);
    const win = this.lethal.find();
    const planGain = this.writePreferences(rows, first, count, win);
    out.words[wordAt(at + OUTLOOK_AT)] = packCapped(
      toWorth(lead),
      toWorth(0 - lead),
      toWorth(2 * planGain),
      +(win !== NO_LETHAL),
    );
    out.words[wordAt(at + OUTLOOK_AT) + 1] = packCapped(
      state.defenseOf(hqOf(player)) - before.hqThreats[player],
      state.defenseOf(hqOf(enemyOf(player))) - before.hqThreats[enemyOf(player)],
      isChoicePending(state) ? 1 + choiceKind(state) : 0,
      0,
    );
    return count;
  }

  /** The guess has a fixed seed, so the lookahead depends only on what the mover knows. */
  private guessHiddenCards({ cells, player }: Position): void {
    const { root } = this.lookahead;
    root.cells.set(cells);
    seedStream(root.cells, Header.Chance, 0, 0, Purpose.Chance);
    determinize(root.state, player);
    disarm(root.state, enemyOf(player));
    root.updateLegalActions();
    this.lookahead.begin();
  }

  /** Of actions that do the same, it keeps the last. */
  private listDistinct(actions: Int32Array, first: number): number {
    const { lookahead } = this;
    let count = 0;
    for (let index = 0, listed = lookahead.list(0); index < listed; index++) {
      const action = lookahead.actions[0][index];
      if (!playsEarlierCopy(lookahead.root, action)) actions[first + count++] = action;
    }
    return count;
  }

  /** Writes all of an action's features but the first word, and adds the action to the plan. */
  private writeOutcome(action: number, index: number, lead: number, words: Int32Array, at: number): void {
    const { lookahead, before, after } = this;
    const { root, player } = lookahead;
    const kredits = root.state.side(player, Side.Kredits);
    this.gains[index] = this.costs[index] = 0;
    words[at + 2] = packCapped(0, 0, kredits, 0);
    if (action === Action.End) return;

    const { kind, from } = ACTION_PARTS[action];
    const playsCard = kind === 'deploy' || kind === 'play';
    this.steps = 0;
    this.isBasic = lookahead.isBasic(action);
    const score = this.play(0, action, MAX_CHOICES);
    const { state } = lookahead.at(1);
    const used = playsCard && state.isExtended ? changesWorth(root.state, handPlace(player, from)) : 0;
    const gain = (this.gains[index] = Math.max(-MAX_GAIN, Math.min(MAX_GAIN, score - lead + used)));
    const left = state.side(player, Side.Kredits);
    this.plan.consider(action, gain, (this.costs[index] = atLeastZero(kredits - left)), Timing.Any);
    words[at + 1] = packBytes(0, 0, +(score === WIN), +(score === -WIN));
    if (Math.abs(score) === WIN) return;

    after.measure(state, player);
    const moved = kind === 'move' ? only(unitInPlace(root.state, player, from)) : 0;
    const isRandom = state.cells[Header.Chance] !== root.cells[Header.Chance];
    words[at + 1] = packCapped(toWorth(2 * gain), toWorth(0 - 2 * gain), 0, 0);
    words[at + 2] = packCapped(kredits - left, left - kredits, left, +isRandom);
    words[at + 3] =
      +(this.steps > 1) | after.threatsTo(moved | (state.unitsOf(player) & ~root.state.unitsOf(player)));
    writeChanges(before.words, after.words, words, at + wordAt(CHANGES_AT));
  }

  /** Plays an action and the best answers to its choices. It returns their score, and leaves them at the next depth. */
  private play(depth: number, action: number, choicesLeft: number): number {
    const { lookahead } = this;
    const game = lookahead.step(depth, action);
    this.steps++;
    if (game.over) return game.winner === lookahead.player ? WIN : -WIN;
    if (!isChoicePending(game.state) || choicesLeft === 0)
      return lookahead.evaluate(depth + 1) + (this.isBasic ? 0 : lookahead.laterGain(depth + 1));
    const answers = lookahead.actions[depth + 1];
    const count = lookahead.list(depth + 1);
    let best = 0;
    let bestScore = -2 * WIN;
    let index = 0;
    for (; index < count && (index === 0 || this.steps < MAX_STEPS); index++) {
      const score = this.play(depth + 1, answers[index], choicesLeft - 1);
      if (score <= bestScore) continue;
      best = index;
      bestScore = score;
    }
    if (best !== index - 1) bestScore = this.play(depth + 1, answers[best], choicesLeft - 1);
    lookahead.moveUp(depth + 2);
    return bestScore;
  }

  /** Writes the first word of each action's features, and returns what the best plan gains. */
  private writePreferences(
    { actions, features }: ActionRows,
    first: number,
    count: number,
    win: number,
  ): number {
    const { plan, gains, costs } = this;
    const { root, player } = this.lookahead;
    const kredits = root.state.side(player, Side.Kredits);
    const isChoice = isChoicePending(root.state);
    let best = isChoice ? gains[0] : plan.totalGain(kredits, NO_ACTOR);
    for (let index = 1; isChoice && index < count; index++) best = Math.max(best, gains[index]);
    const firstPlay = win !== NO_LETHAL ? win : isChoice ? plan.answer : plan.firstPlay(kredits);

    for (let index = 0, actor = NO_ACTOR, cost = 0, othersGain = 0; index < count; index++) {
      const action = actions[first + index];
      if (!isChoice && action !== Action.End && (actorOf(action) !== actor || costs[index] !== cost))
        othersGain = plan.totalGain(kredits - (cost = costs[index]), (actor = actorOf(action)));
      const regret = capped((best - gains[index] - othersGain + 3) >> 2);
      const preference =
        action === firstPlay ? FIRST_PREFERENCE : PREFERENCES[Math.min(regret, PREFERENCES.length - 1)];
      features.words[(first + index) * FEATURE_WORDS] = packBytes(
        preference,
        regret,
        +(action === firstPlay),
        +(action === win),
      );
    }
    return best;
  }
}

function writeMulligan(
  { state }: Position,
  { actions, features }: ActionRows,
  first: number,
  count: number,
): number {
  const greedy = mulliganAction(state);
  for (let row = first; row < first + count; row++) {
    const isFirst = actions[row] === greedy;
    features.words[row * FEATURE_WORDS] = packBytes(
      isFirst ? FIRST_PREFERENCE : PREFERENCES[2],
      0,
      +isFirst,
      0,
    );
  }
  return count;
}

/** Whether the action plays a card of which the hand has an exact copy further right. */
function playsEarlierCopy({ state, player }: Position, action: number): boolean {
  const { kind, from } = ACTION_PARTS[action];
  if (kind !== 'deploy' && kind !== 'play') return false;
  for (let index = from + 1; index < state.side(player, Side.HandSize); index++) {
    let isCopy = state.inPile(player, Pile.Hand, index) === state.inPile(player, Pile.Hand, from);
    for (let note = 0; isCopy && state.isExtended && note < Note.Count; note++)
      isCopy = state.note(handPlace(player, index), note) === state.note(handPlace(player, from), note);
    if (isCopy) return true;
  }
  return false;
}

const writers: WeakMap<CardTable, LookaheadWriter> = new WeakMap();

/** All that `Game.writeLookahead` writes after the default observation. */
export function writeLookahead(
  game: Position,
  out: ObservationBuffer,
  at: number,
  rows: ActionRows,
  first: number,
): number {
  const { table } = game.ruleset;
  let writer = writers.get(table);
  if (writer === undefined) writers.set(table, (writer = new LookaheadWriter(game.clone())));
  return writer.write(game, out, at, rows, first);
}
