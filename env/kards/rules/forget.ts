import { firstFew, lowest, only, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { MAX_REPEATS } from '../cards/limits.js';
import type { Ability, Card, Loop } from '../state/card.js';
import { Global, HandBit, NO_UNIT, Pile, Side } from '../state/cells.js';
import { Context } from '../state/context.js';
import {
  ASIDE_PLACES,
  Extra,
  FACE_DOWN_PLACES,
  Flag,
  HAND_PLACES,
  Note,
  PLACE_CARDS,
  PLACE_IDS,
  type Thing,
} from '../state/extension.js';
import { putInHand } from '../state/hand.js';
import { firstHalf, pairOf } from '../state/line.js';
import { clearSpentTriggers, followInQueue, readParties } from '../state/queue.js';
import { Register, relocate, setRegister, tidyRegisters } from '../state/registers.js';
import type { KardsState } from '../state/state.js';
import { cardAt, clamp, deckPlace, handPlace, hasFlag, isInHand, NOTHING, sideOf } from '../state/things.js';
import { grantsOf } from './abilities.js';
import {
  ChoiceKind,
  choiceKind,
  choosingAbility,
  isChoicePending,
  isOfferedCopy,
  pendingChoice,
} from './choices.js';
import { faceDownOf, isPublic, knownTop } from './knowledge.js';
import { restorePrint, SALVAGE_FLAGS } from './piles.js';

/** For `determinize`: the secrets of an extended state, apart from which cards are in hands, decks and face down. */

const context = new Context();
const NO_LOOPS: readonly Loop[] = [];

/** A card that an ability could have made in secret. One that does not pick from the library copies a hidden card. */
export function guessCard(state: KardsState, player: Player, maker: Ability | null): Card {
  const pool = maker?.pool?.(context.bind(state, player, NOTHING));
  if (pool !== undefined && pool.size > 0) return cardAt(state, pool.at(state.chance(pool.size)));
  const { cards } = state.table;
  const listed = state.side(player, Side.ListSize);
  return cards[
    listed > 0 ? state.inPile(player, Pile.List, state.chance(listed)) : 1 + state.chance(cards.length - 1)
  ];
}

export function forgetSecrets(state: KardsState, viewer: Player): void {
  forgetEnemyCards(state, viewer);
  forgetPicks(state, viewer);
  forgetAside(state, viewer);
  tidyRegisters(state);
  clearSpentTriggers(state);
  state.setExtra(Extra.StepsTaken, 0);
  if (choiceKind(state) !== ChoiceKind.Option) state.setExtra(Extra.Options, 0);
}

function keepBits(state: KardsState, card: Thing, note: Note, bits: number): void {
  state.setNote(card, note, state.note(card, note) & bits);
}

/** Of an enemy card, the viewer knows at most that it is salvaged, `flags`, and that it is offered to them. */
function forgetNotes(state: KardsState, card: Thing, viewer: Player, flags: number): void {
  if (!isPublic(state, card)) return relocate(state, card, NOTHING);
  restorePrint(state, card);
  keepBits(state, card, Note.Flags, SALVAGE_FLAGS | flags);
  keepBits(state, card, Note.Registers, +(state.active === viewer) << Register.Choices);
  keepBits(state, card, Note.Links, 0);
  followInQueue(state, card, NOTHING);
}

function forgetEnemyCards(state: KardsState, viewer: Player): void {
  const enemy = enemyOf(viewer);
  for (let index = 0; index < state.side(enemy, Side.HandSize); index++) {
    const card = handPlace(enemy, index);
    forgetNotes(state, card, viewer, 0);
    putInHand(state, enemy, index, cardAt(state, card).handCell | (+isPublic(state, card) << HandBit.Known));
  }
  const size = state.side(enemy, Side.DeckSize);
  const below = size - knownTop(state, enemy, viewer);
  for (let index = 0; index < size; index++)
    forgetNotes(state, deckPlace(enemy, index), viewer, only(Flag.Known) | (+(index >= below) << Flag.Seen));
  for (let rest = faceDownOf(state, enemy); rest !== 0; rest = withoutLowest(rest))
    relocate(state, FACE_DOWN_PLACES + lowest(rest), NOTHING);
}

/** Which of the viewer's cards abilities have picked: the enemy's abilities, and in the unseen part of the deck any. */
function forgetPicks(state: KardsState, viewer: Player): void {
  const registers = state.active === viewer ? -1 : 0;
  let links = 0;
  for (let rest = state.forcesOf(viewer); rest !== 0; rest = withoutLowest(rest))
    links |= grantsOf(state, lowest(rest));
  const end = deckPlace(viewer, state.side(viewer, Side.DeckSize));
  for (let card = handPlace(viewer, 0); card < end; card += 2) {
    const isSeen = isInHand(card) || hasFlag(state, card, Flag.Seen);
    keepBits(state, card, Note.Registers, isSeen ? registers : registers & only(Register.Choices));
    keepBits(state, card, Note.Links, isSeen ? links : 0);
    if (!isSeen) followInQueue(state, card, NOTHING);
  }
}

function forgetAside(state: KardsState, viewer: Player): void {
  for (let card = ASIDE_PLACES; card < HAND_PLACES; card++) {
    if (state.cells[PLACE_CARDS + card] === 0) continue;
    const side = sideOf(state, card);
    const isLinked = state.note(card, Note.Links) !== 0;
    if (state.active !== viewer && isOfferedCopy(state, card)) {
      // `askAgain` makes a new offer.
      relocate(state, card, NOTHING);
    } else if (!isPublic(state, card)) {
      if (side === viewer && hasFlag(state, card, Flag.Seen)) continue;
      const maker = isChoicePending(state) && !isLinked ? choosingAbility(state) : null;
      state.cells[PLACE_CARDS + card] = guessCard(state, side, maker).index;
    } else if (side !== viewer && state.cells[PLACE_IDS + card] === 0) {
      // A card that was discarded, lost or removed shows no changes.
      restorePrint(state, card);
      keepBits(state, card, Note.Flags, only(Flag.OfSecondPlayer) | only(Flag.Removed) | SALVAGE_FLAGS);
    }
  }
}

/** A loop that waits for a choice works out again, from the new cards, a number of passes that `viewer` cannot know. */
export function forgetLoops(state: KardsState, viewer: Player): void {
  const loops = isChoicePending(state) ? pendingChoice(state).loops : NO_LOOPS;
  for (let depth = loops.length; depth <= Extra.LoopsEnd - Extra.Loops; depth++)
    state.setExtra(Extra.Loops + depth, 0);
  for (let depth = 0; depth < loops.length; depth++) {
    const { times, isHiddenFromOwner, isHiddenFromEnemy } = loops[depth];
    if (!(viewer === state.active ? isHiddenFromOwner : isHiddenFromEnemy)) continue;
    readParties(state, context.bind(state, state.active, NOTHING));
    const begun = firstHalf(state.extra(Extra.Loops + depth));
    state.setExtra(Extra.Loops + depth, pairOf(begun, clamp(times(context), begun, MAX_REPEATS)));
  }
}

/** Asks the mover's pending secret choice of their new cards. It stays of the same kind, but may have no answer. */
export function askAgain(state: KardsState): void {
  const kind = choiceKind(state);
  if (kind === ChoiceKind.Target) return;
  if (kind === ChoiceKind.Option)
    state.setExtra(Extra.Options, firstFew(pendingChoice(state).options.length));
  // A choice with no answer empties its register, so one with an answer must too.
  else setRegister(state, pendingChoice(state).register, 0);
  readParties(state, context.bind(state, state.active, NOTHING));
  choosingAbility(state).steps[state.global(Global.Step)](context);
  if (choiceKind(state) === kind) return;
  setRegister(state, Register.Choices, only(NO_UNIT));
  state.setExtra(Extra.ChoiceKind, kind);
}
