import { includes, keepIf, lesser, lowest, only, packBytes, sizeOf, withoutLowest } from '../../core/bits.js';
import { enemyOf, type Player } from '../../core/header.js';
import { CardType } from '../state/card.js';
import { FRONT, Group, hqOf, isHq, RECORDS, Side, Stat, type UnitRef, type UnitSet } from '../state/cells.js';
import { Ban } from '../state/extension.js';
import { armedIn } from '../state/hand.js';
import { armorIn, Keyword } from '../state/keywords.js';
import { LINE_SIZE } from '../state/limits.js';
import { type Line, unitAt } from '../state/line.js';
import { atLeastZero, type KardsState } from '../state/state.js';
import { isFrontOpenTo } from '../rules/battlefield.js';
import { isReturnDamageDue } from '../rules/combat.js';
import { ableToAttack } from '../rules/readiness.js';
import { Defenses } from '../rules/targeting.js';
import { MAX_MEASURE } from '../encoding/lookahead-layout.js';
import type { CardValues } from '../bots/card-values.js';
import { guardedBy, unitWorth } from '../bots/evaluate.js';

/** Where each group of `MEASURES` starts, in words of four values. */
const enum Word {
  OwnForces = 0,
  EnemyForces = 5,
  OwnThreats = 10,
  EnemyThreats = 12,
  ThisTurn = 14,
  Count,
}

export const MEASURE_WORDS: number = Word.Count;

export const capped = (value: number): number => lesser(atLeastZero(value), MAX_MEASURE);

const capEach = (first: number, second: number, third: number, fourth: number): number =>
  packBytes(capped(first), capped(second), capped(third), capped(fourth));

export function packCapped(first: number, second: number, third: number, fourth: number): number {
  const areAllSmall = (first | second | third | fourth) >>> 6 === 0;
  return areAllSmall ? packBytes(first, second, third, fourth) : capEach(first, second, third, fourth);
}

/** From the points of `evaluate`. */
export const toWorth = (points: number): number => (points + 4) >> 3;

const defenses = new Defenses();
/** Twice as long as it need be, since V8 is slower to reach a typed array of 64 bytes or less. */
const damageTaken = new Int32Array(2 * RECORDS);

/** The measures of one position, in the order of the layout. Threats count stats and keywords, and not abilities. */
export class Measures {
  readonly words: Int32Array = new Int32Array(Word.Count);
  readonly worths: Int32Array = new Int32Array(RECORDS);
  /** By player: the damage that the other's units could deal to its HQ. */
  readonly hqThreats: Int32Array = new Int32Array(2);
  // These have the units of both players.
  threatened: UnitSet = 0;
  safelyThreatened: UnitSet = 0;
  killers: UnitSet = 0;

  constructor(private readonly cardValues: CardValues) {}

  measure(state: KardsState, player: Player): void {
    const ready = readyToAttack(state, player);
    this.threatened = this.safelyThreatened = this.killers = 0;
    for (let unit = 0; unit < RECORDS; unit++) damageTaken[unit] = 0;
    this.measureForces(state, player, Word.OwnForces);
    this.measureForces(state, enemyOf(player), Word.EnemyForces);
    this.measureThreats(state, enemyOf(player), 0, Word.EnemyThreats);
    this.measureThreats(state, player, ready, Word.OwnThreats);
  }

  /** The last three values of `UNIT`, for any of these units. */
  threatsTo(units: UnitSet): number {
    const { threatened, safelyThreatened, killers } = this;
    return packBytes(
      0,
      +((units & threatened) !== 0),
      +((units & safelyThreatened) !== 0),
      +((units & killers) !== 0),
    );
  }

  private measureForces(state: KardsState, player: Player, at: number): void {
    const { words, worths, cardValues } = this;
    const units = state.unitsOf(player);
    const front = state.group(Group.AtFront) & units;
    const aircraft = state.ofType(CardType.Fighter) | state.ofType(CardType.Bomber);
    const guardUnits = state.withKeyword(Keyword.Guard) & units;
    const guardedUnits = guardedBy(state, guardUnits);
    let frontAttack = 0,
      frontDefense = 0,
      attack = 0,
      defense = 0,
      cost = 0,
      worth = 0,
      artillery = 0;
    let air = 0,
      guarded = 0,
      pinned = 0,
      activationCost = 0,
      abilities = 0,
      armor = 0,
      guards = 0;
    for (let rest = units; rest !== 0; rest = withoutLowest(rest)) {
      const unit = lowest(rest);
      const unitAttack = state.attackOf(unit);
      const unitDefense = state.defenseOf(unit);
      frontAttack += keepIf(includes(front, unit), unitAttack);
      frontDefense += keepIf(includes(front, unit), unitDefense);
      attack += unitAttack;
      defense += unitDefense;
      cost += state.cardOf(unit).cost;
      worth += worths[unit] = toWorth(unitWorth(state, unit, cardValues));
      artillery += keepIf(state.typeOf(unit) === CardType.Artillery, unitAttack);
      air += keepIf(includes(aircraft, unit), unitAttack);
      guarded += keepIf(includes(guardedUnits, unit), unitAttack + 1);
      pinned += keepIf(state.isIn(Group.Pinned, unit), unitAttack);
      activationCost += state.activationCostOf(unit);
      abilities += keepIf(
        !state.isIn(Group.Suppressed, unit),
        cardValues.at(state.stat(unit, Stat.Card)).lasting,
      );
      armor += armorIn(state.stat(unit, Stat.Keywords));
      guards += keepIf(includes(guardUnits, unit), unitDefense);
    }
    words[at] = packCapped(
      state.defenseOf(hqOf(player)),
      state.side(player, Side.HandSize),
      state.side(player, Side.Slots),
      +includes(guardedUnits, hqOf(player)),
    );
    words[at + 1] = packCapped(sizeOf(units & ~front), sizeOf(front), frontAttack, frontDefense);
    words[at + 2] = packCapped(attack, defense, cost, worth);
    words[at + 3] = packCapped(artillery, air, guarded, pinned);
    words[at + 4] = packCapped(activationCost, toWorth(abilities), armor, guards);
  }

  /** For the observer it also writes `Word.ThisTurn`, from the `ready` units. */
  private measureThreats(state: KardsState, player: Player, ready: UnitSet, at: number): void {
    const enemy = enemyOf(player);
    const attackers = state.unitsOf(player) & ~state.group(Group.Pinned) & ~state.banned(Ban.Attack);
    const tanks = keepIf(isFrontOpenTo(state, player), state.ofType(CardType.Tank));
    const atFront = state.group(Group.AtFront);
    const frontLine = state.line(FRONT);
    const supportLine = state.line(enemy);
    if (attackers !== 0) defenses.scan(state, enemy, attackers);
    let kills = 0,
      safeKills = 0,
      allKills = 0,
      killers = 0,
      safeKillers = 0;
    let readyAttack = 0,
      readyHqDamage = 0,
      readyKills = 0;

    for (let rest = attackers; rest !== 0; rest = withoutLowest(rest)) {
      const unit = lowest(rest);
      const isReady = includes(ready, unit);
      const attack = state.attackOf(unit);
      const fury = +state.has(unit, Keyword.Fury);
      readyAttack += keepIf(isReady, attack);
      let places = defenses.targetsOf(state.typeOf(unit), includes(atFront | tanks, unit));
      for (; places !== 0; places = withoutLowest(places)) {
        const target = targetAt(frontLine, supportLine, lowest(places));
        const damage = damageTo(state, target, attack);
        damageTaken[target] += damage << fury;
        if (isHq(target)) {
          readyHqDamage += keepIf(isReady, damage);
          continue;
        }
        allKills |= keepIf(damageTaken[target] >= state.defenseOf(target), only(target));
        if (damage < state.defenseOf(target)) continue;
        const survives = survivesAttacking(state, unit, target);
        if (!survives && state.has(target, Keyword.Ambush)) continue;
        kills |= only(target);
        killers |= only(unit);
        safeKills |= keepIf(survives, only(target));
        safeKillers |= keepIf(survives, only(unit));
        readyKills |= keepIf(isReady, only(target));
      }
    }

    const { words } = this;
    const hqThreat = (this.hqThreats[enemy] = damageTaken[hqOf(enemy)]);
    const front = atFront & state.unitsOf(enemy);
    const isLethal = hqThreat >= state.defenseOf(hqOf(enemy));
    words[at] = packCapped(hqThreat, +isLethal, +(front !== 0 && (front & ~allKills) === 0), sizeOf(killers));
    words[at + 1] = packCapped(
      this.worthOf(kills),
      this.worthOf(safeKills),
      this.worthOf(allKills & ~kills),
      sizeOf(safeKillers),
    );
    if (at === Word.OwnThreats)
      words[Word.ThisTurn] = packCapped(
        readyAttack,
        readyHqDamage,
        this.worthOf(readyKills),
        sizeOf(armedIn(state, player)),
      );
    this.threatened |= kills;
    this.safelyThreatened |= safeKills;
    this.killers |= killers;
  }

  private worthOf(units: UnitSet): number {
    let worth = 0;
    for (let rest = units; rest !== 0; rest = withoutLowest(rest)) worth += this.worths[lowest(rest)];
    return worth;
  }
}

function readyToAttack(state: KardsState, player: Player): UnitSet {
  let ready = 0;
  for (let rest = ableToAttack(state, 0) & state.unitsOf(player); rest !== 0; rest = withoutLowest(rest)) {
    ready |= keepIf(
      state.activationCostOf(lowest(rest)) <= state.side(player, Side.Kredits),
      only(lowest(rest)),
    );
  }
  return ready;
}

/** For a member of `Targets`. */
const targetAt = (front: Line, support: Line, target: number): UnitRef =>
  target < LINE_SIZE ? unitAt(front, target) : unitAt(support, target - LINE_SIZE);

const damageTo = (state: KardsState, receiver: UnitRef, attack: number): number =>
  atLeastZero(attack - armorIn(state.stat(receiver, Stat.Keywords)));

const survivesAttacking = (state: KardsState, unit: UnitRef, target: UnitRef): boolean =>
  !isReturnDamageDue(state.typeOf(unit), state.typeOf(target), state.has(unit, Keyword.Shock)) ||
  damageTo(state, unit, state.attackOf(target)) < state.defenseOf(unit);
