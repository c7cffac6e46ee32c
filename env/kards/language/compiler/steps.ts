import { includes, nthLowest, sizeOf } from '../../../core/bits.js';
import { enemyOf } from '../../../core/header.js';
import type { PickName } from '../../cards/definition.js';
import { MAX_REPEATS } from '../../cards/limits.js';
import { type Ability, type Choice, Flow, type Step } from '../../state/card.js';
import { hqOf, NO_UNIT, type UnitSet } from '../../state/cells.js';
import type { Amount, Context, Predicate, Selection } from '../../state/context.js';
import type { Extra, Thing } from '../../state/extension.js';
import { MAX_TURNS } from '../../state/limits.js';
import { firstHalf, pairOf, secondHalf } from '../../state/line.js';
import { readParties } from '../../state/queue.js';
import {
  addToRegister,
  copyRegister,
  nextCardIn,
  Register,
  removeFromRegister,
  setRegister,
  unitsInRegister,
} from '../../state/registers.js';
import type { KardsState } from '../../state/state.js';
import { asUnit, cardAt, clamp, NOTHING, phaseNumber, whereIs } from '../../state/things.js';
import { turnFaceUp } from '../../rules/battlefield.js';
import { keepAtRandom, keepLast, keepTop, offer, offerOptions, store } from '../../rules/choices.js';
import { resolveDeaths } from '../../rules/deaths.js';
import { give, link, nextPhaseOf } from '../../rules/grants.js';
import { firstInTurnOrder } from '../../rules/triggers.js';
import type { EffectWord } from '../vocabulary/word.js';
import type { Reads } from './expressions.js';

/** The steps that abilities are made of. Each keeps nothing of a game: its registers and counters are in the state. */

const EFFECT_WORK = 50;

/** An effect's arguments, with a way to work out those that are amounts. */
export class Binding {
  private readonly amounts: {
    name: string;
    amount: Amount;
    min: number;
    max: number;
    isPerThing: boolean;
  }[] = [];

  constructor(readonly args: Record<string, unknown>) {}

  get isConstant(): boolean {
    return this.amounts.length === 0;
  }

  addAmount(name: string, amount: Amount, min: number, max: number, isPerThing: boolean): void {
    this.amounts.push({ name, amount, min, max, isPerThing });
    this.args[name] = min;
  }

  /** A listener may play another game in the middle of an effect, which would overwrite the shared arguments. */
  argsFor(state: KardsState): Record<string, unknown> {
    return state.report === null ? this.args : { ...this.args };
  }

  /** Works out the amounts that do, or do not, mention `each`. Returns false if one is too small to do anything. */
  fill(context: Context, args: Record<string, unknown>, perThing: boolean): boolean {
    for (let index = 0; index < this.amounts.length; index++) {
      const { name, amount, min, max, isPerThing } = this.amounts[index];
      if (isPerThing !== perThing) continue;
      const value = amount(context);
      if (value < min && min > 0) return false;
      args[name] = clamp(value, min, max);
    }
    return true;
  }

  /** For effects that send no event, and so can use the shared arguments. */
  fillAll(context: Context): boolean {
    return this.fill(context, this.args, false) && this.fill(context, this.args, true);
  }
}

export type Apply = (context: Context, thing: Thing, args: never) => void;

/** What an effect's step is built from. */
export interface EffectPlan {
  readonly word: EffectWord;
  readonly apply: Apply;
  readonly binding: Binding;
  /** The things that it goes through: its targets, or for an effect on a player the cards that it copies. */
  readonly things: Register | null;
  /** One bit for each `Where` among those things that it acts on. */
  readonly reach: number;
  /** For an effect on a player: the HQs of those that it goes to. */
  readonly players: ((context: Context) => UnitSet) | null;
  /** The card that it makes or converts to, unless `things` has that. */
  readonly copy: ((context: Context) => Thing) | null;
  readonly reads: Reads;
}

/** Units in turn order, and then cards. */
function takeNext(state: KardsState, register: Register): Thing {
  const units = unitsInRegister(state, register);
  const thing = units !== 0 ? firstInTurnOrder(state, units) : nextCardIn(state, register, NOTHING);
  if (thing !== NOTHING) removeFromRegister(state, register, thing);
  return thing;
}

function applyOnce(
  state: KardsState,
  context: Context,
  plan: EffectPlan,
  thing: Thing,
  args: Record<string, unknown>,
): void {
  const { apply, players, copy } = plan;
  state.spend(EFFECT_WORK);
  readParties(state, context);
  context.each = thing;
  if (state.isExtended && players === null) turnFaceUp(state, asUnit(thing));
  if (state.isExtended && !plan.binding.fill(context, args, true)) return;
  if (copy !== null) {
    args.copy = copy(context);
    if (args.copy === NOTHING || cardAt(state, args.copy as Thing).index === 0) return;
  }
  if (players === null) return apply(context, thing, args as never);
  const hqs = players(context);
  if (includes(hqs, hqOf(context.owner))) apply(context, hqOf(context.owner), args as never);
  if (includes(hqs, hqOf(enemyOf(context.owner))))
    apply(context, hqOf(enemyOf(context.owner)), args as never);
}

function applyToAll(
  state: KardsState,
  context: Context,
  plan: EffectPlan,
  args: Record<string, unknown>,
): void {
  if (plan.things === null) return applyOnce(state, context, plan, NOTHING, args);
  copyRegister(state, plan.things, Register.Pending);
  for (
    let thing = takeNext(state, Register.Pending);
    thing !== NOTHING && !state.isOutOfWork;
    thing = takeNext(state, Register.Pending)
  ) {
    if (includes(plan.reach, whereIs(thing))) applyOnce(state, context, plan, thing, args);
  }
}

function runEffect(state: KardsState, context: Context, plan: EffectPlan): Flow {
  const { word, binding } = plan;
  const args = binding.argsFor(state);
  let hasAmounts = true;
  if (state.isExtended) {
    context.each = NOTHING;
    hasAmounts = binding.fill(context, args, false);
    if (plan.reads.previous && word.makes) setRegister(state, Register.Made, 0);
    word.begin?.(state);
  }
  if (hasAmounts) applyToAll(state, context, plan, args);
  if (state.isExtended && plan.reads.previous) {
    const previous = word.makes ? Register.Made : plan.things;
    if (previous !== null) copyRegister(state, previous, Register.Previous);
  }
  readParties(state, context);
  resolveDeaths(state, context.source, NO_UNIT);
  return Flow.Next;
}

export const effectStep =
  (plan: EffectPlan): Step =>
  (context) =>
    runEffect(context.state, context, plan);

/** What a step that puts a selector's picks in a register is built from. */
export interface PickPlan {
  readonly select: Selection;
  readonly pick: PickName;
  readonly count: Amount;
  readonly register: Register;
  /** Where to go if a choice has no answer. */
  readonly withNone: Flow;
}

function runPick(
  state: KardsState,
  context: Context,
  { select, pick, count, register, withNone }: PickPlan,
): Flow {
  context.each = NOTHING;
  const wanted = pick === 'all' ? 0 : Math.max(0, count(context));
  const found = select(context);
  if (pick === 'choice') {
    if (offer(state, context, found, wanted)) return Flow.Pause;
    setRegister(state, register, 0);
    return withNone;
  }
  if (pick === 'random') keepAtRandom(state, found, wanted);
  else if (state.isExtended && pick === 'top') keepTop(state, found, wanted);
  else if (state.isExtended && pick === 'latest') keepLast(found, wanted);
  store(state, context.owner, found, register);
  return Flow.Next;
}

export const pickStep =
  (plan: PickPlan): Step =>
  (context) =>
    runPick(context.state, context, plan);

/** The steps of `forEach`: the first fills `rest`, and the second takes one thing from it or leaves the loop. */
export function forEachSteps(
  targets: Register,
  rest: Register,
  current: Register,
  end: () => number,
): Step[] {
  return [
    ({ state }) => (copyRegister(state, targets, rest), Flow.Next),
    ({ state }) => {
      const thing = takeNext(state, rest);
      if (thing === NOTHING) return end();
      setRegister(state, current, 0);
      addToRegister(state, current, thing);
      return Flow.Next;
    },
  ];
}

/** The same for `repeat`, which counts in the cell `counter`. */
export function repeatSteps(times: Amount, counter: Extra, end: () => number): Step[] {
  return [
    (context) => (
      context.state.setExtra(counter, pairOf(0, clamp(times(context), 0, MAX_REPEATS))),
      Flow.Next
    ),
    ({ state }) => {
      const passes = state.extra(counter);
      if (firstHalf(passes) >= secondHalf(passes)) return end();
      state.setExtra(counter, passes + 1);
      return Flow.Next;
    },
  ];
}

/** The options whose first choice has an answer, one bit each. */
export function possibleOptions(context: Context, tests: readonly (Predicate | null)[]): number {
  let options = 0;
  for (let index = 0; index < tests.length; index++) options |= +(tests[index]?.(context) ?? true) << index;
  return options;
}

export function chooseOneStep(
  { options }: Choice,
  tests: readonly (Predicate | null)[],
  isRandom: boolean,
  end: () => number,
): Step {
  return (context) => {
    const possible = possibleOptions(context, tests);
    if (possible === 0) return end();
    if (isRandom) return options[nthLowest(possible, context.state.chance(sizeOf(possible)))].start;
    offerOptions(context.state, possible);
    return Flow.Pause;
  };
}

/** Gives the owner's HQ an ability that happens in one later phase. */
export function laterStep(ability: Ability, at: string, skip: Amount, targets: Register | null): Step {
  const isThisTurn = at === 'turnEnd';
  const isOwn = at.startsWith('your');
  return (context) => {
    const { state, owner } = context;
    const skipped = clamp(skip(context), 0, MAX_TURNS);
    const phase = isThisTurn
      ? phaseNumber(state) + skipped
      : nextPhaseOf(state, isOwn ? owner : enemyOf(owner)) + 2 * skipped;
    const grant = give(state, hqOf(owner), ability, phase, 0, 0);
    if (ability.readsLinks && targets !== null) link(state, grant, targets);
    return Flow.Next;
  };
}
