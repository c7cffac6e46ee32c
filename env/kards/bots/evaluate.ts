import { includes, keepIf, lesser, lowest, sizeOf, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { UNIT_TYPES } from '../cards/definition.js';
import { type Card, CardType, Moment } from '../state/card.js';
import { Change, Group, hqOf, Pile, Side, Stat, type UnitRef, type UnitSet } from '../state/cells.js';
import { Context } from '../state/context.js';
import { Ban, Permit } from '../state/extension.js';
import { armedIn, cardIndexOf } from '../state/hand.js';
import { armorIn, Keyword, type KeywordSet } from '../state/keywords.js';
import { HQ_DEFENSE, MAX_SLOTS } from '../state/limits.js';
import { neighboursOf } from '../state/line.js';
import { atLeastZero, type KardsState } from '../state/state.js';
import { NOTHING } from '../state/things.js';
import { hasRoom, isFrontOpenTo } from '../rules/battlefield.js';
import { ableToAttack } from '../rules/readiness.js';
import { inReachOfHq, rangedUnits } from '../rules/targeting.js';
import { BASIC_KEYWORDS, basicKeywordsIn, countOtherKeywords } from '../encoding/layout.js';
import type { CardValues } from './card-values.js';
import { doomedUnits, extensionWorth } from './evaluate-extension.js';

/** Points, of which a 3/3 for three kredits has about 65. They are whole, since V8 boxes fractions.
 * A penalty that is multiplied is subtracted, since a negative factor can give -0, which is no integer to V8. */
const WORTH = {
  unit: 5,
  attack: 11,
  defense: 11,
  /** For each point of attack. */
  infantry: 0,
  tank: 0,
  artillery: 13,
  bomber: 3,
  fighter: 1,
  pinned: -5,
  fury: 5,
  shock: 3,
  ambush: 3,
  /** For each point of attack that can hit the enemy HQ. */
  threat: 9,
  activationCost: 7,
  armor: 18,
  keyword: 3,
  mobilize: 18,
  otherKeyword: 10,
  /** For each point of attack of a unit next to a Guard. */
  guarded: 2,
  guardedHq: 10,
  front: 18,
  groundAtFront: 6,
  rangedAtFront: 8,
  fullSupport: -16,
  hqDefense: 5,
  hqDanger: 6,
  /** For having enough attack in reach to destroy the other HQ: the waiting player strikes first. */
  ownLethalThreat: 20,
  enemyLethalThreat: 180,
  enemyCard: 18,
  slot: 7,
  /** For each point of a bonus that ends with the turn, while its unit can still use it. */
  turnAttack: 9,
  turnDiscount: 9,
} as const;

/** How good the position is for `player`, who is in the middle of their turn. */
export function evaluate(state: KardsState, player: Player, cardValues: CardValues): number {
  const enemy = enemyOf(player);
  const guarded = allGuarded(state);
  const own = forcesWorth(state, player, guarded, cardValues) + handWorth(state, player, cardValues);
  const theirs =
    forcesWorth(state, enemy, guarded, cardValues) + WORTH.enemyCard * state.side(enemy, Side.HandSize);
  if (!state.isExtended) return own - theirs;
  const ownExtra = extensionWorth(state, player, cardValues) - doomedWorth(state, player, cardValues);
  const theirExtra = extensionWorth(state, enemy, cardValues) - doomedWorth(state, enemy, cardValues);
  return own + ownExtra - theirs - theirExtra;
}

/** The part of `forcesWorth` that delayed abilities are going to take away. */
function doomedWorth(state: KardsState, player: Player, cardValues: CardValues): number {
  const doomed = doomedUnits(state, cardValues) & state.unitsOf(player);
  let worth = 0;
  for (let rest = doomed; rest !== 0; rest = withoutLowest(rest)) {
    const unit = lowest(rest);
    const threat = keepIf(
      includes(hqAttackers(state, player, allGuarded(state)), unit),
      state.attackOf(unit),
    );
    worth += unitWorth(state, unit, cardValues) + WORTH.threat * threat;
  }
  return worth;
}

function forcesWorth(state: KardsState, player: Player, guarded: UnitSet, cardValues: CardValues): number {
  let worth = hqWorth(state.defenseOf(hqOf(player))) + slotsWorth(state.side(player, Side.Slots));
  for (let rest = state.unitsOf(player); rest !== 0; rest = withoutLowest(rest)) {
    worth += unitWorth(state, lowest(rest), cardValues);
  }
  if (!hasRoom(state, player)) worth += WORTH.fullSupport;
  if (state.holdsFront(player)) worth += frontWorth(state);
  return worth + coverWorth(state, player, guarded) + threatWorth(state, player, guarded);
}

/** Each point matters more as the HQ gets lower. */
function hqWorth(defense: number): number {
  const lost = atLeastZero(HQ_DEFENSE - defense);
  return WORTH.hqDefense * defense - ((WORTH.hqDanger * lost * lost) >> 4);
}

/** An early slot pays for more turns than a late one. */
function slotsWorth(slots: number): number {
  const missing = atLeastZero(MAX_SLOTS - slots);
  return WORTH.slot * (slots - ((missing * missing) >> 1));
}

/** For each set of basic keywords. */
const tabulate = (worthOf: (keywords: KeywordSet) => number): Int32Array =>
  Int32Array.from({ length: 2 ** BASIC_KEYWORDS }, (_, keywords) => worthOf(keywords));

const KEYWORDS_WORTH = tabulate(
  (keywords) => WORTH.keyword * sizeOf(keywords) + WORTH.mobilize * +includes(keywords, Keyword.Mobilize),
);
const KEYWORDS_PER_ATTACK = tabulate(
  (keywords) =>
    WORTH.fury * +includes(keywords, Keyword.Fury) +
    WORTH.shock * +includes(keywords, Keyword.Shock) +
    WORTH.ambush * +includes(keywords, Keyword.Ambush),
);
const TYPE_PER_ATTACK = Int32Array.from(UNIT_TYPES, (type) => WORTH.attack + WORTH[type]);

export function unitWorth(state: KardsState, unit: UnitRef, cardValues: CardValues): number {
  const keywords = state.stat(unit, Stat.Keywords);
  const perAttack =
    TYPE_PER_ATTACK[state.typeOf(unit)] +
    KEYWORDS_PER_ATTACK[basicKeywordsIn(keywords)] +
    keepIf(state.isIn(Group.Pinned, unit), WORTH.pinned);
  let worth =
    WORTH.unit +
    perAttack * state.attackOf(unit) +
    WORTH.defense * state.defenseOf(unit) -
    WORTH.activationCost * lesser(4, state.activationCostOf(unit)) +
    KEYWORDS_WORTH[basicKeywordsIn(keywords)] +
    WORTH.armor * armorIn(keywords);
  const pluginKeywords = state.stat(unit, Stat.PluginKeywords);
  if (((keywords >> BASIC_KEYWORDS) | pluginKeywords) !== 0)
    worth += WORTH.otherKeyword * countOtherKeywords(keywords, pluginKeywords);
  if (!state.isIn(Group.Suppressed, unit)) worth += cardValues.at(state.stat(unit, Stat.Card)).lasting;
  return state.isIn(Group.ChangedThisTurn, unit) ? worth + temporaryWorth(state, unit, perAttack) : worth;
}

/** Corrects `unitWorth` for changes that end with the turn: they count only if the unit can still attack. */
function temporaryWorth(state: KardsState, unit: UnitRef, perAttack: number): number {
  const attack = state.change(unit, Change.TurnAttack);
  const cost = state.change(unit, Change.TurnActivationCost);
  const defense = state.change(unit, Change.TurnDefenseBonus) - state.change(unit, Change.TurnDefensePenalty);
  const counted = perAttack * attack - WORTH.activationCost * cost + WORTH.defense * defense;
  return (canStrikeNow(state, unit) ? WORTH.turnAttack * attack - WORTH.turnDiscount * cost : 0) - counted;
}

function canStrikeNow(state: KardsState, unit: UnitRef): boolean {
  const player = state.active;
  const hasTarget = state.holdsFront(enemyOf(player)) || includes(inReachOfHq(state), unit);
  const isFunded = state.activationCostOf(unit) <= state.side(player, Side.Kredits);
  return hasTarget && isFunded && includes(ableToAttack(state, 0) & state.unitsOf(player), unit);
}

function frontWorth(state: KardsState): number {
  const front = state.group(Group.AtFront);
  const ranged = rangedUnits(state);
  return (
    WORTH.front + WORTH.groundAtFront * sizeOf(front & ~ranged) - WORTH.rangedAtFront * sizeOf(front & ranged)
  );
}

/** The units and HQs that stand next to these Guards, and are no Guards themselves. */
export function guardedBy(state: KardsState, guards: UnitSet): UnitSet {
  let units = 0;
  for (let rest = guards; rest !== 0; rest = withoutLowest(rest))
    units |= neighboursOf(state.line(state.lineOf(lowest(rest))), lowest(rest));
  return units & ~guards;
}

const allGuarded = (state: KardsState): UnitSet => guardedBy(state, state.withKeyword(Keyword.Guard));

/** The units that could attack the other HQ from where they stand. */
function hqAttackers(state: KardsState, player: Player, guarded: UnitSet): UnitSet {
  const enemy = enemyOf(player);
  const bombers = state.ofType(CardType.Bomber);
  const pastGuards = bombers | state.ofType(CardType.Artillery) | state.permitted(Permit.IgnoreGuard);
  const fighters = state.ofType(CardType.Fighter) & state.unitsOf(enemy) & ~state.group(Group.AtFront);
  const stopped = keepIf(includes(guarded, hqOf(enemy)), ~pastGuards) | keepIf(fighters !== 0, bombers);
  const held = state.group(Group.Pinned) | state.banned(Ban.Attack);
  return state.unitsOf(player) & inReachOfHq(state) & ~stopped & ~held;
}

/** Guards do most good next to the HQ and to units that hit hard. */
function coverWorth(state: KardsState, player: Player, guarded: UnitSet): number {
  let worth = keepIf(includes(guarded, hqOf(player)), WORTH.guardedHq);
  for (let rest = guarded & state.unitsOf(player); rest !== 0; rest = withoutLowest(rest)) {
    worth += WORTH.guarded * (1 + state.attackOf(lowest(rest)));
  }
  return worth;
}

function threatWorth(state: KardsState, player: Player, guarded: UnitSet): number {
  let damage = 0;
  for (let rest = hqAttackers(state, player, guarded); rest !== 0; rest = withoutLowest(rest)) {
    const unit = lowest(rest);
    const temporary = state.isIn(Group.ChangedThisTurn, unit) ? state.change(unit, Change.TurnAttack) : 0;
    damage += atLeastZero(state.stat(unit, Stat.Attack) - temporary) << +state.has(unit, Keyword.Fury);
  }
  const lethal = player === state.active ? WORTH.ownLethalThreat : WORTH.enemyLethalThreat;
  return WORTH.threat * damage + (damage >= state.defenseOf(hqOf(enemyOf(player))) ? lethal : 0);
}

function handWorth(state: KardsState, player: Player, cardValues: CardValues): number {
  let worth = 0;
  for (let index = state.side(player, Side.HandSize) - 1; index >= 0; index--) {
    worth += cardValues.at(cardIndexOf(state.inPile(player, Pile.Hand, index))).inHand;
  }
  for (let rest = armedIn(state, player); rest !== 0; rest = withoutLowest(rest)) {
    const card = state.handCard(player, lowest(rest));
    const { lasting, isBasic } = cardValues.of(card);
    if (!isBasic || mayFire(state, card, player)) worth += lasting >> 1;
  }
  return worth;
}

const trial = new Context();

/** Whether the enemy could trigger a basic countermeasure in its next turn. */
function mayFire(state: KardsState, { abilities }: Card, owner: Player): boolean {
  for (let index = 0; index < abilities.length; index++) {
    const { moment, gate } = abilities[index];
    const enemy = enemyOf(owner);
    const holdsCards = state.side(enemy, Side.HandSize) > 0;
    if (moment === Moment.Deploy && holdsCards && hasRoom(state, enemy)) return true;
    if (moment === Moment.Order && holdsCards && state.side(enemy, Side.OrdersLeft) > 0) return true;
    for (let rest = likelySubjects(state, moment, owner); rest !== 0; rest = withoutLowest(rest)) {
      trial.bind(state, owner, NOTHING).subject = lowest(rest);
      if (gate?.(trial) !== false) return true;
    }
  }
  return false;
}

function likelySubjects(state: KardsState, moment: Moment, owner: Player): UnitSet {
  const enemy = enemyOf(owner);
  const front = state.group(Group.AtFront);
  const ready = state.unitsOf(enemy) & ~state.group(Group.Pinned);
  if (moment === Moment.Move) return isFrontOpenTo(state, enemy) ? ready & ~front & ~rangedUnits(state) : 0;
  const farReaching = ready & (front | rangedUnits(state));
  if (moment === Moment.Attack) return state.holdsFront(owner) ? ready : farReaching;
  if (moment !== Moment.Attacked || ready === 0) return 0;
  return state.forcesOf(owner) & (farReaching === 0 ? front : ~0);
}
