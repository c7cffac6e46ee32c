import { includes, lesser, lowest, only, sizeOf, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { longAt, type ObservationBuffer } from '../../core/observation-buffer.js';
import { CARD_INDEX_MASK, Group, HandBit, isHq, Pile, Side, Stat, type UnitRef } from '../state/cells.js';
import {
  ASIDE_PLACES,
  Ban,
  ExtraSide,
  Flag,
  Grant,
  HAND_PLACES,
  Note,
  Permit,
  type Thing,
} from '../state/extension.js';
import { cardIndexOf, hasMark } from '../state/hand.js';
import { Keyword } from '../state/keywords.js';
import { DISCARDS_LISTED, LINE_SIZE, MAX_SLOTS } from '../state/limits.js';
import { leftmost, withoutLeftmost } from '../state/line.js';
import { atLeastZero, type KardsState } from '../state/state.js';
import { cardAt, deckPlace, handPlace, hasFlag, keywordsAt, phaseNumber, sideOf } from '../state/things.js';
import { grantedAbility, grantsOf } from '../rules/abilities.js';
import { lineOfPlace, PLACES } from '../rules/actions.js';
import {
  answers,
  choiceKind,
  ChoiceKind,
  choosingAbility,
  isChoicePending,
  offerAt,
  pendingChoice,
} from '../rules/choices.js';
import { isPublic, knownTop, shownAs, unseenAt } from '../rules/knowledge.js';
import { unplayableIn } from '../rules/legal.js';
import { guardedIn, offLimitsTo } from '../rules/targeting.js';
import { BASIC_KEYWORDS, MAX_SHOWN } from './layout.js';
import type { Description, Descriptions } from './descriptions.js';
import {
  CARD_NOTES_SIZE,
  GIVEN_ABILITIES,
  GIVEN_SIZE,
  HELD_SIZE,
  LATEST_DISCARDS,
  ROW_SIZE,
  ROWS,
  ROWS_AT,
  SUMMARY_AT,
  TOP_CARDS,
  UNIT_SIZE,
  zoneAt,
} from './full-layout.js';

/** Writes the values of `full-layout.ts`, in its order. It reads the same facts as `view.ts`, without allocating. */

const BOARD_AT = zoneAt('support');
const HAND_AT = zoneAt('hand');
const CHOOSING_AT = zoneAt('choosing');
const OFFERS_AT = zoneAt('offers');
const GIVEN_AT = zoneAt('given');
const OWN_LATEST_AT = zoneAt('ownLatest');
const ENEMY_LATEST_AT = zoneAt('enemyLatest');

const enum Summary {
  Own,
  Enemy = 3,
  Unknown = 6,
  Choice,
}

/** The counts that start a row. A side's first count is followed by its discards and its removed units. */
const enum Count {
  OwnDeck,
  EnemyUnseen = 3,
  EnemyKnown = 6,
  EnemySalvaged,
  Size,
}

const enum AfterDeck {
  Discards = 1,
  Removed,
}

/** Each card's counts, and a bit for each card that has any. Rows follow the bits, so no pile's order can show. */
const countLongs = new Float64Array(CARD_INDEX_MASK + 1);
const counts = new Uint8Array(countLongs.buffer);
const counted = new Int32Array(countLongs.length / 32);

function count(card: number, which: number): void {
  const at = card * Count.Size + which;
  counts[at] = lesser(counts[at] + 1, MAX_SHOWN);
  counted[card >> 5] |= only(card & 31);
}

class Writer {
  private state!: KardsState;
  private descriptions!: Descriptions;
  private player: Player = 0;
  private bytes!: Uint8Array;
  private longs!: Float64Array;
  private start = 0;
  private readonly described: Description[] = [];
  private rows = 0;
  private givenAbilities = 0;

  write(
    state: KardsState,
    descriptions: Descriptions,
    player: Player,
    out: ObservationBuffer,
    at: number,
  ): void {
    this.state = state;
    this.descriptions = descriptions;
    this.player = player;
    this.bytes = out.bytes;
    this.longs = out.longs;
    this.start = at;
    this.givenAbilities = 0;

    this.writeBoard();
    this.writeHand();
    if (isChoicePending(state)) this.writeChoice();
    this.writeSide(player, Summary.Own, OWN_LATEST_AT, Count.OwnDeck);
    this.writeSide(enemyOf(player), Summary.Enemy, ENEMY_LATEST_AT, Count.EnemyUnseen);
    this.countDeck(player, Count.OwnDeck);
    this.countHiddenCards(enemyOf(player));
    this.writeCounts();
    while (this.rows > 0) this.described[--this.rows].row = 0;
  }

  /** Writes the row if it is new. Returns 0 if there is no room for it. */
  private rowOf(description: Description): number {
    if (description.row !== 0 || this.rows === ROWS) return description.row;
    const { longs } = this;
    const source = description.longs;
    const to = longAt(this.start + ROWS_AT + this.rows * ROW_SIZE + Count.Size);
    for (let at = 0; at < source.length; at++) longs[to + at] = source[at];
    this.described[this.rows] = description;
    return (description.row = ++this.rows);
  }

  private rowOfCard(card: number): number {
    return card === 0 ? 0 : this.rowOf(this.descriptions.cards[card]);
  }

  private rowAt(thing: Thing): number {
    return this.rowOfCard(cardAt(this.state, thing).index);
  }

  /** The start of a slot of the battlefield or the hand. Returns where the rest goes. */
  private writeCard(card: Thing, at: number): number {
    const { state, bytes } = this;
    bytes[at] = this.rowAt(card);
    if (state.isExtended) {
      bytes[at + 1] = +hasFlag(state, card, Flag.Salvaged);
      bytes[at + 2] = +hasFlag(state, card, Flag.Created);
      const keywords = keywordsAt(state, card);
      for (let keyword = BASIC_KEYWORDS; keyword < Keyword.Count; keyword++)
        bytes[at + 3 + keyword - BASIC_KEYWORDS] = +includes(keywords, keyword);
    }
    return at + 1 + CARD_NOTES_SIZE;
  }

  private writeBoard(): void {
    const { state, player, bytes } = this;
    for (let first = 0; first < PLACES; first += LINE_SIZE) {
      const line = state.line(lineOfPlace(player, first));
      const guarded = guardedIn(state, line);
      for (let rest = line, place = first; rest !== 0; rest = withoutLeftmost(rest), place++) {
        const unit = leftmost(rest);
        const at = this.writeCard(shownAs(state, unit, player), this.start + BOARD_AT + place * UNIT_SIZE);
        bytes[at] = recencyOf(state, unit);
        bytes[at + 1] = +state.isIn(Group.Choices, unit);
        bytes[at + 2] = +includes(guarded, place - first);
        bytes[at + 3] = +state.isIn(Group.Suppressed, unit);
        if (!state.isExtended) continue;
        this.writeLastingEffects(unit, at + 4);
        this.writeGivenAbilities(unit, place);
      }
    }
  }

  private writeLastingEffects(unit: UnitRef, at: number): void {
    const { state, bytes } = this;
    bytes[at] = +includes(state.faceDown, unit);
    bytes[at + 1] = lesser(state.note(unit, Note.Counters), MAX_SHOWN);
    bytes[at + 2] = isHq(unit) ? 0 : sizeOf(offLimitsTo(state, unit));
    for (let ban = 0; ban < Ban.Count; ban++) bytes[at + 3 + ban] = +includes(state.banned(ban), unit);
    for (let permit = 0; permit < Permit.Count; permit++)
      bytes[at + 3 + Ban.Count + permit] = +includes(state.permitted(permit), unit);
  }

  private writeGivenAbilities(unit: UnitRef, place: number): void {
    const { state, bytes } = this;
    for (
      let rest = grantsOf(state, unit);
      rest !== 0 && this.givenAbilities < GIVEN_ABILITIES;
      rest = withoutLowest(rest)
    ) {
      const ability = grantedAbility(state, lowest(rest));
      const expiry = state.grant(lowest(rest), Grant.Expiry);
      const at = this.start + GIVEN_AT + this.givenAbilities++ * GIVEN_SIZE;
      bytes[at] = this.rowOf(this.descriptions.abilities[ability.index]);
      bytes[at + 1] = place + 1;
      bytes[at + 2] = expiry === 0 ? 0 : lesser(atLeastZero(1 + expiry - phaseNumber(state)), MAX_SHOWN);
      bytes[at + 3] = +ability.isDelayed;
    }
  }

  private writeHand(): void {
    const { state, player } = this;
    const unplayable = unplayableIn(state, player);
    for (let index = 0; index < state.side(player, Side.HandSize); index++) {
      const at = this.writeCard(handPlace(player, index), this.start + HAND_AT + index * HELD_SIZE);
      this.bytes[at] = +includes(unplayable, index);
    }
  }

  private writeChoice(): void {
    const { state, player, bytes, start, descriptions } = this;
    const kind = choiceKind(state);
    bytes[start + SUMMARY_AT + Summary.Choice] = 1 + kind;
    bytes[start + CHOOSING_AT] = this.rowOf(descriptions.abilities[choosingAbility(state).index]);
    if (kind === ChoiceKind.Target || state.active !== player) return;
    for (let rest = answers(state); rest !== 0; rest = withoutLowest(rest)) {
      const answer = lowest(rest);
      bytes[start + OFFERS_AT + answer] =
        kind === ChoiceKind.Option
          ? this.rowOf(descriptions.options.get(pendingChoice(state).options[answer].definition)!)
          : this.rowAt(kind === ChoiceKind.Hand ? handPlace(player, answer) : offerAt(state, answer));
    }
  }

  /** What both sides have: their values of the summary, their discards, the top of the deck and removed units. */
  private writeSide(side: Player, summary: Summary, latestAt: number, firstCount: Count): void {
    const { state, bytes, start } = this;
    const discarded = state.side(side, Side.Discards);
    const listed = lesser(discarded, DISCARDS_LISTED);
    bytes[start + SUMMARY_AT + summary] = 1 + state.side(side, Side.Nation);
    bytes[start + SUMMARY_AT + summary + 1] = atLeastZero(state.side(side, Side.Slots) - MAX_SLOTS);
    bytes[start + SUMMARY_AT + summary + 2] = listed;
    for (let age = 0; age < listed; age++) {
      const card = cardIndexOf(state.inPile(side, Pile.Discards, (discarded - 1 - age) % DISCARDS_LISTED));
      if (age < LATEST_DISCARDS) bytes[start + latestAt + age] = this.rowOfCard(card);
      count(card, firstCount + AfterDeck.Discards);
    }
    if (!state.isExtended) return;
    const top = state.side(side, Side.DeckSize) - 1;
    const known = lesser(knownTop(state, side, this.player), TOP_CARDS);
    for (let depth = 0; depth < known; depth++)
      bytes[start + latestAt + LATEST_DISCARDS + depth] = this.rowAt(deckPlace(side, top - depth));
    for (let card = ASIDE_PLACES; card < HAND_PLACES; card++) {
      if (hasFlag(state, card, Flag.Removed) && sideOf(state, card) === side)
        count(cardAt(state, card).index, firstCount + AfterDeck.Removed);
    }
  }

  private countDeck(side: Player, which: Count): void {
    const { state } = this;
    for (let index = state.side(side, Side.DeckSize) - 1; index >= 0; index--)
      count(cardIndexOf(state.inPile(side, Pile.Deck, index)), which);
  }

  /** Without the list of unseen cards, they are just those of the enemy's deck and the unknown ones of its hand. */
  private countHiddenCards(enemy: Player): void {
    const { state } = this;
    const hasList = state.table.needsExtension;
    for (let index = 0; index < state.side(enemy, Side.HandSize); index++) {
      const cell = state.inPile(enemy, Pile.Hand, index);
      if (hasMark(cell, HandBit.Known)) {
        count(cardIndexOf(cell), Count.EnemyKnown);
        if (hasFlag(state, handPlace(enemy, index), Flag.Salvaged))
          count(cardIndexOf(cell), Count.EnemySalvaged);
      } else if (!hasList) {
        count(cardIndexOf(cell), Count.EnemyUnseen);
      }
    }
    if (!hasList) return this.countDeck(enemy, Count.EnemyUnseen);
    for (let index = 0; index < state.extraSide(enemy, ExtraSide.UnseenSize); index++) {
      const entry = unseenAt(state, enemy, index);
      if (entry > 0) count(entry, Count.EnemyUnseen);
      else this.bytes[this.start + SUMMARY_AT + Summary.Unknown]++;
    }
    for (let index = 0; index < state.side(enemy, Side.DeckSize); index++) {
      const card = deckPlace(enemy, index);
      if (isPublic(state, card)) count(cardAt(state, card).index, Count.EnemyUnseen);
    }
  }

  /** It leaves the counts at 0 for the next observation. */
  private writeCounts(): void {
    const lastWord = (this.descriptions.cards.length - 1) >> 5;
    for (let word = 0; word <= lastWord; word++) {
      for (let rest = counted[word]; rest !== 0; rest = withoutLowest(rest) | 0) {
        const card = (word << 5) | lowest(rest);
        const row = this.rowOfCard(card);
        if (row !== 0) this.longs[longAt(this.start + ROWS_AT + (row - 1) * ROW_SIZE)] = countLongs[card];
        countLongs[card] = 0;
      }
      counted[word] = 0;
    }
  }
}

/** Units get their ids in the order that they arrive. */
function recencyOf(state: KardsState, unit: UnitRef): number {
  if (isHq(unit)) return 0;
  let recency = 0;
  for (let rest = state.unitsOf(state.ownerOf(unit)); rest !== 0; rest = withoutLowest(rest))
    recency += +(state.stat(lowest(rest), Stat.Id) >= state.stat(unit, Stat.Id));
  return recency;
}

const writer = new Writer();

/** Writes all that follows the default observation, which starts at `at`. */
export function writeFullPart(
  state: KardsState,
  descriptions: Descriptions,
  player: Player,
  out: ObservationBuffer,
  at: number,
): void {
  writer.write(state, descriptions, player, out, at);
}
