import { includes } from '../../core/bits.js';
import { requireOneOf } from '../../core/checks.js';
import { requirePlayer } from '../../core/game.js';
import type { Player } from '../../core/header.js';
import { FRONT, Global, Group, hqOf, isHq, Side, Stage, type UnitRef } from '../state/cells.js';
import { lengthOf } from '../state/line.js';
import { cardAt } from '../state/things.js';
import { Action, attackAction, chooseAction, markAction, moveAction, placeOfUnit } from '../rules/actions.js';
import { isChoicePending } from '../rules/choices.js';
import { shownAs } from '../rules/knowledge.js';
import { pay } from '../rules/kredits.js';
import { isOutOfActions } from '../rules/legal.js';
import { refuseAttack, refuseMove } from '../rules/refusals.js';
import { type HandCard, type Hq, type PendingChoice, type Unit, viewChoice } from '../encoding/view.js';
import type { KardsGame } from '../game.js';
import {
  BattleGame,
  type BattleOptions,
  type SandboxOptions,
  startFullGame,
  startSandbox,
} from './battle-game.js';
import { Battlefield, findTarget, findUnit, type Target } from './battlefield.js';
import { armCard, deployCard, playOrderCard, readPosition } from './card-plays.js';
import type { CardInput } from './card-registry.js';
import { BattleDebug } from './debug.js';
import { type ActionResult, refused, runAction } from './results.js';

/** A target; or for another kind of choice, an entry of its `cards` or `options`, its `answer`, or a card's id. */
export type Answer = Target | string | { readonly answer: number };

const isPlayer = (player: unknown): player is Player => player === 0 || player === 1;

/**
 * A KARDS battle played by card ids and unit ids. It is the referee, so its getters show both sides:
 * give a player `game.view(player)`. An action that is refused changes nothing and does not throw.
 */
export class BattleEngine {
  readonly battlefield: Battlefield;
  readonly debug: BattleDebug;
  readonly #game: BattleGame;

  /** A full game. It opens with the mulligan, unless `mulligan` is false. */
  constructor(options: BattleOptions = {}) {
    this.#game = options instanceof BattleGame ? options : startFullGame(options);
    this.battlefield = new Battlefield(this.#game.state);
    this.debug = new BattleDebug(this.#game);
  }

  /** An empty battlefield on turn 1, with no decks, where any card can be played without being in hand. */
  static sandbox(options: SandboxOptions = {}): BattleEngine {
    return new BattleEngine(startSandbox(options) as BattleOptions);
  }

  /** The same battle as a `Game`. Either may be used to play it. */
  get game(): KardsGame {
    return this.#game;
  }

  // Actions

  /** Replaces these cards of the opening hand, given by id or by index, and confirms it. */
  mulligan(cards: readonly (string | number)[] = [], player: Player = this.activePlayer): ActionResult {
    const refusal = this.#refusePlayer(player);
    if (refusal !== null) return refusal;
    if (this.stage !== 'mulligan') return refused('mulliganOver');
    if (!Array.isArray(cards)) return refused('noSuchCard', 'Give the cards to replace as a list.');

    const hand = this.hand(player);
    const marks: number[] = [];
    // Indexes go first, so that an id takes a copy that no index names.
    for (const card of cards.toSorted((a, b) => +(typeof a === 'string') - +(typeof b === 'string'))) {
      const copies = hand.flatMap((id, index) => (id === card || index === card ? [markAction(index)] : []));
      const mark = copies.find((action) => this.#game.legal.has(action) && !marks.includes(action));
      if (mark === undefined) return refused(copies.length === 0 ? 'noSuchCard' : 'alreadyMarked');
      marks.push(mark);
    }
    return this.#apply(`Replaced ${marks.length} of ${hand.length} cards.`, ...marks, Action.End);
  }

  /** `position` counts along the support line, the HQ included. It is the right end unless given. */
  deployUnitToSupport(card: CardInput, player: Player, position?: number): ActionResult {
    return this.#refusePlay(player) ?? deployCard(this.#game, card, position);
  }

  playOrder(card: CardInput, player: Player): ActionResult {
    return this.#refusePlay(player) ?? playOrderCard(this.#game, card);
  }

  arm(card: CardInput, player: Player): ActionResult {
    return this.#refusePlay(player) ?? armCard(this.#game, card);
  }

  moveUnit(unitId: number, destination: readonly ['front', number?], player: Player): ActionResult {
    const untimely = this.#refusePlay(player);
    if (untimely !== null) return untimely;
    if (!Array.isArray(destination) || destination[0] !== 'front') return refused('badDestination');
    const { state } = this.#game;
    const unit = findUnit(state, unitId);
    const position = readPosition(destination[1], lengthOf(state.line(FRONT)));
    const refusal = refuseMove(state, unit, position);
    if (refusal !== null) return refused(refusal);
    return this.#apply(`Moved ${this.#name(unit)}.`, moveAction(this.#place(unit), position));
  }

  attackTarget(attackerId: number, target: Target, player: Player): ActionResult {
    const untimely = this.#refusePlay(player);
    if (untimely !== null) return untimely;
    const { state } = this.#game;
    const attacker = findUnit(state, attackerId);
    const defender = findTarget(state, target, player);
    const refusal = refuseAttack(state, attacker, defender);
    if (refusal !== null) return refused(refusal);
    const message = `Attacked ${this.#name(defender)} with ${this.#name(attacker)}.`;
    return this.#apply(message, attackAction(this.#place(attacker), this.#place(defender)));
  }

  /** Answers `pendingChoice`. `'hq'` is the enemy's HQ, unless only the player's own is offered. */
  choose(answer: Answer, player: Player = this.activePlayer): ActionResult {
    const refusal = this.#refusePlayer(player);
    if (refusal !== null) return refusal;
    const choice = this.pendingChoice;
    if (choice === null) return refused('noChoicePending');
    return choice.kind === undefined
      ? this.#chooseTarget(answer as Target)
      : this.#chooseOffer(choice, answer);
  }

  endTurn(player: Player = this.activePlayer): ActionResult {
    return this.#refuseInBattle(player) ?? this.#apply('Ended the turn.', Action.End);
  }

  /** Whether it was paid. A negative, fractional or unaffordable amount is not. */
  spendKredits(player: Player, amount: number): boolean {
    if (!isPlayer(player) || !Number.isInteger(amount) || amount < 0 || amount > this.getKredits(player))
      return false;
    pay(this.#game.state, player, amount);
    this.#game.updateLegalActions();
    return true;
  }

  // The position

  get stage(): 'mulligan' | 'battle' {
    return this.#game.state.global(Global.Stage) === Stage.Mulligan ? 'mulligan' : 'battle';
  }

  /** From 1, and 0 in the mulligan. */
  get turn(): number {
    return this.#game.state.global(Global.Turn);
  }

  /** Each turn has two phases, and each has its player's number. */
  get phase(): Player {
    return this.#game.player;
  }

  get activePlayer(): Player {
    return this.#game.player;
  }

  get playerNames(): readonly [string, string] {
    return [...this.#game.playerNames];
  }

  get over(): boolean {
    return this.#game.over;
  }

  /** Null while the game goes on, and after a draw. */
  get winner(): Player | null {
    return this.#game.winner;
  }

  get frontController(): Player | null {
    return this.battlefield.frontController;
  }

  get pendingChoice(): PendingChoice | null {
    return viewChoice(this.#game.state);
  }

  getKredits(player: Player): number {
    return this.#game.state.side(requirePlayer(player), Side.Kredits);
  }

  getKreditSlots(player: Player): number {
    return this.#game.state.side(requirePlayer(player), Side.Slots);
  }

  /** The HQ's defense. */
  hq(player: Player): number {
    return this.#game.state.defenseOf(hqOf(requirePlayer(player)));
  }

  /** Card ids, left to right. */
  hand(player: Player): string[] {
    const { state } = this.#game;
    const size = state.side(requirePlayer(player), Side.HandSize);
    const ids: string[] = [];
    while (ids.length < size) ids.push(state.handCard(player, ids.length).definition.id);
    return ids;
  }

  /** The same cards with what has changed about them, as in their player's view. */
  handCards(player: Player): HandCard[] {
    return this.#game.view(requirePlayer(player)).own.hand;
  }

  /** A copy of the unit as it is now, or undefined once it has left the battlefield. */
  unit(id: number): Unit | undefined {
    return this.battlefield.unit(id);
  }

  line(line: 'front'): Unit[];
  line(line: 'support' | 'front', player: Player): (Unit | Hq)[];
  line(line: 'support' | 'front', player?: Player): (Unit | Hq)[] {
    const isFront = requireOneOf('line', line, ['support', 'front']) === 'front';
    return isFront ? this.battlefield.front : this.battlefield.support(player as Player);
  }

  #chooseTarget(target: Target): ActionResult {
    const { state, player } = this.#game;
    const named = findTarget(state, target, player);
    const chosen = target === 'hq' && !state.isIn(Group.Choices, named) ? hqOf(player) : named;
    if (!state.isIn(Group.Choices, chosen)) return refused('invalidChoice');
    return this.#apply(`Chose ${this.#name(chosen)}.`, chooseAction(this.#place(chosen)));
  }

  #chooseOffer({ cards = [], options = [] }: PendingChoice, given: Answer): ActionResult {
    const wanted = typeof given === 'object' ? (given as { answer?: number } | null)?.answer : given;
    const card = cards.find(({ answer, card: { id } }) => answer === wanted || id === wanted);
    const chosen = card ?? options.find(({ answer }) => answer === wanted);
    if (chosen === undefined) return refused('invalidChoice');
    return this.#apply(`Chose ${card?.card.name ?? `option ${chosen.answer}`}.`, chooseAction(chosen.answer));
  }

  #refusePlayer(player: Player): ActionResult | null {
    if (!isPlayer(player)) return refused('noSuchPlayer');
    if (this.over) return refused('gameOver');
    return player === this.activePlayer ? null : refused('notYourTurn');
  }

  #refuseInBattle(player: Player): ActionResult | null {
    const refusal = this.#refusePlayer(player);
    if (refusal !== null) return refusal;
    if (this.stage === 'mulligan') return refused('mulliganPending');
    return isChoicePending(this.#game.state) ? refused('choicePending') : null;
  }

  #refusePlay(player: Player): ActionResult | null {
    return this.#refuseInBattle(player) ?? (isOutOfActions(this.#game.state) ? refused('actionLimit') : null);
  }

  #apply(message: string, ...actions: readonly number[]): ActionResult {
    const game = this.#game;
    return runAction(game.state, game.player, message, () => {
      for (const action of actions) game.applyLegal(action);
    });
  }

  #place(unit: UnitRef): number {
    return placeOfUnit(this.#game.state, this.activePlayer, unit);
  }

  /** As the mover knows it, since a result is theirs to see. */
  #name(unit: UnitRef): string {
    const { state } = this.#game;
    const isOwn = state.ownerOf(unit) === this.activePlayer;
    if (isHq(unit)) return isOwn ? 'your HQ' : 'the enemy HQ';
    if (!isOwn && includes(state.faceDown, unit)) return 'a face-down unit';
    return cardAt(state, shownAs(state, unit, this.activePlayer)).definition.name;
  }
}
