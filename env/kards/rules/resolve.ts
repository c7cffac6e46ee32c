import { includes, only } from '../../core/bits.js';
import { type Ability, Flow, Moment } from '../state/card.js';
import { Global, Group, NO_UNIT, type UnitRef } from '../state/cells.js';
import { Context, NO_GRANT } from '../state/context.js';
import { Extra } from '../state/extension.js';
import { MAX_STEPS_IN_ACTION } from '../state/limits.js';
import { dequeue, hasWaitingTrigger, moveLastTrigger, readParties, writeTrigger } from '../state/queue.js';
import { addToRegister, Register, setRegister } from '../state/registers.js';
import type { KardsState } from '../state/state.js';
import { asUnit, cardAt, handPlace, isAside, NOTHING } from '../state/things.js';
import { abilitiesOf, grantsOf, useOnce } from './abilities.js';
import { unitInPlace } from './actions.js';
import { mayAurasHaveChanged } from './auras.js';
import {
  ChoiceKind,
  choiceKind,
  choosingAbility,
  isChoicePending,
  pendingChoice,
  takeOffer,
} from './choices.js';
import { resolveDeaths } from './deaths.js';
import { isPublic } from './knowledge.js';
import { fireCountermeasures, raiseExtra } from './triggers.js';

/** Runs the abilities in the queue, step by step. A choice pauses one, and the state alone says where. */

const shared = new Context();

/** A listener may play another game in the middle of an effect, which would bind a shared context anew. */
function contextFor(state: KardsState): Context {
  const context = (state.report === null ? shared : new Context()).bind(state, 0, NOTHING);
  readParties(state, context);
  return context;
}

/** Resolves waiting abilities until none is left or one needs a choice. */
export function resolveQueue(state: KardsState): void {
  if ((+hasWaitingTrigger(state) | +mayAurasHaveChanged(state) | state.group(Group.Destroyed)) !== 0)
    workThroughQueue(state);
}

function workThroughQueue(state: KardsState): void {
  resolveDeaths(state, NO_UNIT, NO_UNIT);
  while (hasWaitingTrigger(state) && !isChoicePending(state)) {
    const context = contextFor(state);
    const ability = choosingAbility(state);
    const step = state.global(Global.Step);
    if (state.isExtended && ability.asksChoice && context.other !== NOTHING)
      resumeIntercepted(context, ability);
    else if (step > 0 || mayBegin(state, context, ability)) run(state, context, ability, step);
    else dequeue(state);
  }
}

/** An ability goes with its unit, or when the unit loses it. */
function hasLapsed(state: KardsState, { source, grant }: Context, ability: Ability): boolean {
  if (!ability.needsSource) return false;
  if (asUnit(source) === NO_UNIT) return true;
  return grant === NO_GRANT
    ? !abilitiesOf(state, source).includes(ability)
    : !includes(grantsOf(state, source), grant);
}

function mayBegin(state: KardsState, context: Context, ability: Ability): boolean {
  if (state.isOutOfWork) return false;
  if (hasLapsed(state, context, ability) || (ability.condition !== null && !ability.condition(context)))
    return false;
  return !state.isExtended || ability.onceBit === 0 || useOnce(context, ability);
}

function takeStep(state: KardsState): boolean {
  state.setExtra(Extra.StepsTaken, state.extra(Extra.StepsTaken) + 1);
  return state.extra(Extra.StepsTaken) <= MAX_STEPS_IN_ACTION && !state.isOutOfWork;
}

function begin(state: KardsState, { owner, source }: Context, ability: Ability): void {
  if (state.isExtended && ability.readsPrevious) setRegister(state, Register.Previous, 0);
  state.report?.triggered(ability, owner, asUnit(source));
}

function run(state: KardsState, context: Context, ability: Ability, first: number): void {
  const { steps } = ability;
  for (let at = first; at >= 0 && at < steps.length && (!state.isExtended || takeStep(state));) {
    readParties(state, context);
    if (at === ability.firstEffect) begin(state, context, ability);
    const next = steps[at](context);
    if (next === Flow.Pause) return state.setGlobal(Global.Step, at);
    at = next === Flow.Next ? at + 1 : next;
  }
  state.setGlobal(Global.Step, 0);
  dequeue(state);
}

/** For a choice that is not of a place, `answer` is the index. `NO_ANSWER` passes a choice that has none. */
export const NO_ANSWER = -1;

/** Rule 7.4. */
export function choose(state: KardsState, answer: number): void {
  const player = state.active;
  const ability = choosingAbility(state);
  const step = state.global(Global.Step);
  const kind = choiceKind(state);
  const { register, options } = pendingChoice(state);
  let chosen = NOTHING;
  if (kind === ChoiceKind.Target) chosen = unitInPlace(state, player, answer);
  else if (kind === ChoiceKind.Card && answer !== NO_ANSWER) chosen = takeOffer(state, answer);
  else if (kind === ChoiceKind.Hand && answer !== NO_ANSWER) chosen = handPlace(player, answer);
  setRegister(state, Register.Choices, 0);

  if (kind === ChoiceKind.Option) {
    state.report?.choseOption(answer);
    return run(state, contextFor(state), ability, options[answer].start);
  }
  setRegister(state, register, 0);
  if (chosen !== NOTHING) addToRegister(state, register, chosen);
  if (kind === ChoiceKind.Target) state.report?.chose(chosen);
  else if (chosen !== NOTHING)
    state.report?.choseCard(cardAt(state, chosen), isAside(chosen) && isPublic(state, chosen));
  const isTargeting = state.isExtended && kind === ChoiceKind.Target;
  if (!isTargeting || !isIntercepted(state, ability, chosen, step))
    run(state, contextFor(state), ability, step + 1);
}

/**
 * Raises the moment of being targeted. Countermeasures can answer the ability's own target, which is chosen in
 * its first step: they go ahead of the ability, which keeps its target as its other party.
 */
function isIntercepted(state: KardsState, ability: Ability, target: UnitRef, step: number): boolean {
  const context = contextFor(state);
  const head = state.global(Global.QueueHead);
  const moment = ability.isOrder ? Moment.Targeted : Moment.DeploymentTargeted;
  raiseExtra(state, moment, target, context.source, 0);
  const tail = state.global(Global.QueueTail);
  if (step === 0) fireCountermeasures(state, moment, target, context.source, 0);
  if (state.global(Global.QueueTail) === tail) return false;
  context.other = target;
  writeTrigger(state, head, ability, context);
  for (let fired = state.global(Global.QueueTail) - tail; fired > 0; fired--) moveLastTrigger(state, head);
  return true;
}

function resumeIntercepted(context: Context, ability: Ability): void {
  const { state, other } = context;
  if (state.global(Global.Cancelled) !== 0) {
    do dequeue(state);
    while (hasWaitingTrigger(state) && choosingAbility(state).isOrder);
    return;
  }
  setRegister(state, Register.Targets, only(asUnit(other)) & ~only(NO_UNIT));
  context.other = NOTHING;
  writeTrigger(state, state.global(Global.QueueHead), ability, context);
  run(state, context, ability, 1);
}
