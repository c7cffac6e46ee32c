import { includes, lesser, lowest, sizeOf, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { ALL_UNITS, Group, isHq, Side, type UnitRef, type UnitSet } from '../state/cells.js';
import {
  Ban,
  BAN_GROUPS,
  BANS,
  SET_GROUPS,
  Extra,
  ExtraStat,
  Flag,
  Grant,
  Note,
  Permit,
  type Thing,
} from '../state/extension.js';
import { Register, unitsInRegister } from '../state/registers.js';
import { atLeastZero, type KardsState } from '../state/state.js';
import {
  baseStat,
  cardAt,
  CardStat,
  cardStat,
  costAt,
  deckPlace,
  handPlace,
  hasFlag,
  keywordsAt,
  phaseNumber,
} from '../state/things.js';
import { grantsOf } from '../rules/abilities.js';
import { unplayableIn } from '../rules/legal.js';
import type { CardValues } from './card-values.js';

/** What only an extended state holds, in the points of `evaluate`. */

const WORTH = {
  faceDown: 8,
  permit: 10,
  /** For each point of attack, and each of up to three things that a unit may not attack. */
  offLimits: 2,
  unplayable: 8,
  counter: 3,
  /** For a card that is not yet on the battlefield. */
  cardStat: 7,
  cardKeyword: 6,
  cardKredit: 6,
  knownCard: 6,
  createdInDeck: 9,
  topCardSeen: 3,
  enemyDeckCard: 4,
  /** For each kredit of a card's cost, and for each that its player is still short of next turn. */
  power: 6,
  outOfReach: 9,
} as const;

/** For the one that it holds for: in all, and for each point of its attack. */
const BAN_WORTH: Readonly<Record<string, readonly [number, number]>> = {
  attack: [0, -8],
  move: [-8, 0],
  retreat: [3, 0],
  strikeBack: [0, -3],
  bePinned: [3, 0],
  beSuppressed: [3, 0],
  beDestroyed: [8, 1],
  beRepaired: [-4, 0],
  beTargeted: [8, 2],
  beTargetedByDeployment: [4, 1],
  triggerDeployment: [-3, 0],
  triggerDestruction: [-4, 0],
  takeDamage: [25, 4],
  gainDefense: [-6, 0],
  draw: [-22, 0],
  gainSlot: [-22, 0],
};
const BAN_FLAT = Int32Array.from(BANS, (ban) => BAN_WORTH[ban]?.[0] ?? 0);
const BAN_PER_ATTACK = Int32Array.from(BANS, (ban) => BAN_WORTH[ban]?.[1] ?? 0);

export const faceDownLead = (state: KardsState, player: Player): number =>
  WORTH.faceDown * (sizeOf(state.faceDown) - 2 * sizeOf(state.faceDown & state.forcesOf(enemyOf(player))));

/** It is 0 until a card uses more than the basic words. */
export function extensionWorth(state: KardsState, player: Player, cardValues: CardValues): number {
  const forces = state.forcesOf(player);
  let worth = restrictionsWorth(state, forces) - WORTH.unplayable * sizeOf(unplayableIn(state, player));
  for (let rest = forces; rest !== 0; rest = withoutLowest(rest)) {
    const unit = lowest(rest);
    const extras = state.extraStat(unit, ExtraStat.OffLimits) | state.note(unit, Note.Counters);
    if ((extras | grantsOf(state, unit)) === 0) continue;
    const offLimits = lesser(3, sizeOf(state.extraStat(unit, ExtraStat.OffLimits) & ~forces));
    worth += WORTH.counter * lesser(5, state.note(unit, Note.Counters));
    worth -= WORTH.offLimits * offLimits * state.attackOf(unit);
    for (let grants = grantsOf(state, unit); grants !== 0; grants = withoutLowest(grants)) {
      worth += grantWorth(state, lowest(grants), unit, cardValues);
    }
  }
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    worth += changesWorth(state, handPlace(player, index));
  }
  return worth;
}

function restrictionsWorth(state: KardsState, forces: UnitSet): number {
  let restricted = 0;
  for (let group = BAN_GROUPS; group < SET_GROUPS; group++) restricted |= state.group(group);
  if ((restricted & forces) === 0) return 0;
  let worth = 0;
  for (let ban = 0; ban < Ban.Count; ban++) {
    for (let rest = state.banned(ban) & forces; rest !== 0; rest = withoutLowest(rest)) {
      worth += BAN_FLAT[ban] + Math.imul(BAN_PER_ATTACK[ban], state.attackOf(lowest(rest)));
    }
  }
  for (let permit = 0; permit < Permit.Count; permit++) {
    worth += WORTH.permit * sizeOf(state.permitted(permit) & forces);
  }
  return worth;
}

/** Whatever is done to a unit matters more on a big one: a 3/3 gives the worth as it is. */
function scaledBySize(state: KardsState, unit: UnitRef, worth: number): number {
  if (isHq(unit)) return worth;
  return Math.imul(worth, 2 + lesser(14, state.attackOf(unit) + state.defenseOf(unit))) >> 3;
}

function grantWorth(state: KardsState, grant: number, holder: UnitRef, cardValues: CardValues): number {
  const { once, lasting, onLinked } = cardValues.ofAbility(state.grant(grant, Grant.Ability));
  const isTimed = state.grant(grant, Grant.Expiry) !== 0;
  // An HQ keeps an ability for the rest of the game.
  let worth = isTimed ? once : isHq(holder) ? 2 * lasting : lasting;
  worth = scaledBySize(state, holder, worth);
  const friends = state.forcesOf(state.ownerOf(holder));
  const linked = unitsInRegister(state, Register.Links + grant) & state.everything;
  for (let rest = linked; rest !== 0; rest = withoutLowest(rest)) {
    const effect = scaledBySize(state, lowest(rest), onLinked);
    worth += includes(friends, lowest(rest)) ? effect : 0 - effect;
  }
  return worth;
}

/** The units that a delayed ability is going to destroy. */
export function doomedUnits(state: KardsState, cardValues: CardValues): UnitSet {
  let doomed = 0;
  for (let rest = state.extra(Extra.Grants); rest !== 0; rest = withoutLowest(rest)) {
    if (cardValues.ofAbility(state.grant(lowest(rest), Grant.Ability)).doomsLinked)
      doomed |= unitsInRegister(state, Register.Links + lowest(rest));
  }
  return doomed & state.everything & ALL_UNITS;
}

const changeTo = (state: KardsState, card: Thing, stat: CardStat): number =>
  cardStat(state, card, stat) - baseStat(state, card, stat);

/** For how a card in a hand or deck differs from its print. A cost that changed for this turn does not count. */
export const changesWorth = (state: KardsState, card: Thing): number =>
  (state.note(card, Note.Stats) | state.note(card, Note.Keywords)) === 0 ? 0 : weighChanges(state, card);

function weighChanges(state: KardsState, card: Thing): number {
  const turnCost = state.note(card, Note.Flags) >> Flag.TurnCost;
  const cost = atLeastZero(cardStat(state, card, CardStat.Cost) - turnCost);
  const kredits =
    baseStat(state, card, CardStat.Cost) - cost - changeTo(state, card, CardStat.ActivationCost);
  const stats = changeTo(state, card, CardStat.Attack) + changeTo(state, card, CardStat.Defense);
  const keywords = sizeOf(keywordsAt(state, card)) - sizeOf(cardAt(state, card).keywords);
  return WORTH.cardKredit * kredits + WORTH.cardStat * stats + WORTH.cardKeyword * keywords;
}

const isChanged = (state: KardsState, card: Thing): boolean =>
  (state.note(card, Note.Stats) | state.note(card, Note.Keywords) | state.note(card, Note.Flags)) !== 0;

/**
 * What pays off only in later turns: knowledge, and changes to the decks. Basic cards change some of this too,
 * so it is counted only for the play of any other card. A card that is added to either deck is taken to help.
 */
export function longTermWorth(state: KardsState, player: Player): number {
  const enemy = enemyOf(player);
  const enemyCards = state.side(enemy, Side.DeckSize) + state.side(enemy, Side.HandSize);
  let worth = WORTH.knownCard * state.side(enemy, Side.Known) - WORTH.enemyDeckCard * enemyCards;
  let changes = 0;
  for (let index = state.side(player, Side.DeckSize) - 1; index >= 0; index--) {
    const card = deckPlace(player, index);
    if (!isChanged(state, card)) continue;
    changes += changesWorth(state, card);
    worth += WORTH.createdInDeck * +hasFlag(state, card, Flag.Created);
    worth += WORTH.topCardSeen * +hasFlag(state, card, Flag.Seen);
  }
  for (let index = state.side(enemy, Side.DeckSize) - 1; index >= 0; index--) {
    const card = deckPlace(enemy, index);
    if (!isChanged(state, card)) continue;
    changes -= changesWorth(state, card);
    worth += (WORTH.createdInDeck + WORTH.enemyDeckCard) * +hasFlag(state, card, Flag.Created);
  }
  // Most cards of a deck are never drawn.
  return worth + (changes >> 2);
}

/**
 * For choosing among cards, in place of their worth in hand: a dearer card is a stronger one, if it can be played soon.
 * The next card of the deck counts if its player has put it there.
 */
export function handPower(state: KardsState, player: Player, cardValues: CardValues): number {
  const top = deckPlace(player, state.side(player, Side.DeckSize) - 1);
  const knowsTop = state.side(player, Side.DeckSize) > 0 && hasFlag(state, top, Flag.Seen);
  let power = knowsTop ? powerOf(state, top, player) >> 1 : 0;
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    power += powerOf(state, handPlace(player, index), player);
    power -= cardValues.of(state.handCard(player, index)).inHand;
  }
  return power;
}

function powerOf(state: KardsState, card: Thing, player: Player): number {
  const short = atLeastZero(costAt(state, card) - state.side(player, Side.Slots) - 1);
  return WORTH.power * (2 + baseStat(state, card, CardStat.Cost)) - WORTH.outOfReach * short;
}

/** The grants that end with this phase without having anything left to do, one bit each. */
export function endingGrants(state: KardsState, cardValues: CardValues): number {
  let ending = 0;
  for (let rest = state.extra(Extra.Grants); rest !== 0; rest = withoutLowest(rest)) {
    const grant = lowest(rest);
    const { waitsForTurn } = cardValues.ofAbility(state.grant(grant, Grant.Ability));
    ending |= +(state.grant(grant, Grant.Expiry) === phaseNumber(state) && !waitsForTurn) << grant;
  }
  return ending;
}

const heldBack = (state: KardsState): UnitSet =>
  state.group(Group.Arrived) |
  state.group(Group.Moved) |
  state.group(Group.Attacked) |
  state.group(Group.Pinned);

function turnDiscount(state: KardsState, player: Player): number {
  let discount = 0;
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    const card = handPlace(player, index);
    discount += atLeastZero(baseStat(state, card, CardStat.Cost) - costAt(state, card));
  }
  return discount;
}

/** Whether a play that led from one state to the other may have made the turn's other plays better. */
export function improvesTurn(before: KardsState, after: KardsState, cardValues: CardValues): boolean {
  const player = before.active;
  const units = before.forcesOf(player) & after.forcesOf(player) & ALL_UNITS;
  const freed = heldBack(before) & ~heldBack(after);
  const advanced = after.group(Group.AtFront) & ~before.group(Group.AtFront);
  // A unit that is going to be lost anyway has nothing to fear from an attack.
  const doomed = doomedUnits(after, cardValues) & ~doomedUnits(before, cardValues);
  return (
    ((freed | advanced | doomed) & units) !== 0 ||
    (endingGrants(after, cardValues) & ~before.extra(Extra.Grants)) !== 0 ||
    turnDiscount(after, player) > turnDiscount(before, player)
  );
}
