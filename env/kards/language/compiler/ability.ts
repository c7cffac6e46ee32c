import { includes, only } from '../../../core/bits.js';
import type { AbilityDefinition, Allegiance } from '../../cards/definition.js';
import { type Ability, type AuraEffect, type DamageEffect, Flow, Moment } from '../../state/card.js';
import { passes, type Predicate } from '../../state/context.js';
import { Grant } from '../../state/extension.js';
import { Register } from '../../state/registers.js';
import { asUnit, phaseNumber } from '../../state/things.js';
import { EFFECTS } from '../vocabulary/effects.js';
import { readerFor } from '../vocabulary/plugin-words.js';
import { isCardsMoment, isPlayersMoment, momentOf } from '../vocabulary/triggers.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import type { EffectWord } from '../vocabulary/word.js';
import { isBasicAbility } from './basic.js';
import { type AbilityContext, type BearerType, contextOf } from './context.js';
import { ExpressionCompiler } from './expressions.js';
import { type Holding, ProgramCompiler } from './program.js';
import { isSteady } from './steady.js';
import { summarize } from './summary.js';

/** Where an ability comes from, and what its compiler tells the card table. */
export interface Origin {
  /** The id of the card, or the name of the keyword. */
  readonly origin: string;
  readonly vocabulary: Vocabulary;
  /** The table's abilities so far. */
  readonly firstIndex: number;
  /** Each ability is put here, those that it can give too. */
  readonly compiled: Ability[];
  keepHistory(moment: Moment): void;
}

/** A unit may have gone by the time that its own abilities for these moments resolve. */
const OUTLASTING = [
  Moment.Destroy,
  Moment.Leave,
  Moment.Return,
  Moment.Retreat,
  Moment.Hit,
  Moment.CombatHit,
  Moment.Hurt,
];
const SECRET_EFFECTS: readonly EffectWord[] = [
  EFFECTS.modify,
  EFFECTS.set,
  EFFECTS.grantKeyword,
  EFFECTS.removeKeyword,
];

function allOf(tests: readonly (Predicate | null)[]): Predicate | null {
  return tests.reduce(
    (all, test) =>
      all === null || test === null ? (all ?? test) : (context) => all(context) && test(context),
    null,
  );
}

/** An aura hears the sides that its target and its condition look at. */
function sidesSeenBy({ target, condition }: AbilityDefinition): Allegiance {
  const side = typeof target === 'object' ? target.side : undefined;
  return side === 'friendly' && (condition === undefined || condition.side === side) ? side : 'any';
}

/** Whether an ability in hand changes nothing but its own card. */
export function isSecret({ zone, target, effects }: AbilityDefinition, vocabulary: Vocabulary): boolean {
  const reads = effects.map((effect) => vocabulary.readEffect(effect));
  return (
    zone === 'hand' &&
    target === 'self' &&
    reads.every(({ word, target: own }) => SECRET_EFFECTS.includes(word) && own === undefined)
  );
}

function compileGate(
  definition: AbilityDefinition,
  { trigger, bearer }: AbilityContext,
  expressions: ExpressionCompiler,
  seesFaceDown: boolean,
): Predicate | null {
  const { of, when, keyword } = definition;
  const isOfUnit =
    typeof of === 'object' && !isCardsMoment(trigger) && (of.is ?? of.kind ?? of.types) === undefined;
  const actor =
    of === undefined || of === 'self' ? null : expressions.filter(isOfUnit ? { ...of, kind: 'unit' } : of);
  const lost = keyword === undefined ? 0 : expressions.vocabulary.keyword(keyword).keywords;
  const pluginTest = trigger.plugin?.when;
  return allOf([
    bearer === 'countermeasure' && !seesFaceDown
      ? ({ state, subject }) => !includes(state.faceDown, asUnit(subject))
      : null,
    actor && ((context) => passes(actor, context, context.subject)),
    lost === 0 ? null : ({ amount }) => (amount & lost) !== 0,
    pluginTest === undefined
      ? null
      : (context) => Boolean(pluginTest.call(trigger.plugin, readerFor(context))),
    when === undefined ? null : expressions.condition(when),
  ]);
}

function compileAura(
  definition: AbilityDefinition,
  program: ProgramCompiler,
  vocabulary: Vocabulary,
  holding: Holding | null,
): Pick<Ability, 'auraEffects' | 'damageEffects'> {
  const auraEffects: AuraEffect[] = [];
  const damageEffects: DamageEffect[] = [];
  for (const effect of definition.effects) {
    const read = vocabulary.readEffect(effect);
    const { aura, thaw, changeDamage, damageStage: stage } = read.word;
    if (holding === 'lasting' && thaw !== undefined) {
      auraEffects.push(({ state, grant }, total) => thaw(total, state.grant(grant, Grant.Values)));
      continue;
    }
    const binding = program.bind(read);
    const args = binding.args as never;
    if (aura !== undefined)
      auraEffects.push(
        binding.isConstant
          ? (context, total) => aura(context, total, args)
          : (context, total) => void (binding.fillAll(context) && aura(context, total, args)),
      );
    else
      damageEffects.push({
        stage: stage!,
        change: (context, kind) => (binding.fillAll(context), changeDamage!(context, kind, args)),
      });
  }
  return { auraEffects, damageEffects };
}

function compileSecretEffects(
  definition: AbilityDefinition,
  program: ProgramCompiler,
  vocabulary: Vocabulary,
): Ability['secretEffects'] {
  return definition.effects.map((effect) => {
    const read = vocabulary.readEffect(effect);
    const binding = program.bind(read);
    return (context) =>
      void (binding.fillAll(context) && read.word.apply!(context, context.each, binding.args as never));
  });
}

/** `place` is its number among its card's abilities. */
export function compileAbility(
  definition: AbilityDefinition,
  type: BearerType,
  place: number,
  from: Origin,
  holding: Holding | null = null,
): Ability {
  const { vocabulary, compiled } = from;
  const { target, effects } = definition;
  const context = contextOf(definition, type, vocabulary);
  const moment = momentOf(context.trigger);
  const isAura = moment === Moment.Always;
  const isOrder = context.bearer === 'order';
  const isBasic = isBasicAbility(definition, type, vocabulary);
  const seesFaceDown = JSON.stringify(definition).includes('"faceDown"');
  const expressions = new ExpressionCompiler(vocabulary, from.keepHistory);
  const program = new ProgramCompiler(expressions, isOrder, seesFaceDown, (held, how) =>
    compileAbility(held, 'holder', 0, from, how),
  );
  const { reads } = expressions;

  const condition = definition.condition ? expressions.condition(definition.condition) : null;
  const answerTest = isOrder && reads.hidden === 0 ? program.answerTest(definition) : null;
  // A countermeasure's condition decides whether it fires at all, so it is checked up front.
  const isCheckedUpFront = context.bearer === 'countermeasure';
  const isDue: Predicate = ({ state, grant }) => state.grant(grant, Grant.Expiry) === phaseNumber(state);
  const gate = allOf([
    compileGate(definition, context, expressions, seesFaceDown),
    isCheckedUpFront ? condition : null,
  ]);
  const secretEffects =
    !isAura && isSecret(definition, vocabulary)
      ? compileSecretEffects(definition, program, vocabulary)
      : null;
  if (!isAura && secretEffects === null) {
    if (target !== undefined) program.pick(target, Register.Targets, Flow.Stop);
    expressions.targets = target === undefined ? null : Register.Targets;
    program.effects(effects);
  }
  const aura = isAura
    ? compileAura(definition, program, vocabulary, holding)
    : { auraEffects: [], damageEffects: [] };
  reads.hand = definition.zone === 'hand';
  const select = isAura ? program.candidates(target!) : null;

  const hears = isAura
    ? isBasic
      ? sidesSeenBy(definition)
      : 'any'
    : holding === 'delayed'
      ? 'any'
      : context.actor;
  const watchesFriends = hears === 'friendly' || hears === 'any';
  // The HQ that holds an ability is also the one whose moments are its player's.
  const hearsItself =
    definition.of !== undefined ||
    definition.zone !== undefined ||
    (holding !== null && isPlayersMoment(context.trigger));
  const ability: Ability = {
    index: from.firstIndex + compiled.length,
    origin: from.origin,
    definition,
    moment,
    watchesSelf: hears === 'self' || (watchesFriends && hearsItself && !isAura),
    watchesFriends,
    watchesEnemies: hears === 'enemy' || hears === 'any',
    gate: holding === 'delayed' ? isDue : gate,
    condition: isCheckedUpFront ? null : condition,
    needsSource: context.bearer === 'unit' && !(hears === 'self' && OUTLASTING.includes(moment)),
    onceBit: definition.once === undefined ? 0 : only(place),
    isOrder,
    isDelayed: holding === 'delayed',
    steps: program.steps,
    firstEffect: target === undefined ? 0 : 1,
    choices: program.choices,
    asksChoice: program.choices.length > 0,
    isPlayable:
      answerTest === null || condition === null
        ? answerTest
        : (trial) => !condition(trial) || answerTest(trial),
    secretEffects,
    select,
    ...aura,
    reachesHand: isAura && reads.hand,
    readsStats: aura.auraEffects.length > 0 && !isSteady(definition, holding === 'lasting', vocabulary),
    readsPrevious: reads.previous,
    readsLinks: reads.links,
    pool: program.pool,
    summary: summarize(definition, vocabulary),
  };
  compiled.push(ability);
  return ability;
}
