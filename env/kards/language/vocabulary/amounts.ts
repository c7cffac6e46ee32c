import { firstFew, sizeOf } from '../../../core/bits.js';
import { enemyOf, type Player } from '../../../core/header.js';
import type { AmountRange } from '../../cards/definition.js';
import { CARD_INDEX_MASK, Global, Side } from '../../state/cells.js';
import type { Amount, Context, Found, Predicate, Selection } from '../../state/context.js';
import { Extra, Note, type Thing } from '../../state/extension.js';
import { armor, armorIn, Keyword } from '../../state/keywords.js';
import { MAX_GROWTH } from '../../state/limits.js';
import { positionOf } from '../../state/line.js';
import { atLeastZero, type KardsState } from '../../state/state.js';
import {
  activationCostAt,
  attackAt,
  baseStat,
  cardAt,
  CardStat,
  costAt,
  defenseAt,
  indexIn,
  isInHand,
  isOnBattlefield,
  keywordsAt,
  nationOf,
  noteOf,
} from '../../state/things.js';
import { amountAt } from '../../rules/history.js';
import { damageOn, fullDefense } from '../../rules/stats.js';
import { type ExpressionWord, option, optional, type WordParameters } from './word.js';

/** Amounts and conditions. */

export type StatReader = (state: KardsState, thing: Thing) => number;

const onBattlefield =
  (read: StatReader): StatReader =>
  (state, thing) =>
    isOnBattlefield(thing) ? read(state, thing) : 0;

function positionAt(state: KardsState, thing: Thing): number {
  if (isOnBattlefield(thing)) return positionOf(state.line(state.lineOf(thing)), thing);
  return isInHand(thing) ? indexIn(thing) : 0;
}

/** From Blitz to Shock, and Heavy Armor at any level. */
const COMBAT_KEYWORDS = firstFew(Keyword.Shock + 1) | armor(1);

export const STAT_READERS = {
  attack: attackAt,
  defense: defenseAt,
  maxDefense: (state, thing) =>
    isOnBattlefield(thing)
      ? fullDefense(state, thing)
      : atLeastZero(baseStat(state, thing, CardStat.Defense)),
  damage: onBattlefield(damageOn),
  cost: costAt,
  activationCost: activationCostAt,
  armor: (state, thing) => armorIn(keywordsAt(state, thing)),
  keywords: (state, thing) => sizeOf(keywordsAt(state, thing) & COMBAT_KEYWORDS),
  counters: (state, thing) => noteOf(state, thing, Note.Counters),
  turns: (state, thing) => noteOf(state, thing, Note.Turns),
  position: positionAt,
  amount: amountAt,
} satisfies Record<string, StatReader>;

export type StatName = keyof typeof STAT_READERS;
export const STAT_WORDS = Object.keys(STAT_READERS);

const QUALITIES = {
  nation: nationOf,
  type: (state, thing) => (cardAt(state, thing).index === 0 ? -1 : cardAt(state, thing).type),
  name: (state, thing) => cardAt(state, thing).index || -1,
  cost: (state, thing) => (cardAt(state, thing).index === 0 ? -1 : costAt(state, thing)),
} satisfies Record<string, StatReader>;

/** For each value, the latest count that met it. */
const metBy = new Int32Array(CARD_INDEX_MASK + 1);
let counts = 0;

function countDistinct(state: KardsState, found: Found, read: StatReader): number {
  let distinct = 0;
  counts = (counts + 1) | 0;
  for (let rank = found.size - 1; rank >= 0; rank--) {
    const value = read(state, found.at(rank));
    if (value < 0 || metBy[value] === counts) continue;
    metBy[value] = counts;
    distinct++;
  }
  return distinct;
}

export const TAKES = ['total', 'highest', 'lowest'] as const;

/** 0 if there are no things. */
export function combineStats(
  state: KardsState,
  found: Found,
  stat: StatName,
  take: (typeof TAKES)[number],
): number {
  let result = 0;
  for (let rank = 0, size = found.size; rank < size; rank++) {
    const value = STAT_READERS[stat](state, found.at(rank));
    if (take === 'total' || rank === 0) result += value;
    else result = take === 'highest' ? Math.max(result, value) : Math.min(result, value);
  }
  return result;
}

/** The first three are a player's. */
const VALUES = {
  slots: ({ state }, player) => state.side(player, Side.Slots),
  kredits: ({ state, owner }, player) =>
    state.side(player, player === owner ? Side.Kredits : Side.ShownKredits),
  fatigue: ({ state }, player) => state.side(player, Side.Fatigue),
  turn: ({ state }) => state.global(Global.Turn),
  eventAmount: ({ amount }) => amount,
  dealt: ({ state }) => state.extra(Extra.Dealt),
  excess: ({ state }) => state.extra(Extra.Excess),
} satisfies Record<string, (context: Context, player: Player) => number>;

export const PLAYER_VALUES = ['slots', 'kredits', 'fatigue'];
const SIDE = ['friendly', 'enemy'];

export const playerOn = ({ owner }: Context, side: string): Player =>
  side === 'enemy' ? enemyOf(owner) : owner;

const amount = <Args>(word: ExpressionWord<number, Args>): ExpressionWord<number> => word;

function arithmetic(
  name: string,
  combine: (a: number, b: number, state: KardsState) => number,
): ExpressionWord<number> {
  return amount<Record<string, readonly Amount[]>>({
    parameters: { [name]: { type: 'pair' } },
    evaluate: (context, args) => combine(args[name][0](context), args[name][1](context), context.state),
  });
}

export const AMOUNTS = {
  count: amount<{ count: Selection }>({
    parameters: { count: { type: 'selector' } },
    evaluate: (context, { count }) => count(context).size,
  }),
  stat: amount<{ stat: StatName; of?: Selection; take: (typeof TAKES)[number] }>({
    parameters: {
      stat: option(STAT_WORDS),
      of: optional({ type: 'selector' }),
      take: option(TAKES, 'total'),
    },
    evaluate: (context, { stat, of, take }) =>
      of === undefined
        ? STAT_READERS[stat](context.state, context.each)
        : combineStats(context.state, of(context), stat, take),
  }),
  distinct: amount<{ distinct: keyof typeof QUALITIES; of: Selection }>({
    parameters: { distinct: option(Object.keys(QUALITIES)), of: { type: 'selector' } },
    evaluate: (context, { distinct, of }) => countDistinct(context.state, of(context), QUALITIES[distinct]),
  }),
  value: amount<{ value: keyof typeof VALUES; player: string }>({
    parameters: { value: option(Object.keys(VALUES)), player: option(SIDE, 'friendly') },
    evaluate: (context, { value, player }) => VALUES[value](context, playerOn(context, player)),
  }),
  plus: arithmetic('plus', (a, b) => a + b),
  minus: arithmetic('minus', (a, b) => a - b),
  times: arithmetic('times', Math.imul),
  divide: arithmetic('divide', (a, b) => (b === 0 ? 0 : Math.floor(a / b) | 0)),
  least: arithmetic('least', (a, b) => Math.min(a, b)),
  most: arithmetic('most', (a, b) => Math.max(a, b)),
  random: arithmetic('random', (a, b, state) => Math.min(a, b) + state.chance(Math.abs(b - a) + 1)),
  if: amount<{ if: Predicate; then: Amount; else?: Amount }>({
    parameters: { if: { type: 'condition' }, then: { type: 'amount' }, else: optional({ type: 'amount' }) },
    evaluate: (context, args) => (args.if(context) ? args.then(context) : (args.else?.(context) ?? 0)),
  }),
} satisfies Record<string, ExpressionWord<number>>;

const condition = <Args>(word: ExpressionWord<boolean, Args>): ExpressionWord<boolean> => word;

/** Whether any of them gives that answer. */
function someGive(context: Context, conditions: readonly Predicate[], answer: boolean): boolean {
  for (let index = 0; index < conditions.length; index++)
    if (conditions[index](context) === answer) return true;
  return false;
}

const bound = optional({ type: 'amount' });
export const BOUND_PARAMETERS: WordParameters = { min: bound, max: bound, above: bound, below: bound };

export type CompiledBounds = Partial<Record<keyof AmountRange, Amount>>;

export const leastOf = (context: Context, { min, above }: CompiledBounds): number =>
  Math.max(
    min === undefined ? -MAX_GROWTH : min(context),
    above === undefined ? -MAX_GROWTH : above(context) + 1,
  );

export const mostOf = (context: Context, { max, below }: CompiledBounds): number =>
  Math.min(
    max === undefined ? 2 * MAX_GROWTH : max(context),
    below === undefined ? 2 * MAX_GROWTH : below(context) - 1,
  );

/** Any other condition is a selector. */
export const CONDITIONS = {
  amount: condition<CompiledBounds & { amount: Amount }>({
    parameters: { amount: { type: 'amount' }, ...BOUND_PARAMETERS },
    evaluate(context, args) {
      const value = args.amount(context);
      return value >= leastOf(context, args) && value <= mostOf(context, args);
    },
  }),
  turn: condition<{ turn: string }>({
    parameters: { turn: option(SIDE) },
    evaluate: (context, { turn }) => context.state.active === playerOn(context, turn),
  }),
  and: condition<{ and: readonly Predicate[] }>({
    parameters: { and: { type: 'conditions' } },
    evaluate: (context, { and }) => !someGive(context, and, false),
  }),
  or: condition<{ or: readonly Predicate[] }>({
    parameters: { or: { type: 'conditions' } },
    evaluate: (context, { or }) => someGive(context, or, true),
  }),
  not: condition<{ not: Predicate }>({
    parameters: { not: { type: 'condition' } },
    evaluate: (context, { not }) => !not(context),
  }),
} satisfies Record<string, ExpressionWord<boolean>>;

export type AmountName = keyof typeof AMOUNTS;
export type ConditionName = keyof typeof CONDITIONS;
