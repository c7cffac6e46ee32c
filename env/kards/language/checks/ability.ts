import type {
  AbilityDefinition,
  BlockDefinition,
  ConditionDefinition,
  EffectDefinition,
  SelectorDefinition,
  Zone,
} from '../../cards/definition.js';
import { MAX_DEPTH, MAX_EFFECTS_ON_CARD } from '../../cards/limits.js';
import { Moment } from '../../state/card.js';
import { isAnsweredAhead } from '../../rules/triggers.js';
import { EFFECTS } from '../vocabulary/effects.js';
import { isCardsMoment, isPlayersMoment, momentOf, TRIGGERS } from '../vocabulary/triggers.js';
import type { ReadEffect } from '../vocabulary/vocabulary.js';
import { type EffectWord, isLasting, reachOf, type ThingKind, type TriggerWord } from '../vocabulary/word.js';
import {
  type AbilityContext,
  type BearerType,
  canHaveKeyword,
  contextOf,
  type Subject,
} from '../compiler/context.js';
import {
  addWork,
  anything,
  checkArguments,
  checkCondition,
  checkFilter,
  checkReference,
  checkTarget,
  FEW_THINGS,
  kindsIn,
  MANY_THINGS,
  type Known,
  type Match,
  type Scope,
  useFully,
  widen,
} from './expressions.js';
import { type Path, refuse } from './field-error.js';

/** Refuses well-formed abilities that would do nothing, or not what they say. */

/** The effects after which a target may be in any zone. */
const MOVING_EFFECTS: readonly EffectWord[] = [
  ...[EFFECTS.retreat, EFFECTS.remove, EFFECTS.returnToHand, EFFECTS.putInDeck],
  ...[EFFECTS.putInPlay, EFFECTS.drawCards, EFFECTS.discardCards],
];

/** The work of a given ability counts this many times, since many units can hold it. */
const HOLDERS = 10;

const BANS_BY_KIND: Partial<Record<string, readonly ThingKind[]>> = {
  beAttacked: ['unit', 'hq'],
  beTargeted: ['unit', 'hq'],
  beTargetedByDeployment: ['unit', 'hq'],
  takeDamage: ['unit', 'hq'],
  gainDefense: ['hq'],
  draw: ['hq'],
  gainSlot: ['hq'],
  play: ['hand'],
};

const KIND_NAMES: Record<ThingKind, string> = {
  unit: 'units',
  hq: 'HQs',
  hand: 'cards in hand',
  deck: 'cards in a deck',
  aside: 'units that have left',
};
const TARGET_NAMES: Record<ThingKind, string> = {
  unit: 'a unit',
  hq: 'an HQ',
  hand: 'a card in hand',
  deck: 'a card in a deck',
  aside: 'a card that can only be read or copied',
};

function checkEach(
  abilities: readonly AbilityDefinition[],
  type: BearerType,
  known: Known,
  depth: number,
  at: Path,
): void {
  const budget = { effects: MAX_EFFECTS_ON_CARD, work: 0, givenWork: 0, eachReads: 0 };
  abilities.forEach((ability, index) =>
    checkAbility(ability, type, { ...known, budget, depth, linked: null }, [...at, index]),
  );
}

export const checkAbilities = (
  abilities: readonly AbilityDefinition[],
  type: BearerType,
  known: Known,
  at: Path,
): void => checkEach(abilities, type, known, 0, at);

export const checkGivenAbilities = (abilities: readonly AbilityDefinition[], known: Known, at: Path): void =>
  checkEach(abilities, 'holder', known, 1, at);

type Outer = Pick<Scope, keyof Known | 'budget' | 'depth' | 'linked'>;

function checkAbility(ability: AbilityDefinition, type: BearerType, outer: Outer, at: Path): void {
  const { vocabulary, cards, budget, depth, linked } = outer;
  const context = contextOf(ability, type, vocabulary);
  const { bearer, trigger, actor } = context;
  const isAura = trigger.moment === 'always';
  const isOwnDeployment = trigger.moment === 'deploy' && actor === 'self' && ability.of === undefined;
  const canChoose = bearer === 'order' || (isOwnDeployment && type !== 'holder');
  const scope: Scope = {
    vocabulary,
    cards,
    budget,
    depth,
    linked,
    context,
    target: null,
    previous: null,
    each: null,
    canChoose,
    isAura,
  };
  checkTrigger(ability, scope, at);
  if (ability.of !== undefined) checkFilter(ability.of, scope, [...at, 'of']);
  if (ability.when !== undefined) checkCondition(ability.when, scope, [...at, 'when']);
  if (ability.condition !== undefined) checkCondition(ability.condition, scope, [...at, 'condition']);
  if (isAura && ability.zone === 'hand' && ability.target !== 'self') {
    refuse([...at, 'target'], 'An aura in hand changes only its own card. Give target: self.');
  }
  checkBlock(ability, scope, at);
}

/** A countermeasure hears only what happens in the enemy's turn. */
function isAnswerable(name: string, { moment, of }: TriggerWord): boolean {
  if (moment === 'attacked') return of !== 'enemy';
  const isEnemysMoment =
    isAnsweredAhead(momentOf({ moment })) || moment === 'turnStart' || moment === 'turnEnd';
  return !(isEnemysMoment && of === 'friendly') && !['played', 'deployed', 'static'].includes(name);
}

function checkTrigger(
  ability: AbilityDefinition,
  { context, vocabulary, isAura, depth }: Scope,
  at: Path,
): void {
  const { trigger: name = 'played', by, of, zone } = ability;
  const { bearer, trigger, actor } = context;
  const here = [...at, 'trigger'];
  if (bearer === 'order' && name !== 'played') {
    refuse(
      here,
      'An order takes effect as it is played. Remove trigger, add zone: hand, or make it a countermeasure.',
    );
  }
  if ((bearer === 'unit' || bearer === 'hand') && name === 'played') {
    refuse(
      here,
      `${bearer === 'unit' ? "A unit's ability" : 'An ability in hand'} needs a trigger, such as deployed, attacks or static.`,
    );
  }
  if (bearer === 'countermeasure' && !isAnswerable(name, trigger)) {
    const usual = [...vocabulary.triggers].filter(
      ([known, word]) => isAnswerable(known, word) && momentOf(word) <= Moment.Move,
    );
    refuse(
      here,
      `A countermeasure answers an enemy's action. Use a trigger such as ${usual.map(([known]) => known).join(', ')}.`,
    );
  }
  if (by !== undefined && trigger.of !== 'any') {
    refuse(
      [...at, 'by'],
      'Only a trigger that watches both sides, such as unitDeployed, takes by. Remove it.',
    );
  }
  if (by !== undefined && by !== actor) {
    refuse(
      [...at, 'by'],
      of === undefined
        ? "A countermeasure answers only the enemy's actions. Remove by."
        : 'of says whose moment it is. Remove by.',
    );
  }
  for (const field of ['of', 'when', 'once'] as const) {
    if (ability[field] === undefined || !(isAura || bearer === 'order')) continue;
    refuse(
      [...at, field],
      `${isAura ? 'An aura' : 'An order'} waits for no moment, so it takes no ${field}. Remove it.`,
    );
  }
  if (of !== undefined && isPlayersMoment(trigger))
    refuse([...at, 'of'], `${name} is a player's moment, not a card's. Use by, or when.`);
  if (of === 'self' && bearer === 'countermeasure')
    refuse([...at, 'of'], 'A countermeasure has no moments of its own. Remove of.');
  if (ability.once !== undefined && bearer !== 'unit')
    refuse([...at, 'once'], 'Only a unit or an HQ counts its uses. Remove once.');
  if (zone !== undefined && depth > 0)
    refuse([...at, 'zone'], 'Only units and HQs are given abilities. Remove zone.');
  if (zone !== undefined && actor === 'self' && !isAura && !isCardsMoment(trigger)) {
    refuse(here, `${name} never happens to a card in hand. Add of, to watch other cards.`);
  }
  if ((ability.keyword === undefined) === (trigger === TRIGGERS.losesKeyword)) {
    refuse(
      [...at, 'keyword'],
      'The trigger losesKeyword and the field keyword go together. Give both, or neither.',
    );
  }
  if (vocabulary.keywords.has(ability.keyword ?? ''))
    refuse([...at, 'keyword'], 'losesKeyword hears only the built-in keywords.');
}

/** Checks a target, and then whatever shares it. */
function withTarget(
  target: SelectorDefinition | undefined,
  scope: Scope,
  at: Path,
  check: (inner: Scope) => void,
): void {
  if (target === undefined) return check(scope);
  const match = checkTarget(target, scope, [...at, 'target']);
  const inner = { ...scope, target: match };
  const { zones } = scope.vocabulary.readSelector(target);
  check(inner);
  scope.previous = inner.previous;
  if (match.uses.size === 0) {
    refuse(
      [...at, 'target'],
      'No effect here acts on a target. Remove it; player: enemy turns an effect on the enemy.',
    );
  }
  if (
    typeof target === 'object' &&
    target.kind !== undefined &&
    kindsIn(match).includes('hq') &&
    !match.uses.has('hq')
  ) {
    refuse([...at, 'target', 'kind'], 'No effect here acts on an HQ. Remove kind.');
  }
  const isUsed = (zone: Zone): boolean =>
    zone === 'battlefield'
      ? match.uses.has('unit') || match.uses.has('hq')
      : match.uses.has(zone as ThingKind);
  const unused = zones.length > 1 ? zones.find((zone) => !isUsed(zone)) : undefined;
  if (unused !== undefined)
    refuse(
      [...at, 'target', 'zone'],
      `No effect here acts on anything in the ${unused}. Remove it from zone.`,
    );
}

function checkBlock({ target, effects }: BlockDefinition, scope: Scope, at: Path): void {
  withTarget(target, scope, at, (inner) => checkEffects(effects, inner, [...at, 'effects']));
}

function checkEffects(effects: readonly EffectDefinition[], scope: Scope, at: Path): void {
  let isDestroyed = false;
  effects.forEach((effect, index) => {
    const here = [...at, index];
    const read = scope.vocabulary.readEffect(effect);
    if (--scope.budget.effects < 0)
      refuse(here, `A card has at most ${MAX_EFFECTS_ON_CARD} effects in all. Remove some.`);
    checkTiming(effect, read, scope, here);
    if (read.word.on === 'block')
      return withTarget(read.target, scope, here, (inner) => checkBlockEffect(read, inner, here));
    withTarget(read.target, scope, here, (inner) => {
      const each =
        reachOf(read.word).length > 0
          ? checkReach(read, inner, isDestroyed && read.target === undefined, here)
          : null;
      checkEffectArguments(read, { ...scope, each }, here);
      if (each !== null && (MOVING_EFFECTS.includes(read.word) || read.word === EFFECTS.destroy))
        widen(each, read.word !== EFFECTS.destroy);
      if (each !== null || read.word.makes) inner.previous = anything();
    });
    isDestroyed ||= read.word === EFFECTS.destroy && read.target === undefined;
  });
}

function deeper(scope: Scope, at: Path): Scope {
  if (scope.depth === MAX_DEPTH)
    refuse(at, `Blocks and given abilities nest at most ${MAX_DEPTH} deep. Move this one out.`);
  return { ...scope, depth: scope.depth + 1 };
}

function checkBlockEffect({ name, word, args }: ReadEffect, scope: Scope, at: Path): void {
  let inner = deeper(scope, at);
  checkArguments(word.parameters, { ...args, while: undefined }, scope, at);
  if (name === 'forEach' && scope.target === null)
    refuse(at, 'forEach needs a target. Add one, such as target: { side: enemy }.');
  if (name === 'forEach') useFully(scope.target!);
  if (name === 'later') {
    const context = {
      ...contextOf({ trigger: 'turnEnd', effects: [] }, 'holder', scope.vocabulary),
      source: [],
      subject: null,
      isDelayed: true,
    };
    if (scope.target !== null) widen(scope.target, true);
    inner = { ...inner, context, previous: null, canChoose: false, linked: null };
  }
  if (name === 'chooseOne' && args.pick === 'choice' && !scope.canChoose) {
    refuse([...at, 'pick'], 'Only orders and deployed abilities ask for a choice. Give pick: random.');
  }
  for (const [field, { type }] of Object.entries(word.parameters!)) {
    if (type === 'effects' && args[field] !== undefined)
      checkEffects(args[field] as EffectDefinition[], inner, [...at, field]);
    if (type === 'branches')
      (args[field] as BlockDefinition[]).forEach((option, index) =>
        checkBlock(option, inner, [...at, field, index]),
      );
  }
  if (args.while !== undefined) checkCondition(args.while as ConditionDefinition, inner, [...at, 'while']);
  if (name !== 'later') scope.previous = inner.previous;
}

function checkEffectArguments({ name, word, args, player }: ReadEffect, scope: Scope, at: Path): void {
  if (player === 'target' || player === 'subject' || player === 'previous')
    checkReference(player, scope, [...at, 'player']);
  if (word.plugin !== undefined) return checkArguments(word.parameters, args, scope, at);
  if ('copyOf' in args && (args.card === undefined) === (args.copyOf === undefined)) {
    refuse([...at, 'card'], `${name} needs either card, with a card's id, or copyOf.`);
  }
  if (args.copyOf !== undefined)
    checkTarget(args.copyOf as SelectorDefinition, { ...scope, each: null }, [...at, 'copyOf']);
  // These are worked out whenever they apply, long after the ability that gave them has finished.
  const isLive = isLasting(word) && word.thaw === undefined && word.apply === undefined;
  const live = { target: null, previous: null, linked: scope.isAura ? scope.linked : null, isAura: true };
  const subject: Subject | null = word.changeDamage ? { role: 'opponent', candidates: [] } : null;
  const { work, eachReads } = scope.budget;
  checkArguments(
    word.parameters,
    args,
    isLive ? { ...scope, ...live, context: { ...scope.context, subject } } : scope,
    at,
  );
  // Such arguments are worked out again for each target.
  if (scope.isAura || isLive || scope.budget.eachReads > eachReads) {
    const targets = !scope.isAura && scope.each?.cards.includes('deck') ? MANY_THINGS : FEW_THINGS;
    addWork(scope, (targets - 1) * (scope.budget.work - work), at);
  }

  const outer = { ...scope, linked: name === 'grantAbility' ? scope.target : null };
  const given = (args.abilities ?? (args.ability === undefined ? [] : [args.ability])) as AbilityDefinition[];
  given.forEach((ability, index) => {
    const here = args.ability === undefined ? [...at, 'abilities', index] : [...at, 'ability'];
    const { work: before, givenWork } = scope.budget;
    checkAbility(ability, 'holder', deeper(outer, here), here);
    // What this one gives in turn has been multiplied already.
    const own = scope.budget.work - before - (scope.budget.givenWork - givenWork);
    scope.budget.givenWork += HOLDERS * own;
    addWork(scope, (HOLDERS - 1) * own, here);
  });
}

/** Whether the player who would gain kredits can never spend them: they are reset as a phase starts. */
function areKreditsWasted(
  gainer: unknown,
  { trigger: { moment }, actor, isDelayed }: AbilityContext,
): boolean {
  if (isDelayed || (gainer !== 'friendly' && gainer !== 'enemy')) return false;
  if (moment === 'turnEnd') return true;
  if (actor === 'any' || !(momentOf({ moment }) <= Moment.Move || moment === 'turnStart')) return false;
  const isOwnPhase = (actor === 'enemy') === (moment === 'attacked');
  return isOwnPhase === (gainer === 'enemy');
}

function checkAuraEffect(
  effect: EffectDefinition,
  { word, target }: ReadEffect,
  { vocabulary }: Scope,
  at: Path,
): void {
  if (!isLasting(word)) {
    const lasting = [...vocabulary.effects].filter(([, known]) => isLasting(known)).map(([name]) => name);
    refuse([...at, 'effect'], `An aura gives only ${lasting.join(', ')}. Use one, or another trigger.`);
  }
  if (effect.duration !== undefined) {
    refuse([...at, 'duration'], 'An aura lasts while its unit is on the battlefield. Remove duration.');
  }
  if (target !== undefined)
    refuse([...at, 'target'], "An aura's effects share its target. Make this another ability.");
}

function checkTiming(effect: EffectDefinition, read: ReadEffect, scope: Scope, at: Path): void {
  const { word, args, player } = read;
  const { context, isAura, vocabulary } = scope;
  const { moment } = context.trigger;
  if (isAura) checkAuraEffect(effect, read, scope, at);
  // Auras select their units without any aura, so one that another aura gave would never be seen.
  const isGivenAsAura = word === EFFECTS.grantKeyword && (isAura || args.duration !== 'permanent');
  if (
    isGivenAsAura &&
    vocabulary.keywords.get(String(args.keyword))?.abilities?.some((given) => given?.trigger === 'static')
  ) {
    refuse([...at, 'keyword'], 'An aura cannot give a keyword that has an aura. Give its effects instead.');
  }
  const isAttack = moment === 'attack' || moment === 'attacked';
  const isAnswer =
    isAttack || (context.bearer === 'countermeasure' && isAnsweredAhead(momentOf(context.trigger)));
  if (word.on === 'action' && word !== EFFECTS.endTurn && !isAnswer) {
    const advice =
      "Use the trigger attacks or isAttacked, or a countermeasure that answers the enemy's action.";
    refuse([...at, 'effect'], `There is no attack or order for ${effect.effect} to act on. ${advice}`);
  }
  if (word === EFFECTS.redirectAttack && !isAttack) {
    refuse([...at, 'effect'], 'There is no attack to redirect. Use the trigger attacks or isAttacked.');
  }
  if (word === EFFECTS.gainKredits && areKreditsWasted(player, context)) {
    refuse(at, 'These kredits would be reset before they could be spent. Use gainSlots, or another trigger.');
  }
  const stats = [args.attack, args.defense, args.activationCost, args.cost];
  if (
    word === EFFECTS.modify
      ? !stats.some(Boolean)
      : word === EFFECTS.set && stats.every((stat) => stat === undefined)
  ) {
    refuse(at, 'This changes nothing. Give attack, defense, activationCost or cost.');
  }
  if (
    (word === EFFECTS.changeDamageDealt || word === EFFECTS.changeDamageTaken) &&
    args.add === 0 &&
    args.times === 1 &&
    args.max === undefined
  ) {
    refuse(at, 'This changes nothing. Give add, times or max.');
  }
  if (
    word === EFFECTS.modify &&
    moment === 'turnEnd' &&
    !context.isDelayed &&
    args.duration === 'turn' &&
    !(Number(args.defense) < 0)
  ) {
    refuse([...at, 'duration'], 'This would expire as soon as it was given. Remove duration.');
  }
  if (word.plugin === undefined && args.duration === 'whileHere' && context.source.length === 0) {
    refuse(
      [...at, 'duration'],
      'whileHere needs a unit that stays on the battlefield. Give another duration.',
    );
  }
  if (
    word === EFFECTS.forbid &&
    args.against !== undefined &&
    args.action !== 'attack' &&
    args.action !== 'beAttacked'
  ) {
    refuse([...at, 'against'], 'Only attack and beAttacked take against. Remove it.');
  }
  if (word === EFFECTS.forbid && args.action === 'play' && !isAura) {
    refuse(
      [...at, 'action'],
      'Only an aura forbids play. To make it last a while, give that aura to an HQ with grantAbility.',
    );
  }
  const isOwnUnit = word === EFFECTS.formPincer || (word === EFFECTS.fight && args.with === undefined);
  if (isOwnUnit && context.source.length === 0)
    refuse(at, `${effect.effect} needs this card to be a unit on the battlefield.`);
}

/** The kinds of thing on which this very effect does something. */
function kindsFor({ word, args }: ReadEffect, isAura: boolean): readonly ThingKind[] {
  const kinds = reachOf(word);
  if (word === EFFECTS.forbid) return BANS_BY_KIND[String(args.action)] ?? ['unit'];
  if (word === EFFECTS.grantKeyword) return isAura || args.duration !== 'permanent' ? ['unit'] : kinds;
  if (word !== EFFECTS.modify && word !== EFFECTS.set) return kinds;
  const isGiven = (value: unknown): boolean => (word === EFFECTS.set ? value !== undefined : Boolean(value));
  const hasStats = [args.attack, args.defense, args.activationCost].some(isGiven);
  const isForGood = args.duration === 'permanent' && !isAura;
  const changesCards = isGiven(args.cost) ? isForGood || isAura || args.duration === 'turn' : isForGood;
  return kinds.filter((kind) => {
    if (kind === 'hq') return isForGood && isGiven(args.defense);
    return kind === 'unit' ? hasStats : changesCards && !(isAura && kind === 'deck');
  });
}

function checkReach(read: ReadEffect, { target, isAura }: Scope, isDestroyed: boolean, at: Path): Match {
  const { name, word, args } = read;
  if (target === null)
    refuse(at, `${name} needs a target. Add one to the ability, such as target: { side: enemy }.`);
  const reach = kindsFor(read, isAura);
  const kinds = kindsIn(target).filter((kind) => reach.includes(kind));
  if (kinds.length === 0) {
    const names = reach.map((kind) => KIND_NAMES[kind]).join(' and ') || 'nothing as written';
    refuse(
      at,
      `${name} acts on ${names}, and the target is ${TARGET_NAMES[kindsIn(target)[0]]}. Change one of them.`,
    );
  }
  if (isDestroyed && kinds.every((kind) => kind === 'unit'))
    refuse(at, `The target is destroyed before this. Put ${name} first, or remove it.`);
  const isKeywordEffect = word === EFFECTS.grantKeyword || word === EFFECTS.removeKeyword;
  if (
    isKeywordEffect &&
    kinds.every((kind) => kind === 'unit') &&
    !target.units.some((unit) => canHaveKeyword(unit, String(args.keyword)))
  ) {
    refuse(at, 'A fighter or a unit on the front line cannot have smokescreen. Change the target.');
  }
  for (const kind of kinds) target.uses.add(kind);
  return target;
}
