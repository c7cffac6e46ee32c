import type { Bounds, UnitType } from '../../cards/definition.js';
import type { Grammar, Narrowers, Quantity } from './grammar.js';
import type { Scope } from './scope.js';
import { describeChanges, STAT_NAMES } from './words.js';

const NAMES: Grammar['names'] = {
  self: 'this unit',
  friendlyHq: 'your HQ',
  enemyHq: 'the enemy HQ',
  actor: 'that unit',
  actorOrHq: 'the defender',
  player: "that player's HQ",
  target: 'the defender',
  attacker: 'the attacker',
  damager: 'the unit that dealt it',
  destroyer: 'the unit that destroyed it',
  card: 'that card',
  receiver: 'what it damaged',
  opponent: 'its opponent',
  partner: 'its partner',
  order: 'that order',
};

const TYPES: Readonly<Record<UnitType, string>> = {
  infantry: 'infantry unit',
  tank: 'tank',
  artillery: 'artillery unit',
  fighter: 'fighter',
  bomber: 'bomber',
};
const KINDS = { unit: ['unit'], hq: ['HQ'], any: ['unit', 'HQ'] } as const;
const LINES = { front: 'on the front line', support: 'on the support line' } as const;

/** Stands for the noun, to find what a selector puts around it. */
const BLANK = '\uFFFC';

const words = (...parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');
const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function series(items: readonly string[], conjunction: string): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

function withArticle(noun: string): string {
  if (noun.startsWith('other ')) return `an${noun}`;
  return `${/^(?!unit)(?:[aeiou]|HQ)/.test(noun) ? 'an' : 'a'} ${noun}`;
}

function head({ types, kind }: Scope, isPlural: boolean, conjunction: string): string {
  const nouns = types.length > 0 ? types.map((type) => TYPES[type]) : KINDS[kind];
  return series(
    nouns.map((noun) => (isPlural ? `${noun}s` : noun)),
    conjunction,
  );
}

/** "other damaged friendly tanks with Guard on the front line" */
function noun(scope: Scope, narrowers: Narrowers, isPlural: boolean, conjunction: string): string {
  const { side, line, adjacent, isOther, except } = scope;
  const plain = words(adjacent && 'adjacent', side !== 'any' && side, head(scope, isPlural, conjunction));
  const [narrowed, ...further] = narrowers.reduce((phrase, narrow) => narrow(phrase), plain).split(' with ');
  return words(
    isOther && 'other',
    narrowed,
    further.length > 0 && `with ${series(further, 'and')}`,
    line && LINES[line],
    adjacent === false && 'not next to this unit',
    except !== null && `other than ${NAMES[except]}`,
  );
}

function group(scope: Scope, quantity: Quantity, narrowers: Narrowers): string {
  if (quantity === 'one' || quantity === 'any') return withArticle(noun(scope, narrowers, false, 'or'));
  if (typeof quantity === 'number') {
    const some = noun({ ...scope, isOther: false }, narrowers, quantity > 1, 'or');
    const picked = words(scope.isOther && 'other', 'random', some);
    return quantity === 1 ? withArticle(picked) : `${quantity} ${picked}`;
  }
  const { side, kind, adjacent, except } = scope;
  const isPlain = narrowers.length === 0 && adjacent === undefined && except === null;
  if (isPlain && kind === 'hq') return 'both HQs';
  if (isPlain && kind === 'any' && side !== 'any') {
    return `${NAMES[`${side}Hq`]} and ${group({ ...scope, kind: 'unit' }, quantity, narrowers)}`;
  }
  const needsAll = quantity === 'all' || (side === 'any' && !adjacent);
  return words(needsAll && 'all', noun(scope, narrowers, true, 'and'));
}

/** What a selector asks, as a verb phrase. */
function asQuality(narrow: Narrowers[number]): string {
  const phrase = narrow(BLANK);
  if (phrase.startsWith(`${BLANK} with `)) return phrase.replace(`${BLANK} with`, 'has');
  if (phrase.endsWith(` ${BLANK}`)) return `is ${phrase.replace(` ${BLANK}`, '')}`;
  return `is ${withArticle(narrow('unit'))}`;
}

function qualities(scope: Scope, narrowers: Narrowers): string[] {
  const { side, kind, types, line, adjacent, isOther, except } = scope;
  return [
    side !== 'any' && (side === 'enemy' ? "is the enemy's" : 'is yours'),
    (kind !== 'any' || types.length > 0) && `is ${withArticle(head(scope, false, 'or'))}`,
    ...narrowers.map(asQuality),
    line && `is ${LINES[line]}`,
    adjacent !== undefined && `is ${adjacent ? '' : 'not '}next to this unit`,
    isOther && 'is not this unit',
    except !== null && `is not ${NAMES[except]}`,
  ].filter((quality) => typeof quality === 'string');
}

function howMany({ atLeast, atMost }: Bounds): string {
  if (atMost === undefined) return `${atLeast} or more`;
  if (atMost === 0) return 'no';
  if (atLeast === atMost) return `exactly ${atMost}`;
  return atLeast === 0 ? `at most ${atMost}` : `${atLeast} to ${atMost}`;
}

function ifCounted(scope: Scope, bounds: Bounds, narrowers: Narrowers, isAura: boolean): string {
  const isAny = bounds.atLeast === 1 && bounds.atMost === undefined;
  const isPlural = !isAny && bounds.atMost !== 1;
  const things = noun({ ...scope, side: 'any' }, narrowers, isPlural, 'or');
  const holder = { friendly: 'you have', enemy: 'the enemy has', any: isPlural ? 'there are' : 'there is' };
  return words(
    isAura ? 'while' : 'if',
    holder[scope.side],
    isAny ? withArticle(things) : `${howMany(bounds)} ${things}`,
  );
}

function sentence(trigger: string, condition: string, effects: readonly string[]): string {
  const rest = [condition, effects.join(', then ')].filter(Boolean).join(', ');
  if (trigger === '' || trigger.endsWith(':')) return `${words(capitalize(trigger), capitalize(rest))}.`;
  return `${capitalize(trigger)}, ${rest}.`;
}

export const ENGLISH: Grammar = {
  names: NAMES,
  players: { friendly: 'you', enemy: 'the enemy' },
  orders: { friendly: 'a friendly order', enemy: 'an enemy order', any: 'any order' },
  turns: { friendly: 'your turn', enemy: "the enemy's turn", any: 'every turn' },
  theAttack: 'the attack',
  theOrder: 'that order',
  isChosen: 'is chosen',
  group,
  qualities,
  qualified: (name, asked) => (asked.length === 0 ? name : `${name} (if it ${series(asked, 'and')})`),
  pronoun: (_, isPlural) => (isPlural ? 'them' : 'it'),
  ifNamed: (name, asked, holds, isAura) =>
    words(
      holds ? (isAura ? 'while' : 'if') : 'unless',
      name,
      series(asked, 'and') || 'is on the battlefield',
    ),
  ifCounted,
  changes: (modification) => describeChanges(modification, STAT_NAMES.en),
  aura: (targets, isPlural, gifts) => words(targets, isPlural ? 'have' : 'has', series(gifts, 'and')),
  quoteCard: (name) => `“${name}”`,
  sentence,
  card: (keywords, sentences) => words(keywords.length > 0 && `${keywords.join(', ')}.`, ...sentences),
};
