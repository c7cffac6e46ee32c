import { firstFew, only } from '../../../core/bits.js';
import { enemyOf } from '../../../core/header.js';
import type {
  AbilityDefinition,
  AmountDefinition,
  BlockDefinition,
  ConditionDefinition,
  EffectDefinition,
  SelectorDefinition,
} from '../../cards/definition.js';
import { type Ability, type Choice, Flow, type Loop, type Step } from '../../state/card.js';
import { BOTH_HQS, Global, hqOf } from '../../state/cells.js';
import { Found, NO_GRANT, type Predicate, type Selection, type ThingTest } from '../../state/context.js';
import { Ban, Extra } from '../../state/extension.js';
import { MAX_OFFERS } from '../../state/limits.js';
import { Register } from '../../state/registers.js';
import { libraryPlace, NOTHING, sideOf } from '../../state/things.js';
import { type Duration, giveFor } from '../../rules/grants.js';
import { EFFECTS } from '../vocabulary/effects.js';
import type { ReadEffect, Vocabulary } from '../vocabulary/vocabulary.js';
import { isLasting, reachOf, THING_KINDS } from '../vocabulary/word.js';
import { type ExpressionCompiler, PRINTED_FIELDS } from './expressions.js';
import {
  type Apply,
  Binding,
  chooseOneStep,
  type EffectPlan,
  effectStep,
  forEachSteps,
  laterStep,
  pickStep,
  possibleOptions,
  repeatSteps,
} from './steps.js';

/** Compiles an ability's target and effects to a flat list of steps, in which blocks are jumps. */

export const LIBRARY_OFFERS = 3;
const EVERYWHERE = firstFew(THING_KINDS.length);

const LATER_TRIGGERS: Record<string, string> = { yourTurnStart: 'turnStart', yourTurnEnd: 'turnEnd' };

/** How an ability is held: by a unit or HQ that was given it, by one that has a lasting effect, or until its phase comes. */
export type Holding = 'given' | 'lasting' | 'delayed';

const isNotSource: ThingTest<null> = ({ source }, card) => card !== source;

/** Both players know how many cards a hand or a deck has. */
const isSizeOfZone = (amount: AmountDefinition): boolean =>
  typeof amount === 'object' &&
  typeof amount.count === 'object' &&
  Object.keys(amount.count!).every((field) => field === 'zone' || field === 'side');

export class ProgramCompiler {
  readonly steps: Step[] = [];
  readonly choices: (Choice | undefined)[] = [];
  pool: Selection | null = null;
  private nextRegister: Register = Register.Free;
  /** The loops around the step that comes next. */
  private loops: readonly Loop[] = [];
  /** Whether an effect so far has drawn or made cards. */
  private hasMade: boolean = false;

  constructor(
    private readonly expressions: ExpressionCompiler,
    private readonly isOrder: boolean,
    private readonly seesFaceDown: boolean,
    private readonly compileHeld: (definition: AbilityDefinition, holding: Holding) => Ability,
  ) {}

  private get vocabulary(): Vocabulary {
    return this.expressions.vocabulary;
  }

  /** What a target may pick from. Those that earlier steps picked were already judged. */
  candidates(target: SelectorDefinition): Selection {
    const { fields, zones } = this.vocabulary.readSelector(target);
    const takesFaceDown =
      this.seesFaceDown || fields.is === 'target' || fields.is === 'previous' || fields.is === 'linked';
    const isChoice = fields.pick === 'choice';
    const ban = this.isOrder ? Ban.BeTargeted : Ban.BeTargetedByDeployment;
    const select = this.expressions.selection(target, {
      hidesFaceDown: !takesFaceDown,
      ban: isChoice ? ban : null,
    });
    if (!this.isOrder || !isChoice || !zones.includes('hand')) return select;
    // An order is still in hand while it is asked whether it can be played.
    return (context) => {
      const found = select(context);
      found.keepCards(context, isNotSource, null);
      return found;
    };
  }

  /** Whether a block's first choice has an answer. Null if it asks none, or if the answer is a secret. */
  answerTest({ target, effects }: BlockDefinition): Predicate | null {
    const { reads } = this.expressions;
    if (target !== undefined) {
      const { fields } = this.vocabulary.readSelector(target);
      const hidden = reads.hidden;
      const select = this.candidates(target);
      const isKnown = reads.hidden === hidden && !/"(target|previous)"/.test(JSON.stringify(target));
      return fields.pick === 'choice' && isKnown ? (context) => select(context).first !== NOTHING : null;
    }
    const { word, args, target: shared } = this.vocabulary.readEffect(effects[0]);
    if (word !== EFFECTS.chooseOne || shared !== undefined) return null;
    const tests = (args.options as BlockDefinition[]).map((option) => this.answerTest(option));
    return (context) => possibleOptions(context, tests) !== 0;
  }

  pick(target: SelectorDefinition, register: Register, withNone: Flow): void {
    const { fields, zones } = this.vocabulary.readSelector(target);
    const {
      pick = 'all',
      count = 1,
      among = zones.includes('library') ? LIBRARY_OFFERS : MAX_OFFERS,
    } = fields;
    if (pick === 'choice') this.choices[this.steps.length] = { register, options: [], loops: this.loops };
    if (zones.includes('library')) {
      this.pool ??= this.expressions.selection(
        Object.fromEntries(PRINTED_FIELDS.map((name) => [name, fields[name]])),
      );
    }
    const wanted = this.expressions.amount(pick === 'choice' ? among : count);
    this.steps.push(pickStep({ select: this.candidates(target), pick, count: wanted, register, withNone }));
  }

  effects(effects: readonly EffectDefinition[]): void {
    for (const effect of effects) {
      const read = this.vocabulary.readEffect(effect);
      const first = this.nextRegister;
      const targets = read.target === undefined ? this.expressions.targets : this.pickIntoNew(read.target);
      if (read.word.on === 'block') this.within(targets, () => this.block(read));
      else this.effect(read, effect, targets);
      this.nextRegister = first;
    }
  }

  /** Compiles an effect's arguments, apart from the cards that it copies. */
  bind({ word, args }: ReadEffect): Binding {
    const { expressions } = this;
    const binding = new Binding(
      word.plugin === undefined ? { copy: NOTHING, links: expressions.targets } : {},
    );
    for (const [name, parameter] of Object.entries(word.parameters ?? {})) {
      const value = args[name];
      if (parameter.type === 'integer' && typeof value === 'object') {
        const each = expressions.reads.each;
        const amount = expressions.amount(value as AmountDefinition);
        binding.addAmount(name, amount, parameter.min, parameter.max, expressions.reads.each > each);
      } else if (parameter.type === 'ability') {
        binding.args[name] = this.compileHeld(value as AbilityDefinition, 'given');
      } else if (parameter.type === 'abilities') {
        binding.args[name] = (value as AbilityDefinition[]).map((ability) =>
          this.compileHeld(ability, 'given'),
        );
      } else {
        binding.args[name] = word.plugin === undefined ? expressions.argument(parameter, value) : value;
      }
    }
    return binding;
  }

  private pickIntoNew(target: SelectorDefinition): Register {
    const register = this.nextRegister++;
    this.pick(target, register, Flow.Next);
    return register;
  }

  private within(targets: Register | null, compile: () => void): void {
    const outer = this.expressions.targets;
    this.expressions.targets = targets;
    compile();
    this.expressions.targets = outer;
  }

  private effect(read: ReadEffect, definition: EffectDefinition, targets: Register | null): void {
    const { word, args, player } = read;
    const isBuiltIn = word.plugin === undefined;
    const copies =
      isBuiltIn && args.copyOf !== undefined ? this.pickIntoNew(args.copyOf as SelectorDefinition) : null;
    const isGiven = isLasting(word) && !word.durations?.includes(args.duration as Duration);
    const kinds = reachOf(word).filter((kind) => !isGiven || kind === 'unit' || kind === 'hq');
    const isOnThings = kinds.length > 0;
    this.hasMade ||= word.makes === true;
    this.steps.push(
      effectStep({
        word,
        apply: isGiven ? this.giving(read, definition) : word.apply!,
        binding: isGiven && word.freeze === undefined ? new Binding({}) : this.bind(read),
        things: isOnThings ? targets : copies,
        reach: isOnThings
          ? kinds.reduce((bits, kind) => bits | only(THING_KINDS.indexOf(kind)), 0)
          : EVERYWHERE,
        players: player === undefined ? null : this.players(player),
        copy: this.copy(isBuiltIn ? args.card : undefined, copies, isOnThings),
        reads: this.expressions.reads,
      }),
    );
  }

  private copy(id: unknown, copies: Register | null, isOnThings: boolean): EffectPlan['copy'] {
    if (typeof id === 'string') return ({ state }) => libraryPlace(state.table.card(id));
    if (copies === null) return null;
    const found = new Found();
    return isOnThings ? ({ state }) => found.readRegister(state, copies).first : ({ each }) => each;
  }

  private players(player: NonNullable<ReadEffect['player']>): EffectPlan['players'] {
    if (player === 'both') return () => BOTH_HQS;
    if (player === 'friendly') return ({ owner }) => only(hqOf(owner));
    if (player === 'enemy') return ({ owner }) => only(hqOf(enemyOf(owner)));
    const named = this.expressions.reference(player);
    return (context) => {
      const { first } = named(context);
      return first === NOTHING ? 0 : only(hqOf(sideOf(context.state, first)));
    };
  }

  /** A lasting effect with a duration is an aura that its target has on itself. */
  private giving({ word, args }: ReadEffect, definition: EffectDefinition): Apply {
    const { target: _, duration: __, ...effect } = definition;
    const ability = this.compileHeld(
      { trigger: 'static', target: 'self', effects: [effect as EffectDefinition] },
      'lasting',
    );
    return (context, holder, values) => {
      const grant = giveFor(
        context,
        holder,
        ability,
        args.duration as Duration,
        word.freeze?.(context, holder, values) ?? 0,
      );
      // Even with no grant, `freeze` may have let an aura give back a keyword.
      if (grant === NO_GRANT) context.state.setGlobal(Global.AurasStale, 1);
      else context.state.report?.abilityGained(holder, ability);
    };
  }

  private block({ name, args }: ReadEffect): void {
    const { steps, expressions } = this;
    const body = (args.effects ?? args.then) as EffectDefinition[];
    let end = 0;
    if (name === 'if') {
      const holds = expressions.condition(args.condition as ConditionDefinition);
      let otherwise = 0;
      steps.push((context) => (holds(context) ? Flow.Next : otherwise));
      this.effects(body);
      otherwise = steps.push(() => end);
      this.effects((args.else as EffectDefinition[] | undefined) ?? []);
    } else if (name === 'repeat') {
      const outer = this.loops;
      const loop = this.loop(args.times as AmountDefinition);
      const test = steps.push(...repeatSteps(loop.times, Extra.Loops + outer.length, () => end)) - 1;
      this.loops = [...outer, loop];
      this.effects(body);
      this.loops = outer;
      const goesOn =
        args.while === undefined ? null : expressions.condition(args.while as ConditionDefinition);
      steps.push((context) => (goesOn === null || goesOn(context) ? test : Flow.Next));
    } else if (name === 'forEach') {
      const [rest, current] = [this.nextRegister++, this.nextRegister++];
      const test = steps.push(...forEachSteps(expressions.targets!, rest, current, () => end)) - 1;
      this.within(current, () => this.effects(body));
      steps.push(() => test);
    } else if (name === 'chooseOne') {
      this.chooseOne(args.options as BlockDefinition[], args.pick === 'random', () => end);
    } else {
      const at = args.at as string;
      const delayed = {
        trigger: LATER_TRIGGERS[at] ?? at,
        ...(expressions.targets !== null && { target: 'linked' as const }),
        effects: body,
      };
      const skip = expressions.amount(args.skip as AmountDefinition);
      steps.push(laterStep(this.compileHeld(delayed, 'delayed'), at, skip, expressions.targets));
    }
    end = steps.length;
  }

  private loop(definition: AmountDefinition): Loop {
    const { reads } = this.expressions;
    const { hidden, own, picks } = reads;
    const times = this.expressions.amount(definition);
    if (isSizeOfZone(definition)) return { times, isHiddenFromOwner: false, isHiddenFromEnemy: false };
    const readsHiddenPick = reads.picks > picks && (hidden + own > 0 || this.hasMade);
    const isHiddenFromOwner = reads.hidden > hidden || readsHiddenPick;
    return { times, isHiddenFromOwner, isHiddenFromEnemy: isHiddenFromOwner || reads.own > own };
  }

  private chooseOne(definitions: readonly BlockDefinition[], isRandom: boolean, end: () => number): void {
    const { steps } = this;
    const options: Choice['options'][number][] = [];
    const choice = { register: Register.Choices, options, loops: this.loops };
    if (!isRandom) this.choices[steps.length] = choice;
    steps.push(
      chooseOneStep(
        choice,
        definitions.map((option) => this.answerTest(option)),
        isRandom,
        end,
      ),
    );
    for (const definition of definitions) {
      const first = this.nextRegister;
      options.push({ definition, start: steps.length });
      const targets =
        definition.target === undefined ? this.expressions.targets : this.pickIntoNew(definition.target);
      this.within(targets, () => this.effects(definition.effects));
      steps.push(end);
      this.nextRegister = first;
    }
  }
}
