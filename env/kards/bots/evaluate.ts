import { includes, lowest, sizeOf, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { type Card, CardType, Moment } from '../cards/card.js';
import { armorIn, countPluginKeywords, Keyword, plainKeywordsIn } from '../cards/keywords.js';
import { hasRoom, isFrontOpenTo } from '../rules/battlefield.js';
import { ableToAttack } from '../rules/readiness.js';
import { guardedIn } from '../rules/targeting.js';
import {
  Change,
  FRONT,
  Group,
  hqOf,
  type LineId,
  NO_UNIT,
  Pile,
  Side,
  Stat,
  type UnitRef,
  type UnitSet,
} from '../state/cells.js';
import { HQ_DEFENSE, MOST_SLOTS } from '../state/limits.js';
import { unitAt } from '../state/line.js';
import { hasMark, Held, type KardsState } from '../state/state.js';
import type { Appraisals } from './appraisal.js';

/** Points, of which a 3/3 for three kredits has about 70. They are whole, since V8 boxes fractions. */
const enum Worth {
  Unit = 5,
  Attack = 11,
  Defense = 11,
  /** For each point of attack. */
  Artillery = 13,
  Bomber = 3,
  Fighter = 1,
  Pinned = -5,
  Fury = 5,
  Shock = 3,
  Ambush = 3,
  /** For each point of attack that can hit the enemy HQ. */
  Threat = 9,
  ActivationCost = -7,
  Armor = 18,
  Keyword = 3,
  Mobilize = 18,
  PluginKeyword = 10,
  /** For each point of attack of a unit next to a Guard. */
  Guarded = 2,
  GuardedHq = 10,
  Front = 18,
  GroundAtFront = 6,
  RangedAtFront = -8,
  FullSupport = -16,
  HqDefense = 5,
  HqDanger = 6,
  /** For having enough attack in reach to destroy the other HQ: the waiting player strikes first. */
  OwnLethalThreat = 20,
  EnemyLethalThreat = 180,
  EnemyCard = 18,
  Slot = 7,
  /** For each point of a bonus that ends with the turn, while its unit can still use it. */
  TurnAttack = 9,
  TurnDiscount = 9,
}

/** How good the position is for `player`, who is in the middle of their turn. */
export function evaluate(state: KardsState, player: Player, appraisals: Appraisals): number {
  const enemy = enemyOf(player);
  const own = forcesWorth(state, player, appraisals) + handWorth(state, player, appraisals);
  const theirs = forcesWorth(state, enemy, appraisals) + Worth.EnemyCard * state.side(enemy, Side.HandSize);
  return own - theirs;
}

export const rangedUnits = (state: KardsState): UnitSet =>
  state.ofType(CardType.Artillery) | state.ofType(CardType.Fighter) | state.ofType(CardType.Bomber);

function forcesWorth(state: KardsState, player: Player, appraisals: Appraisals): number {
  let worth = hqWorth(state.defenseOf(hqOf(player))) + slotsWorth(state.side(player, Side.Slots));
  for (let rest = state.unitsOf(player); rest !== 0; rest = withoutLowest(rest)) {
    worth += unitWorth(state, lowest(rest), appraisals);
  }
  if (!hasRoom(state, player)) worth += Worth.FullSupport;
  if (state.holdsFront(player)) worth += frontWorth(state);
  return worth + coverWorth(state, player) + threatWorth(state, player);
}

/** Each point matters more as the HQ gets lower. */
function hqWorth(defense: number): number {
  const lost = Math.max(0, HQ_DEFENSE - defense);
  return Worth.HqDefense * defense - ((Worth.HqDanger * lost * lost) >> 4);
}

/** An early slot pays for more turns than a late one. */
function slotsWorth(slots: number): number {
  const missing = MOST_SLOTS - slots;
  return Worth.Slot * (slots - ((missing * missing) >> 1));
}

function unitWorth(state: KardsState, unit: UnitRef, appraisals: Appraisals): number {
  const card = state.cardOf(unit);
  const keywords = state.stat(unit, Stat.Keywords);
  const perAttack = attackWorth(state, unit, card);
  let worth =
    Worth.Unit +
    perAttack * state.attackOf(unit) +
    Worth.Defense * state.defenseOf(unit) +
    Worth.ActivationCost * Math.min(4, state.activationCostOf(unit));
  if (keywords !== 0) {
    worth +=
      Worth.Keyword * sizeOf(plainKeywordsIn(keywords)) +
      Worth.Mobilize * +includes(keywords, Keyword.Mobilize) +
      Worth.Armor * armorIn(keywords) +
      Worth.PluginKeyword * countPluginKeywords(keywords);
  }
  if (state.isIn(Group.WithAbilities, unit)) worth += appraisals.of(card).lasting;
  return state.isIn(Group.ChangedThisTurn, unit) ? worth + passingWorth(state, unit, perAttack) : worth;
}

function attackWorth(state: KardsState, unit: UnitRef, { type }: Card): number {
  const keywords = state.stat(unit, Stat.Keywords);
  return (
    Worth.Attack +
    Worth.Artillery * +(type === CardType.Artillery) +
    Worth.Bomber * +(type === CardType.Bomber) +
    Worth.Fighter * +(type === CardType.Fighter) +
    Worth.Fury * +includes(keywords, Keyword.Fury) +
    Worth.Shock * +includes(keywords, Keyword.Shock) +
    Worth.Ambush * +includes(keywords, Keyword.Ambush) +
    Worth.Pinned * +state.isIn(Group.Pinned, unit)
  );
}

/** Takes back what `unitWorth` gave for changes that end with the turn, but for the use still to be had. */
function passingWorth(state: KardsState, unit: UnitRef, perAttack: number): number {
  const attack = state.change(unit, Change.TurnAttack);
  const cost = state.change(unit, Change.TurnActivationCost);
  const defense = state.change(unit, Change.TurnDefenseBonus) - state.change(unit, Change.TurnDefensePenalty);
  const counted = perAttack * attack + Worth.ActivationCost * cost + Worth.Defense * defense;
  return (canStrikeNow(state, unit) ? Worth.TurnAttack * attack - Worth.TurnDiscount * cost : 0) - counted;
}

function canStrikeNow(state: KardsState, unit: UnitRef): boolean {
  const player = state.active;
  const hasTarget =
    state.holdsFront(enemyOf(player)) || includes(rangedUnits(state) | state.group(Group.AtFront), unit);
  const isFunded = state.activationCostOf(unit) <= state.side(player, Side.Kredits);
  return hasTarget && isFunded && includes(ableToAttack(state) & state.unitsOf(player), unit);
}

function frontWorth(state: KardsState): number {
  const front = state.group(Group.AtFront);
  const ranged = rangedUnits(state);
  return (
    Worth.Front + Worth.GroundAtFront * sizeOf(front & ~ranged) + Worth.RangedAtFront * sizeOf(front & ranged)
  );
}

function guardedOn(state: KardsState, lineId: LineId): UnitSet {
  const line = state.line(lineId);
  let units = 0;
  for (let rest = guardedIn(state, line); rest !== 0; rest = withoutLowest(rest)) {
    units |= 1 << unitAt(line, lowest(rest));
  }
  return units;
}

const hasGuard = (state: KardsState, player: Player): boolean =>
  (state.withKeyword(Keyword.Guard) & state.unitsOf(player)) !== 0;

/** Guards do most good next to the HQ and to units that hit hard. */
function coverWorth(state: KardsState, player: Player): number {
  if (!hasGuard(state, player)) return 0;
  const guarded = (guardedOn(state, player) | guardedOn(state, FRONT)) & state.forcesOf(player);
  let worth = Worth.GuardedHq * +includes(guarded, hqOf(player));
  for (let rest = guarded & state.unitsOf(player); rest !== 0; rest = withoutLowest(rest)) {
    worth += Worth.Guarded * (1 + state.attackOf(lowest(rest)));
  }
  return worth;
}

/** The units that could attack the other HQ from where they stand. */
function besiegers(state: KardsState, player: Player): UnitSet {
  const enemy = enemyOf(player);
  const bombers = state.ofType(CardType.Bomber);
  let units = rangedUnits(state) | state.group(Group.AtFront);
  if (hasGuard(state, enemy) && includes(guardedOn(state, enemy), hqOf(enemy))) {
    units &= bombers | state.ofType(CardType.Artillery);
  }
  if (state.ofType(CardType.Fighter) & state.unitsOf(enemy) & ~state.group(Group.AtFront)) units &= ~bombers;
  return units & state.unitsOf(player) & ~state.group(Group.Pinned);
}

function threatWorth(state: KardsState, player: Player): number {
  let damage = 0;
  for (let rest = besiegers(state, player); rest !== 0; rest = withoutLowest(rest)) {
    const unit = lowest(rest);
    const passing = state.isIn(Group.ChangedThisTurn, unit) ? state.change(unit, Change.TurnAttack) : 0;
    damage += Math.max(0, state.stat(unit, Stat.Attack) - passing) << +state.has(unit, Keyword.Fury);
  }
  const lethal = player === state.active ? Worth.OwnLethalThreat : Worth.EnemyLethalThreat;
  return Worth.Threat * damage + (damage >= state.defenseOf(hqOf(enemyOf(player))) ? lethal : 0);
}

function handWorth(state: KardsState, player: Player, appraisals: Appraisals): number {
  let worth = 0;
  for (let index = 0; index < state.side(player, Side.HandSize); index++) {
    const card = state.handCard(player, index);
    const { held, lasting } = appraisals.of(card);
    worth += held;
    if (hasMark(state.inPile(player, Pile.Hand, index), Held.Armed) && mayFire(state, card, player)) {
      worth += lasting >> 1;
    }
  }
  return worth;
}

/** Whether the enemy has the means to set a countermeasure off in its next turn. */
function mayFire(state: KardsState, { abilities }: Card, owner: Player): boolean {
  for (let index = 0; index < abilities.length; index++) {
    const { moment, gate } = abilities[index];
    const enemy = enemyOf(owner);
    const holdsCards = state.side(enemy, Side.HandSize) > 0;
    if (moment === Moment.Deploy && holdsCards && hasRoom(state, enemy)) return true;
    if (moment === Moment.Order && holdsCards && state.side(enemy, Side.OrdersLeft) > 0) return true;
    for (let rest = likelySubjects(state, moment, owner); rest !== 0; rest = withoutLowest(rest)) {
      if (gate?.(state, owner, NO_UNIT, lowest(rest)) !== false) return true;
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
