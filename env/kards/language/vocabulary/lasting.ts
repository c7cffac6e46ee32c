import { firstFew, only } from '../../../core/bits.js';
import { type Aura, CardType, DamageKind, DamageStage, isUnit } from '../../state/card.js';
import { Change, isHq, NO_UNIT, Stat, type UnitRef } from '../../state/cells.js';
import { type Context, type Filter, Found, passes, type Selection } from '../../state/context.js';
import { Ban, BANS, PERMITS, type Thing } from '../../state/extension.js';
import { combineKeywords, type Keywords, widenForRemoval } from '../../state/keywords.js';
import { MAX_AMOUNT, MAX_GROWTH } from '../../state/limits.js';
import { atLeastZero, type KardsState } from '../../state/state.js';
import {
  asUnit,
  cardAt,
  CardStat,
  cardStat,
  changeCardStat,
  clamp,
  isOnBattlefield,
  keywordsAt,
  pluginKeywordsAt,
  setCardKeywords,
  sideOf,
  Where,
  whereIs,
} from '../../state/things.js';
import { type Duration, DURATIONS } from '../../rules/grants.js';
import { changeCost } from '../../rules/hand.js';
import { grantKeywords } from '../../rules/keywords.js';
import { auraPart, canGrow, fullDefense, modify, modifyThisTurn } from '../../rules/stats.js';
import type { Traits } from './plugin.js';
import {
  defineEffect,
  type EffectWord,
  integer,
  option,
  optional,
  type WordParameter,
  type WordParameters,
} from './word.js';

/** The effects that an aura can have. Any other ability gives them for a duration. */

interface Changes {
  attack: number;
  defense: number;
  activationCost: number;
  cost: number;
  minCost: number;
  duration: Duration;
}

type Values = Partial<Omit<Changes, 'duration' | 'minCost'>> & { duration: Duration };

export const DURATION = option(DURATIONS, 'permanent');

const change = integer(-99, 99, 0);
const value = (least: number): WordParameter => optional(integer(least, 99));
const against = optional({ type: 'filter', about: 'Only with these as the other party.' });

export function reportChange(state: KardsState, card: Thing): void {
  state.report?.card('cardChanged', sideOf(state, card), cardAt(state, card));
}

function addStats(total: Aura, attack: number, defense: number, activationCost: number): void {
  total.attack += attack;
  total.defenseBonus += Math.max(0, defense);
  total.defensePenalty += Math.max(0, -defense);
  total.activationCost += activationCost;
}

function addChanges(total: Aura, changes: Changes): void {
  addStats(total, changes.attack, changes.defense, changes.activationCost);
  total.cost += changes.cost;
  total.minCost = Math.max(total.minCost, changes.minCost);
}

function changeUnit(
  state: KardsState,
  unit: UnitRef,
  { attack, defense, activationCost, duration }: Changes,
): void {
  const size =
    Math.abs(state.stat(unit, Stat.Attack)) +
    state.stat(unit, Stat.MaxDefense) +
    Math.abs(state.stat(unit, Stat.ActivationCost));
  if ((attack | defense | activationCost) === 0 || !canGrow(state, size)) return;
  (duration === 'turn' ? modifyThisTurn : modify)(state, unit, attack, defense, activationCost);
}

/** Of a card's stats, only its cost can change for one turn. */
function changeCard(state: KardsState, card: Thing, changes: Changes): void {
  const cost = cardStat(state, card, CardStat.Cost);
  const floor = changes.minCost > 0 ? Math.min(cost, changes.minCost) - cost : changes.cost;
  if (changes.duration === 'permanent' && isUnit(cardAt(state, card))) {
    changeCardStat(state, card, CardStat.Attack, changes.attack);
    changeCardStat(state, card, CardStat.Defense, changes.defense);
    changeCardStat(state, card, CardStat.ActivationCost, changes.activationCost);
  }
  changeCost(state, card, Math.max(changes.cost, floor), changes.duration === 'turn');
  reportChange(state, card);
}

function applyChanges({ state }: Context, thing: Thing, changes: Changes): void {
  if (isOnBattlefield(thing)) changeUnit(state, thing, changes);
  else changeCard(state, thing, changes);
}

const VALUE_BITS = 10;
const packed = (number: number, index: number): number =>
  (clamp(number, -511, 511) & firstFew(VALUE_BITS)) << (index * VALUE_BITS);
const unpacked = (values: number, index: number): number =>
  (values << (32 - (index + 1) * VALUE_BITS)) >> (32 - VALUE_BITS);

const freeze = ({ attack, defense, activationCost }: Changes): number =>
  packed(attack, 0) | packed(defense, 1) | packed(activationCost, 2);
const thaw = (total: Aura, values: number): void =>
  addStats(total, unpacked(values, 0), unpacked(values, 1), unpacked(values, 2));

/** A stat without auras, and for defense without damage. */
function ownStat(state: KardsState, thing: Thing, stat: CardStat): number {
  if (!isOnBattlefield(thing) || stat === CardStat.Cost) return cardStat(state, thing, stat);
  if (stat === CardStat.Attack)
    return state.stat(thing, Stat.Attack) - auraPart(state, thing, Change.AuraAttack);
  if (stat === CardStat.ActivationCost) {
    return state.stat(thing, Stat.ActivationCost) - auraPart(state, thing, Change.AuraActivationCost);
  }
  const fromAuras =
    auraPart(state, thing, Change.AuraDefenseBonus) - auraPart(state, thing, Change.AuraDefensePenalty);
  return state.stat(thing, Stat.MaxDefense) - fromAuras;
}

const differences: Changes = {
  attack: 0,
  defense: 0,
  activationCost: 0,
  cost: 0,
  minCost: 0,
  duration: 'permanent',
};

const gapTo = (state: KardsState, thing: Thing, stat: CardStat, wanted: number | undefined): number =>
  wanted === undefined ? 0 : wanted - ownStat(state, thing, stat);

/** The changes that would give a thing these values. */
function changesTo(state: KardsState, thing: Thing, values: Values): Changes {
  differences.attack = gapTo(state, thing, CardStat.Attack, values.attack);
  differences.defense = gapTo(state, thing, CardStat.Defense, values.defense);
  differences.activationCost = gapTo(state, thing, CardStat.ActivationCost, values.activationCost);
  differences.cost = gapTo(state, thing, CardStat.Cost, values.cost);
  differences.duration = values.duration;
  return differences;
}

/** Setting defense is no repair and no damage, so it triggers neither. */
function setDefense(state: KardsState, target: UnitRef, defense: number): void {
  const gap = defense - state.defenseOf(target);
  if (gap === 0) return;
  state.setStat(target, Stat.Defense, defense);
  state.report?.modified(target, 0, gap, 0);
}

function clearDamage(state: KardsState, unit: UnitRef, { defense }: Values): void {
  if (defense !== undefined) setDefense(state, unit, fullDefense(state, unit));
}

const SOURCES = ['any', 'combat', 'attack', 'defense', 'effects', 'orders'];

interface DamageFilter {
  against?: Filter;
  source: string;
}

/** `attacking` is the kind of damage that this stage sees while its holder is the attacker. */
function concerns(context: Context, kind: DamageKind, attacking: DamageKind, args: DamageFilter): boolean {
  const { source } = args;
  if (args.against !== undefined && !passes(args.against, context, context.subject)) return false;
  if (source === 'any') return true;
  if (kind !== DamageKind.Effect)
    return source === 'combat' || source === (kind === attacking ? 'attack' : 'defense');
  return (
    source === 'effects' ||
    (source === 'orders' && cardAt(context.state, context.other).type === CardType.Order)
  );
}

const damageFilter: WordParameters = { against, source: option(SOURCES, 'any'), duration: DURATION };

const changingDamage = (
  damageStage: DamageStage,
  attacking: DamageKind,
  more: Traits,
  less: Traits,
): EffectWord =>
  defineEffect<DamageFilter & { add: number; times: number; max?: number }>({
    on: ['unit', 'hq'],
    parameters: {
      add: change,
      times: integer(0, 9, 1),
      max: optional(integer(0, MAX_AMOUNT)),
      ...damageFilter,
    },
    damageStage,
    changeDamage: (context, kind, args) =>
      concerns(context, kind, attacking, args)
        ? Math.min(atLeastZero(context.amount + args.add) * args.times, args.max ?? MAX_GROWTH)
        : context.amount,
    traits: ({ add, times }) => (add > 0 || times > 1 ? more : less),
  });

const everyone = new Found();

export const LASTING = {
  modify: defineEffect<Changes>({
    on: ['unit', 'hand', 'deck'],
    parameters: {
      attack: change,
      defense: change,
      activationCost: change,
      duration: DURATION,
      cost: change,
      minCost: integer(0, 99, 0),
    },
    durations: ['permanent', 'turn'],
    apply: applyChanges,
    aura: (_, total, changes) => addChanges(total, changes),
    freeze: (_, __, changes) => freeze(changes),
    thaw,
    traits: ({ attack, defense, activationCost, cost }) => ({
      attackBoost: Math.max(0, attack),
      defenseBoost: Math.max(0, defense),
      kredits: Math.max(0, -activationCost) + Math.max(0, -cost),
      damage: Math.max(0, -defense),
      disable: +(attack < 0 || activationCost > 0 || cost > 0),
    }),
  }),
  set: defineEffect<Values>({
    on: ['unit', 'hq', 'hand', 'deck'],
    parameters: {
      attack: value(0),
      defense: value(1),
      activationCost: value(0),
      cost: value(0),
      duration: DURATION,
    },
    durations: ['permanent', 'turn'],
    apply(context, thing, values) {
      const { state } = context;
      if (whereIs(thing) === Where.Hq)
        return setDefense(state, thing, values.defense ?? state.defenseOf(thing));
      if (isOnBattlefield(thing)) clearDamage(state, thing, values);
      applyChanges(context, thing, changesTo(state, thing, values));
    },
    aura: ({ state, each }, total, values) => addChanges(total, changesTo(state, each, values)),
    freeze({ state }, unit, values) {
      if (!isHq(unit)) clearDamage(state, unit, values);
      return freeze(changesTo(state, unit, values));
    },
    thaw,
    traits: () => ({ disable: 1 }),
  }),
  grantKeyword: defineEffect<{ keyword: Keywords }>({
    on: ['unit', 'hand', 'deck'],
    parameters: { keyword: { type: 'keyword' }, duration: DURATION },
    durations: ['permanent'],
    apply({ state }, thing, { keyword: { keywords, pluginKeywords } }) {
      if (isOnBattlefield(thing)) return grantKeywords(state, thing, keywords, pluginKeywords);
      setCardKeywords(
        state,
        thing,
        combineKeywords(keywordsAt(state, thing), keywords),
        pluginKeywordsAt(state, thing) | pluginKeywords,
      );
      reportChange(state, thing);
    },
    aura(_, total, { keyword }) {
      total.keywords = combineKeywords(total.keywords, keyword.keywords);
      total.pluginKeywords |= keyword.pluginKeywords;
    },
    // Unlike another card's aura, it gives back a keyword that was used up.
    freeze({ state }, unit, { keyword }) {
      state.setChange(
        unit,
        Change.LostKeywords,
        state.change(unit, Change.LostKeywords) & ~widenForRemoval(keyword.keywords),
      );
      state.setChange(
        unit,
        Change.LostPluginKeywords,
        state.change(unit, Change.LostPluginKeywords) & ~keyword.pluginKeywords,
      );
      return 0;
    },
    traits: ({ keyword }) =>
      /guard|smokescreen|ambush|Armor/.test(keyword) ? { defenseBoost: 1 } : { attackBoost: 1 },
  }),
  forbid: defineEffect<{ action: (typeof BANS)[number]; against?: Filter }>({
    on: ['unit', 'hq', 'hand'],
    parameters: { action: option(BANS), against, duration: DURATION },
    aura(context, total, args) {
      const ban = BANS.indexOf(args.action);
      everyone.reset(context.state.everything);
      const others = args.against === undefined ? everyone.units : args.against(context, everyone).units;
      if (ban === Ban.BeAttacked) total.cannotBeAttackedBy |= others;
      else if (args.against !== undefined) total.cannotAttack |= others;
      else total.bans |= only(ban);
    },
    traits: ({ action }) =>
      /^(be(?!Repaired)|takeDamage|retreat)/.test(action) ? { defenseBoost: 2 } : { disable: 1 },
  }),
  allow: defineEffect<{ action: (typeof PERMITS)[number] }>({
    on: ['unit', 'hq'],
    parameters: { action: option(PERMITS), duration: DURATION },
    aura: (_, total, { action }) => void (total.permits |= only(PERMITS.indexOf(action))),
    traits: () => ({ attackBoost: 1 }),
  }),
  changeDamageDealt: changingDamage(DamageStage.Dealt, DamageKind.Attack, { attackBoost: 2 }, { disable: 1 }),
  changeDamageTaken: changingDamage(
    DamageStage.Taken,
    DamageKind.Return,
    { disable: 1 },
    { defenseBoost: 2 },
  ),
  redirectDamage: defineEffect<DamageFilter & { to?: Selection }>({
    on: ['unit', 'hq'],
    parameters: {
      to: optional({ type: 'reference', about: 'Who takes it instead: this unit unless given.' }),
      ...damageFilter,
    },
    damageStage: DamageStage.Redirected,
    changeDamage(context, kind, args) {
      if (!concerns(context, kind, DamageKind.Return, args)) return NO_UNIT;
      return asUnit(args.to === undefined ? context.source : args.to(context).first);
    },
    traits: () => ({ defenseBoost: 2 }),
  }),
};
