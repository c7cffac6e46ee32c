import { quote, suggest } from '../../../core/checks.js';
import {
  type AbilityDefinition,
  type CardDefinition,
  type EffectDefinition,
  isUnitDefinition,
} from '../../cards/definition.js';
import {
  type BearerType,
  canHaveKeyword,
  isHqCandidate,
  type AbilityContext,
  contextOf,
  type Candidate,
} from '../compiler/context.js';
import type { EffectSpec, Parameter, TriggerSpec } from '../vocabulary/plugin.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import { type Path, refuse } from './field-error.js';
import { checkCondition, checkFilter } from './filter.js';

/** Refuses well-formed abilities that would do nothing, or not what they say. */

/** The words and the cards that an ability may name. */
export interface Known {
  readonly vocabulary: Vocabulary;
  readonly cards: ReadonlyMap<string, CardDefinition>;
}

const ANSWERED_MOMENTS = ['attack', 'attacked', 'move', 'deploy', 'order'];
const AURA_EFFECTS = ['modify', 'grantKeyword'];

const isTargeted = ({ on }: EffectSpec): boolean => on === 'unit' || on === 'unitOrHq';

export function checkAbilities(
  abilities: readonly AbilityDefinition[],
  type: BearerType,
  known: Known,
  at: Path,
): void {
  abilities.forEach((ability, index) => checkAbility(ability, type, known, [...at, index]));
}

function checkAbility(ability: AbilityDefinition, type: BearerType, known: Known, at: Path): void {
  const { vocabulary } = known;
  const { condition, target, effects } = ability;
  const context = contextOf(ability, type, vocabulary);
  checkTrigger(ability, context, vocabulary, at);
  if (condition !== undefined) checkCondition(condition, context, [...at, 'condition']);
  const targets = target === undefined ? [] : checkFilter(target, context, [...at, 'target']);
  checkPick(ability, context, [...at, 'target']);

  const specs = effects.map((effect) => vocabulary.readEffect(effect)[0]);
  effects.forEach((effect, index) => {
    const here = [...at, 'effects', index];
    checkTiming(effect, specs[index], context, here);
    if (context.trigger.moment === 'always') checkAuraGift(effect, vocabulary, here);
    if (isTargeted(specs[index])) checkReach(effect, specs[index], targets, effects.slice(0, index), here);
    for (const [name, parameter] of Object.entries(specs[index].parameters ?? {})) {
      checkReference(parameter, effect[name], known, [...here, name]);
    }
  });
  if (target !== undefined && !specs.some(isTargeted)) {
    refuse(
      [...at, 'target'],
      'No effect here acts on a target. Remove it; player: enemy turns an effect on the enemy.',
    );
  }
  if (targets.some(isHqCandidate) && !specs.some(({ on }) => on === 'unitOrHq')) {
    refuse([...at, 'target', 'kind'], 'No effect here acts on an HQ. Remove kind.');
  }
  for (const field of ['condition', 'target'] as const) {
    for (const [name, { parameter }] of vocabulary.selectors) {
      checkReference(parameter, ability[field]?.[name], known, [...at, field, name]);
    }
  }
}

/** A countermeasure watches only the enemy's actions. */
function isAnswerable(name: string, { moment, of }: TriggerSpec): boolean {
  const wrongSide = moment === 'attacked' ? 'enemy' : 'friendly';
  return ANSWERED_MOMENTS.includes(moment) && of !== wrongSide && name !== 'played' && name !== 'deployed';
}

function checkTrigger(
  { trigger: name = 'played', by }: AbilityDefinition,
  { bearer, trigger, actor }: AbilityContext,
  { triggers }: Vocabulary,
  at: Path,
): void {
  const here = [...at, 'trigger'];
  if (bearer === 'order' && name !== 'played') {
    refuse(here, 'An order takes effect as it is played. Remove trigger, or make it a countermeasure.');
  }
  if (bearer === 'unit' && name === 'played') {
    refuse(here, "A unit's ability needs a trigger, such as deployed, attacks or static.");
  }
  if (bearer === 'countermeasure' && !isAnswerable(name, trigger)) {
    const answerable = [...triggers].filter((entry) => isAnswerable(...entry)).map(([known]) => known);
    refuse(here, `A countermeasure answers an enemy's action. Use one of: ${answerable.join(', ')}.`);
  }
  if (by !== undefined && trigger.of !== 'any') {
    refuse(
      [...at, 'by'],
      'Only a trigger that watches both sides, such as unitDeployed, takes by. Remove it.',
    );
  }
  if (by !== undefined && by !== actor) {
    refuse([...at, 'by'], "A countermeasure answers only the enemy's actions. Remove by.");
  }
}

function checkPick(
  { target = {} }: AbilityDefinition,
  { bearer, trigger, actor }: AbilityContext,
  at: Path,
): void {
  const { pick = 'all', count } = target;
  if (trigger.moment === 'always' && pick !== 'all') {
    refuse([...at, 'pick'], 'An aura reaches all that match. Remove pick.');
  }
  if (pick === 'choice' && bearer !== 'order' && !(trigger.moment === 'deploy' && actor === 'self')) {
    refuse([...at, 'pick'], 'Only orders and deployed abilities ask for a choice. Use all or random.');
  }
  if (count !== undefined && pick !== 'random') {
    refuse([...at, 'count'], 'count goes with pick: random. Add that, or remove count.');
  }
}

/** Whether the player who would gain kredits can never spend them: they are reset as a phase starts. */
function areKreditsWasted(gainer: unknown, { trigger: { moment }, actor }: AbilityContext): boolean {
  if (moment === 'turnEnd') return true;
  if (actor === 'any' || moment === 'damage' || moment === 'kill' || moment === 'destroy') return false;
  const isOwnPhase = (actor === 'enemy') === (moment === 'attacked');
  return isOwnPhase === (gainer === 'enemy');
}

/** Auras pick their units with every aura lifted, so one that another aura gave would never be seen. */
function checkAuraGift({ keyword }: EffectDefinition, vocabulary: Vocabulary, at: Path): void {
  if (vocabulary.keywords.get(String(keyword))?.abilities?.some((given) => given?.trigger === 'static')) {
    refuse([...at, 'keyword'], 'An aura cannot give a keyword that has an aura. Give its effects instead.');
  }
}

function checkTiming(effect: EffectDefinition, spec: EffectSpec, context: AbilityContext, at: Path): void {
  const { moment } = context.trigger;
  if (moment === 'always' && !AURA_EFFECTS.includes(effect.effect)) {
    refuse([...at, 'effect'], 'An aura gives only modify and grantKeyword. Use one, or another trigger.');
  }
  if (moment === 'always' && effect.duration !== undefined) {
    refuse([...at, 'duration'], 'An aura lasts while its unit is on the battlefield. Remove duration.');
  }
  const isAnswer =
    moment === 'attack' ||
    moment === 'attacked' ||
    (moment === 'order' && context.bearer === 'countermeasure');
  if (spec.on === 'action' && !isAnswer) {
    const advice = 'Use the trigger attacks or isAttacked, or orderPlayed on a countermeasure.';
    refuse([...at, 'effect'], `There is no attack or order for ${effect.effect} to act on. ${advice}`);
  }
  if (effect.effect === 'gainKredits' && areKreditsWasted(effect.player, context)) {
    refuse(at, 'These kredits would be reset before they could be spent. Use gainSlots, or another trigger.');
  }
  if (effect.effect !== 'modify') return;
  if (!effect.attack && !effect.defense && !effect.activationCost) {
    refuse(at, 'This changes nothing. Give attack, defense or activationCost.');
  }
  if (moment === 'turnEnd' && effect.duration === 'turn' && !(Number(effect.defense) < 0)) {
    refuse([...at, 'duration'], 'This would expire as soon as it was given. Remove duration.');
  }
}

function checkReach(
  { effect, keyword }: EffectDefinition,
  spec: EffectSpec,
  targets: readonly Candidate[],
  earlier: readonly EffectDefinition[],
  at: Path,
): void {
  if (targets.length === 0) {
    refuse(at, `${effect} needs a target. Add one to the ability, such as target: { side: enemy }.`);
  }
  if (spec.on === 'unit' && targets.every(isHqCandidate)) {
    refuse(at, `${effect} acts on units, and the target is an HQ. Change one of them.`);
  }
  const survivors = earlier.some((before) => before.effect === 'destroy')
    ? targets.filter(isHqCandidate)
    : targets;
  if (spec.on === 'unit' ? survivors.every(isHqCandidate) : survivors.length === 0) {
    refuse(at, `The target is destroyed before this. Put ${effect} first, or remove it.`);
  }
  const isKeywordEffect = effect === 'grantKeyword' || effect === 'removeKeyword';
  if (isKeywordEffect && !targets.some((candidate) => canHaveKeyword(candidate, String(keyword)))) {
    refuse(at, 'A fighter or a unit on the front line cannot have smokescreen. Change the target.');
  }
}

function checkReference({ type }: Parameter, id: unknown, { cards }: Known, at: Path): void {
  if ((type !== 'card' && type !== 'unitCard') || typeof id !== 'string') return;
  const card = cards.get(id);
  if (card === undefined) refuse(at, `No card has the id ${quote(id)}. ${suggest(id, [...cards.keys()])}`);
  if (type === 'unitCard' && !isUnitDefinition(card))
    refuse(at, `${quote(id)} is no unit. Give a unit's id.`);
}
