import { quote, requireInteger, requireOneOf, UsageError } from '../../core/checks.js';
import { requirePlayer } from '../../core/game.js';
import { enemyOf, type Player } from '../../core/header.js';
import { type Card, isUnit } from '../state/card.js';
import { FRONT, Global, hqOf, Side, Stage, Stat } from '../state/cells.js';
import { appendToHand } from '../state/hand.js';
import { HAND_SIZE, MAX_DECK_CARDS, MAX_EXTRA_SLOTS, MAX_KREDITS } from '../state/limits.js';
import { lengthOf } from '../state/line.js';
import { Register, setRegister } from '../state/registers.js';
import type { KardsState } from '../state/state.js';
import { hasRoom, place } from '../rules/battlefield.js';
import { addUnseen, removeUnseen } from '../rules/knowledge.js';
import { setKredits } from '../rules/kredits.js';
import { openingHandSize } from '../rules/mulligan.js';
import { finishAction } from '../rules/perform.js';
import { revealFromHand, shuffleIntoDeck, takeFromDeck, unorderDeck } from '../rules/piles.js';
import { resolveQueue } from '../rules/resolve.js';
import type { BattleGame } from './battle-game.js';
import type { CardInput } from './card-registry.js';

const MAX_HQ_DEFENSE = 1_000_000;

/** Puts a card from outside the game into a hand that has room, unseen by the enemy. */
export function addHiddenCard(state: KardsState, player: Player, card: Card): void {
  state.addToSide(player, Side.Created, 1);
  appendToHand(state, player, card.handCell);
  addUnseen(state, player, card);
}

/** Sets up positions, for either player at any time. One that cannot exist throws, and changes nothing. */
export class BattleDebug {
  readonly #game: BattleGame;

  /** @internal */
  constructor(game: BattleGame) {
    this.#game = game;
  }

  /** A unit as printed: free, ready, and triggering nothing. Returns its id. */
  place(card: CardInput, player: Player, line: 'support' | 'front' = 'support', position?: number): number {
    const { state, registry } = this.#game;
    const owner = requirePlayer(player);
    const lineId = requireOneOf('line', line, ['support', 'front']) === 'front' ? FRONT : owner;
    const read = registry.read(card);
    if (!isUnit(read))
      throw new UsageError(`Only a unit can be placed, and ${quote(read.definition.id)} is not one.`);
    if (lineId === FRONT && state.holdsFront(enemyOf(owner))) {
      throw new UsageError(
        `Player ${enemyOf(owner)} holds the front line, so player ${owner} cannot stand on it.`,
      );
    }
    if (!hasRoom(state, lineId)) throw new UsageError(`That ${line} line is full.`);
    const rightEnd = lengthOf(state.line(lineId));
    const at = requireInteger('position', position ?? rightEnd, 0, rightEnd);

    const id = state.stat(place(state, registry.keep(read), owner, lineId, at), Stat.Id);
    state.addToSide(owner, Side.Created, 1);
    this.#refresh();
    return id;
  }

  /** They may exceed the player's slots. */
  setKredits(player: Player, amount: number): void {
    setKredits(this.#game.state, requirePlayer(player), requireInteger('Kredits', amount, 0, MAX_KREDITS));
    this.#refresh();
  }

  setKreditSlots(player: Player, slots: number): void {
    this.#game.state.setSide(
      requirePlayer(player),
      Side.Slots,
      requireInteger('Slots', slots, 0, MAX_EXTRA_SLOTS),
    );
    this.#refresh();
  }

  /** 0 ends the game. */
  setHq(player: Player, defense: number): void {
    const hq = hqOf(requirePlayer(player));
    this.#game.state.setStat(hq, Stat.Defense, requireInteger('HQ defense', defense, 0, MAX_HQ_DEFENSE));
    this.#refresh();
  }

  /** The cards that were in the hand leave the game. */
  setHand(player: Player, cards: readonly CardInput[]): void {
    if (!Array.isArray(cards)) throw new UsageError(`A hand is a list of cards, not ${quote(cards)}.`);
    this.#deal(requirePlayer(player), 0, cards);
  }

  addToHand(player: Player, card: CardInput): void {
    this.#deal(player, this.#game.state.side(requirePlayer(player), Side.HandSize), [card]);
  }

  /** The new deck is shuffled. The cards that were in it leave the game. */
  setDeck(player: Player, cards: readonly CardInput[]): void {
    const { state, registry } = this.#game;
    requirePlayer(player);
    if (!Array.isArray(cards)) throw new UsageError(`A deck is a list of cards, not ${quote(cards)}.`);
    if (cards.length > MAX_DECK_CARDS) throw new UsageError(`A deck holds ${MAX_DECK_CARDS} cards at most.`);
    const read = registry.readAll(cards);

    state.addToSide(player, Side.Created, read.length - state.side(player, Side.DeckSize));
    unorderDeck(state, player);
    while (state.side(player, Side.DeckSize) > 0) removeUnseen(state, player, takeFromDeck(state, player));
    for (const card of read.map((each) => registry.keep(each))) {
      shuffleIntoDeck(state, player, card.index);
      addUnseen(state, player, card);
    }
    this.#refresh();
  }

  #deal(player: Player, kept: number, cards: readonly CardInput[]): void {
    const { state, registry } = this.#game;
    const inMulligan = state.global(Global.Stage) === Stage.Mulligan;
    const most = inMulligan ? openingHandSize(1) : HAND_SIZE;
    if (kept + cards.length > most) {
      throw new UsageError(
        `A hand holds ${most} cards at most${inMulligan ? ' until the mulligan ends' : ''}.`,
      );
    }
    const read = registry.readAll(cards);

    while (state.side(player, Side.HandSize) > kept) {
      revealFromHand(state, player, kept);
      state.addToSide(player, Side.Created, -1);
    }
    for (const card of read) addHiddenCard(state, player, registry.keep(card));
    this.#refresh();
  }

  /** Brings auras, the outcome and legality up to date. A pending choice is asked again, of the new position. */
  #refresh(): void {
    const { state } = this.#game;
    setRegister(state, Register.Choices, 0);
    resolveQueue(state);
    finishAction(state);
    this.#game.updateLegalActions();
  }
}
