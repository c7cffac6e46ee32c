import type { Allegiance, Bounds, Nation, Zone } from '../../cards/definition.js';
import type { StatName } from '../vocabulary/amounts.js';
import { figure, isInOwnZone } from './shared.js';
import type {
  Qualifier,
  Feature,
  HistoryEvent,
  Limits,
  NounPhrase,
  Noun,
  Period,
  Quality,
  Quantity,
  Statement,
  ThingPhrases,
  Things,
} from './phrases.js';

/** Selectors in English: the nouns of rules text, and what can be asked of them. */

export const words = (...parts: readonly (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(' ');

export function series(items: readonly string[], conjunction: string): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export function withArticle(noun: string): string {
  if (noun.startsWith('other ')) return `an${noun}`;
  return `${/^(?!unit)(?:[aeiouAEIOU]|HQ)/.test(noun) ? 'an' : 'a'} ${noun}`;
}

/** "its attack", "this unit's attack", "the attack of an enemy tank" */
export function possess({ text, form, isPlural }: NounPhrase, noun: string): string {
  if (form === 'pronoun') return `${isPlural ? 'their' : 'its'} ${noun}`;
  return form === 'name' && !isPlural && !/ (that|it) /.test(text)
    ? `${text}'s ${noun}`
    : `the ${noun} of ${text}`;
}

export const NOUNS: Readonly<Record<Noun, string>> = {
  infantry: 'infantry unit',
  tank: 'tank',
  artillery: 'artillery unit',
  fighter: 'fighter',
  bomber: 'bomber',
  order: 'order',
  countermeasure: 'countermeasure',
  unit: 'unit',
  hq: 'HQ',
  card: 'card',
  source: 'source',
  target: 'target',
};

export const STATS: Readonly<Record<StatName, string>> = {
  attack: 'attack',
  defense: 'defense',
  maxDefense: 'full defense',
  damage: 'missing defense',
  cost: 'cost',
  activationCost: 'activation cost',
  armor: 'Heavy Armor',
  keywords: 'number of combat keywords',
  counters: 'number of counters',
  turns: 'number of turns in play',
  position: 'distance from the left',
  amount: 'amount',
};

const NAMES: ThingPhrases['names'] = {
  self: 'this unit',
  thisCard: 'this card',
  thisHq: 'this HQ',
  friendlyHq: 'your HQ',
  enemyHq: 'the enemy HQ',
  actor: 'that unit',
  actorOrHq: 'the defender',
  thatHq: 'that HQ',
  thatUnitOrHq: 'that unit or HQ',
  player: "that player's HQ",
  target: 'the defender',
  attacker: 'the attacker',
  damager: 'the unit that dealt it',
  damageSource: 'the damage source',
  destroyer: 'the unit that destroyed it',
  deployedUnit: 'the deployed unit',
  discarder: 'the HQ of the player who caused it',
  victim: 'the destroyed unit',
  card: 'that card',
  receiver: 'the victim',
  opponent: 'the opposing unit',
  otherParty: 'the other party',
  partner: 'the partner',
  order: 'that order',
  eachOne: 'each one',
  thatOne: 'that one',
  lastAffected: 'whatever was last affected',
};

const NATIONALITIES: Readonly<Record<Nation, string>> = {
  germany: 'German',
  usa: 'American',
  britain: 'British',
  japan: 'Japanese',
  soviet: 'Soviet',
  france: 'French',
  italy: 'Italian',
  poland: 'Polish',
  finland: 'Finnish',
  anzac: 'Anzac',
};

const FEATURES: Readonly<Record<Feature, string>> = {
  deployment: 'a Deployment ability',
  destruction: 'a Destruction ability',
  intel: 'Intel',
  pincer: 'Pincer',
  exile: 'Exile',
  promotion: 'a promotion',
};

const LINES = { front: 'on the front line', support: 'on the support line' } as const;
const WHOSE: Readonly<Record<Allegiance, string>> = {
  friendly: 'your',
  enemy: "the enemy's",
  any: "either player's",
};

export const PERIODS: Readonly<Record<Period, string>> = {
  turn: 'this turn',
  lastTurn: 'in the previous turn',
  yourLastTurn: 'in your last turn',
  game: 'this game',
};

/** A `passive` verb follows "was". With `byPlayer`, its player did it to the card. One that `recurs` is counted in times. */
const EVENT_VERBS: Readonly<
  Record<HistoryEvent, { verb: string; passive?: true; byPlayer?: string; recurs?: true }>
> = {
  played: { verb: 'played', passive: true, byPlayer: 'played' },
  deployed: { verb: 'deployed', passive: true, byPlayer: 'deployed' },
  drawn: { verb: 'drawn', passive: true, byPlayer: 'drew' },
  discarded: { verb: 'discarded', passive: true, byPlayer: 'discarded' },
  destroyed: { verb: 'destroyed', passive: true },
  promoted: { verb: 'promoted', passive: true },
  entered: { verb: 'entered the battlefield' },
  fired: { verb: 'fired' },
  moved: { verb: 'moved to the front line', recurs: true },
  attacked: { verb: 'attacked', recurs: true },
  wasAttacked: { verb: 'attacked', passive: true, recurs: true },
  damaged: { verb: 'took damage', recurs: true },
  dealtDamage: { verb: 'dealt damage', recurs: true },
  destroyedUnit: { verb: 'destroyed a unit', recurs: true },
  gainedDefense: { verb: 'gained defense', recurs: true },
  gainedSlots: { verb: 'gained kredit slots', recurs: true },
  lostSlots: { verb: 'lost kredit slots', recurs: true },
};

const QUALIFIERS: Readonly<Record<Exclude<Qualifier, 'that'>, string>> = {
  chosen: 'the chosen',
  first: 'the first',
  linked: 'the linked',
  drawn: 'the drawn',
  discarded: 'the discarded',
  added: 'the added',
};

const nounOf = (noun: Noun, isPlural: boolean): string => `${NOUNS[noun]}${isPlural ? 's' : ''}`;

const head = ({ nouns }: Things, isPlural: boolean, conjunction: string): string =>
  series(
    nouns.map((noun) => nounOf(noun, isPlural)),
    conjunction,
  );

function placeOf({ zones, side, top, among }: Things, conjunction: string): string {
  const place = (zone: Zone): string => {
    if (zone === 'battlefield') return 'on the battlefield';
    if (zone === 'library') return 'in the library';
    if (top === undefined) return `in ${WHOSE[side]} ${zone}`;
    return `${top === 1 ? 'on top' : `among the top ${top} cards`} of ${WHOSE[side]} deck`;
  };
  return words(among && `among ${among}`, series(zones.map(place), conjunction));
}

/** "was destroyed this turn", with how often before the period. */
function eventClause(
  { happened, during }: NonNullable<Things['history']>,
  isPlural: boolean,
  often: string = '',
): string {
  const { verb, passive } = EVENT_VERBS[happened];
  return words(passive && (isPlural ? 'were' : 'was'), verb, often, PERIODS[during]);
}

/** "you played", if a known player did it to the things. */
function doneBy({ history, side }: Things): string | undefined {
  const verb = history && EVENT_VERBS[history.happened].byPlayer;
  return verb && side !== 'any' ? `${side === 'enemy' ? 'the enemy' : 'you'} ${verb}` : undefined;
}

function pastOf(things: Things, isPlural: boolean): string {
  const { history } = things;
  if (history === undefined) return '';
  if (doneBy(things)) return `${doneBy(things)} ${PERIODS[history.during]}`;
  const { verb, passive, recurs } = EVENT_VERBS[history.happened];
  if (recurs) return `(once for each time ${isPlural ? 'they' : 'it'} ${eventClause(history, isPlural)})`;
  return passive ? `${verb} ${PERIODS[history.during]}` : `that ${eventClause(history, isPlural)}`;
}

/** "other damaged friendly tanks with Guard on the front line" */
function noun(things: Things, isPlural: boolean, conjunction: string): string {
  const { side, line, adjacent, isOther, except, qualities } = things;
  let phrase = words(
    adjacent && 'adjacent',
    side !== 'any' && !isInOwnZone(things) && !doneBy(things) && side,
    ...qualities.map(({ attribute }) => attribute),
    head(things, isPlural, conjunction),
  );
  let having: string[] = [];
  for (const quality of qualities) {
    if (quality.narrow)
      [phrase, ...having] = quality.narrow([phrase, ...having].join(' with ')).split(' with ');
    phrase = words(quality.adjective, phrase);
    if (quality.having) having.push(quality.having);
  }
  return words(
    isOther && 'other',
    phrase,
    placeOf(things, conjunction),
    having.length > 0 && `with ${series(having, 'and')}`,
    line && LINES[line],
    adjacent === false && `not next to ${things.self}`,
    except !== null && `other than ${except}`,
    pastOf(things, isPlural),
    qualities.flatMap(({ clause }) => clause?.(isPlural) ?? []).join(' and '),
  );
}

function picked(things: Things, { pick, count }: Exclude<Quantity, string>): string {
  const isPlural = count !== 1;
  const { zones, side, nouns, qualities, isOther, top } = things;
  const number = isPlural && figure(count);
  const some = noun({ ...things, isOther: false }, isPlural, 'or');
  const random = words(isOther && 'other', 'random', some);
  if (pick === 'offer') return `one of ${number} ${random} (your choice)`;
  if (pick === 'random') return isPlural ? `${number} ${random}` : withArticle(random);
  if (pick === 'top' && nouns[0] === 'card' && qualities.length === 0 && top === undefined && !isOther) {
    return words('the top', number, nounOf('card', isPlural), `of ${WHOSE[side]} deck`);
  }
  const end = pick === 'top' ? 'topmost' : zones.includes('hand') ? 'rightmost' : 'latest';
  return words('the', number, end, isOther && 'other', some);
}

function group(things: Things, quantity: Quantity): string {
  if (typeof quantity !== 'string') return picked(things, quantity);
  if (quantity === 'one' || quantity === 'any') {
    const seemsRandom = quantity === 'one' && things.zones.includes('deck');
    return words(withArticle(noun(things, false, 'or')), seemsRandom && '(your choice)');
  }
  if (quantity === 'each') return noun(things, false, 'or');
  const { side, nouns, adjacent, except, qualities, history } = things;
  const isPlain =
    quantity !== 'plural' &&
    qualities.length === 0 &&
    adjacent === undefined &&
    except === null &&
    !history &&
    !placeOf(things, '');
  if (isPlain && nouns.join() === 'hq') return 'both HQs';
  if (isPlain && nouns.join() === 'unit,hq' && side !== 'any') {
    return `${NAMES[`${side}Hq`]} and ${group({ ...things, nouns: ['unit'] }, quantity)}`;
  }
  const needsAll = quantity === 'all' || (quantity === 'every' && side === 'any' && !adjacent);
  return words(needsAll && 'all', noun(things, true, 'and'));
}

/** "is a tank", "has Guard": what a selector asks of the thing that it names. */
function predicates(things: Things): string[] {
  const { side, nouns, line, adjacent, isOther, except, self, zones, history } = things;
  return [
    side !== 'any' && !isInOwnZone(things) && (side === 'enemy' ? "is the enemy's" : 'is yours'),
    nouns.length > 0 && `is ${withArticle(head(things, false, 'or'))}`,
    zones.length > 0 && `is ${placeOf(things, 'or')}`,
    ...things.qualities.map(({ predicate }) => predicate),
    line && `is ${LINES[line]}`,
    adjacent !== undefined && `is ${adjacent ? '' : 'not '}next to ${self}`,
    isOther && `is not ${self}`,
    except !== null && `is not ${except}`,
    history && eventClause(history, false),
  ].filter((predicate) => typeof predicate === 'string');
}

function qualified(name: string, things: Things, isChosen: boolean): string {
  const asked = [...predicates(things), ...(isChosen ? ['is chosen'] : [])];
  return asked.length === 0 ? name : `${name} (if it ${series(asked, 'and')})`;
}

export const stated = (text: string, denial: string = `it is not true that ${text}`): Statement => ({
  text,
  denial,
});

function isSo({ text }: NounPhrase, things: Things): Statement {
  const [first = 'exists', ...more] = predicates(things);
  const opposite =
    first === 'exists'
      ? 'does not exist'
      : first.replace(/^is (?!not )/, 'is not ').replace(/^has (?!no )/, 'does not have ');
  const canDeny = more.length === 0 && opposite !== first;
  return stated(`${text} ${series([first, ...more], 'and')}`, canDeny ? `${text} ${opposite}` : undefined);
}

function howMany({ atLeast, atMost }: Bounds): string {
  if (atMost === undefined) return `${atLeast} or more`;
  if (atMost === 0) return 'no';
  if (atLeast === atMost) return `exactly ${atMost}`;
  return atLeast === 0 ? `at most ${atMost}` : `${atLeast} to ${atMost}`;
}

const isAny = ({ atLeast, atMost }: Bounds): boolean => atLeast === 1 && atMost === undefined;
const isMany = (bounds: Bounds): boolean => !isAny(bounds) && bounds.atMost !== 1;

function counted(things: Things, bounds: Bounds): string {
  const phrase = noun(things, isMany(bounds), 'or');
  return isAny(bounds) ? withArticle(phrase) : `${howMany(bounds)} ${phrase}`;
}

/** What the entries of the history are about. A player's own moments are their HQ's. */
export function actorIn(things: Things, isPlural: boolean): string {
  const text = kindOf({ ...things, history: undefined }, isPlural);
  if (!things.history?.happened.endsWith('Slots')) return text;
  return (
    { [NAMES.friendlyHq]: 'you', [NAMES.enemyHq]: 'the enemy', 'an HQ': 'a player', HQs: 'the players' }[
      text
    ] ?? text
  );
}

/** Whether the entries of the history are better counted as times than as things. */
const countsTimes = ({ name, history }: Things): boolean =>
  history !== undefined && (name !== null || EVENT_VERBS[history.happened].recurs === true);

/** "this unit attacked this turn". With `inTotal`, the times of all the things count together. */
function event(things: Things, inTotal: boolean, often: string = ''): string {
  const isPlural = inTotal && things.name === null;
  return `${actorIn(things, isPlural)} ${eventClause(things.history!, isPlural, words(often, often && isPlural && 'in total'))}`;
}

export const numberOf = (things: Things): string =>
  countsTimes(things)
    ? `the number of times ${event(things, true)}`
    : `the number of ${noun(things, true, 'and')}`;

function happened(things: Things, bounds: Bounds): string {
  const history = things.history!;
  if (countsTimes(things)) {
    if (bounds.atMost === 0) {
      const { verb, passive } = EVENT_VERBS[history.happened];
      return words(
        actorIn(things, true),
        passive && (things.name === null ? 'were' : 'was'),
        'never',
        verb,
        PERIODS[history.during],
      );
    }
    const often = isAny(bounds) ? '' : `${howMany(bounds)} ${bounds.atMost === 1 ? 'time' : 'times'}`;
    return event(things, !isAny(bounds), often);
  }
  const actors = { ...things, history: undefined };
  if (!doneBy(things)) return `${counted(actors, bounds)} ${eventClause(history, isMany(bounds))}`;
  return words(doneBy(things), counted({ ...actors, side: 'any' }, bounds), PERIODS[history.during]);
}

function present(things: Things, bounds: Bounds): string {
  if (things.history !== undefined) return happened(things, bounds);
  if (things.side === 'any' || placeOf(things, '') !== '')
    return `there ${isMany(bounds) ? 'are' : 'is'} ${counted(things, bounds)}`;
  return `${things.side === 'enemy' ? 'the enemy has' : 'you have'} ${counted({ ...things, side: 'any' }, bounds)}`;
}

/** "3 or more", "less than its attack" */
export function range({ min, max, above, below }: Limits): string {
  const isPlain = typeof min !== 'string' && typeof max !== 'string';
  const ends =
    min !== undefined && min === max
      ? [isPlain ? `${min}` : `equal to ${min}`]
      : isPlain && min !== undefined && max !== undefined
        ? [`${min} to ${max}`]
        : [
            min !== undefined && (isPlain ? `${min} or more` : `at least ${min}`),
            max !== undefined && (isPlain ? `${max} or less` : `at most ${max}`),
          ];
  return [...ends, above !== undefined && `above ${above}`, below !== undefined && `below ${below}`]
    .filter(Boolean)
    .join(' and ');
}

const adjective = (text: string): Quality => ({ predicate: `is ${text}`, adjective: text });
const having = (text: string): Quality => ({ predicate: `has ${text}`, having: text });
const following = (text: string): Quality => ({ predicate: `is ${text}`, clause: () => text });
const sharing = (text: string): Quality => ({ predicate: `has ${text}`, clause: () => `with ${text}` });

function attribute(options: readonly string[]): Quality {
  const text = series(options, 'or');
  return { predicate: `is ${text}`, attribute: text };
}

const flag =
  (yes: string, no: string) =>
  (wanted: boolean): Quality =>
    adjective(wanted ? yes : no);

const thisTurn =
  (yes: string, no: string) =>
  (wanted: boolean): Quality => {
    const predicate = `${wanted ? yes : no} this turn`;
    return {
      predicate,
      clause: (isPlural) => `that ${isPlural ? predicate.replace('was', 'were') : predicate}`,
    };
  };

/** An end in words goes last, so that nothing after it seems to be part of it. */
const ranged =
  (stat: StatName) =>
  (limits: Limits): Quality =>
    (Object.values(limits).some((end) => typeof end === 'string') ? sharing : having)(
      `${STATS[stat]} ${range(limits)}`,
    );

const extreme =
  (most: string, edge: string) =>
  (stat: StatName): Quality =>
    stat === 'position'
      ? following(`furthest to the ${edge}`)
      : sharing(
          stat === 'damage'
            ? `the ${most === 'highest' ? 'most' : 'least'} damage`
            : `the ${most} ${STATS[stat]}`,
        );

const anyOf = ({ text, isPlural }: NounPhrase): string => (isPlural ? `any of ${text}` : text);

/** A filter as a noun: "tanks", or "a tank". */
export function kindOf(things: Things, isPlural: boolean): string {
  return things.name === null
    ? group(things, isPlural ? 'plural' : 'any')
    : qualified(things.name.text, things, false);
}

/** Stands for the noun, to find what a plug-in's selector puts around it. */
const BLANK = '\uFFFC';

function pluginPredicate(narrow: (noun: string) => string): string {
  const phrase = narrow(BLANK);
  if (phrase.startsWith(`${BLANK} with `)) return phrase.replace(`${BLANK} with`, 'has');
  if (phrase.endsWith(` ${BLANK}`)) return `is ${phrase.replace(` ${BLANK}`, '')}`;
  return `is ${withArticle(narrow('unit'))}`;
}

export const ENGLISH_THINGS: ThingPhrases = {
  names: NAMES,
  selectors: {
    keyword: having,
    has: (feature) => having(FEATURES[feature]),
    cost: ranged('cost'),
    attack: ranged('attack'),
    defense: ranged('defense'),
    activationCost: ranged('activationCost'),
    highest: extreme('highest', 'right'),
    lowest: extreme('lowest', 'left'),
    nations: (nations) => attribute(nations.map((nation) => NATIONALITIES[nation])),
    rarities: attribute,
    tags: attribute,
    cards: (names) => following(`named ${series(names, 'or')}`),
    damaged: flag('damaged', 'undamaged'),
    pinned: flag('pinned', 'unpinned'),
    suppressed: flag('suppressed', 'unsuppressed'),
    arrived: thisTurn('arrived', 'did not arrive'),
    attacked: thisTurn('attacked', 'did not attack'),
    wasAttacked: thisTurn('was attacked', 'was not attacked'),
    guarded: flag('guarded', 'unguarded'),
    faceDown: flag('face-down', 'face-up'),
    destroyed: (wanted) =>
      wanted
        ? adjective('destroyed')
        : {
            predicate: 'is not destroyed',
            clause: (isPlural) => `that ${isPlural ? 'are' : 'is'} not destroyed`,
          },
    known: flag('known', 'unknown'),
    armed: flag('armed', 'unarmed'),
    salvaged: flag('salvaged', 'unsalvaged'),
    created: (wanted) => following(`${wanted ? '' : 'not '}created by an effect`),
    isNot: (other) => ({
      predicate: `is not ${other.isPlural ? 'among ' : ''}${other.text}`,
      clause: () => `other than ${other.text}`,
    }),
    adjacentTo: (other) => following(`next to ${anyOf(other)}`),
    sameLineAs: (other) => following(`on the same line as ${anyOf(other)}`),
    sameSideAs: (other) => following(`on the same side as ${anyOf(other)}`),
    sameNameAs: (other) => sharing(`the same name as ${anyOf(other)}`),
    sameNationAs: (other) =>
      following(
        other.player?.side === 'friendly' || other.player?.side === 'enemy'
          ? `of ${WHOSE[other.player.side]} main nation`
          : `of the same nation as ${anyOf(other)}`,
      ),
    sameTypeAs: (other) => following(`of the same type as ${anyOf(other)}`),
    anyOf(filters) {
      const all = (form: 'adjective' | 'having'): string | undefined =>
        filters.every(({ onlyQuality }) => onlyQuality?.[form])
          ? series(
              filters.map(({ onlyQuality }) => onlyQuality![form]!),
              'or',
            )
          : undefined;
      if (all('adjective')) return adjective(all('adjective')!);
      if (all('having')) return having(words(filters.length > 1 && 'either', all('having')));
      const options = (isPlural: boolean): string =>
        words(filters.length > 1 && 'either', filters.map((filter) => kindOf(filter, isPlural)).join(' or '));
      return {
        predicate: `is ${options(false)}`,
        clause: (isPlural) => `that ${isPlural ? 'are' : 'is'} ${options(isPlural)}`,
      };
    },
    except(filter) {
      const lacking = filter.onlyQuality?.having;
      if (lacking !== undefined) return { predicate: `lacks ${lacking}`, clause: () => `without ${lacking}` };
      const { predicate = '', clause } = filter.onlyQuality ?? {};
      if (predicate === `is ${clause?.(false)}` && !predicate.startsWith('is not '))
        return following(`not ${clause!(false)}`);
      return {
        predicate: `is not ${kindOf(filter, false)}`,
        clause: (isPlural) => `other than ${kindOf(filter, isPlural)}`,
      };
    },
  },
  pluginQuality: (narrow) => ({ predicate: pluginPredicate(narrow), narrow }),
  group: (things, quantity) =>
    quantity === 'each' && countsTimes(things) ? `time ${event(things, false)}` : group(things, quantity),
  qualified,
  pronoun: (isPlural) => (isPlural ? 'them' : 'it'),
  recall: (qualifier, kind, isPlural) =>
    `${qualifier === 'that' ? (isPlural ? 'those' : 'that') : QUALIFIERS[qualifier]} ${nounOf(kind, isPlural)}`,
  ifAny: (choice) => `${choice} (if any)`,
  isSo,
  thereAre: (things, bounds) =>
    stated(present(things, bounds), isAny(bounds) ? present(things, { atLeast: 0, atMost: 0 }) : undefined),
};
