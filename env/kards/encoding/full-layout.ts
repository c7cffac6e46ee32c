import {
  type CardZone,
  category,
  type Encoding,
  exact,
  field,
  flag,
  type ObservationField,
} from '../../core/layout.js';
import { ALL_NATIONS, NATIONS, PICKS, RARITIES, REFERENCES, UNIT_TYPES, ZONES } from '../cards/definition.js';
import { BANS, ExtraCapacity, PERMITS } from '../state/extension.js';
import { KEYWORDS, MAX_PLUGIN_KEYWORDS, PLAIN_KEYWORDS } from '../state/keywords.js';
import { DISCARDS_LISTED, HAND_SIZE, MAX_EXTRA_SLOTS, MAX_OFFERS, MAX_SLOTS } from '../state/limits.js';
import { PLACES } from '../rules/actions.js';
import { DURATIONS } from '../rules/grants.js';
import { AMOUNTS, CONDITIONS } from '../language/vocabulary/amounts.js';
import { EFFECTS } from '../language/vocabulary/effects.js';
import { SELECTORS } from '../language/vocabulary/selectors.js';
import { TRIGGERS } from '../language/vocabulary/triggers.js';
import type { WordParameters } from '../language/vocabulary/word.js';
import { ABILITY_FIELDS, BASIC_KEYWORDS, ENCODING, open, within } from './layout.js';

/**
 * The full observation is the default one, and then these zones. Each different card or ability is described once,
 * in a row of the zone `cards`, and the other zones refer to those rows.
 */

export const LATEST_DISCARDS = 8;
export const TOP_CARDS = 4;
export const GIVEN_ABILITIES: number = ExtraCapacity.Grants;
/** Enough for every slot to refer to a row of its own, and for two legal decks with no card twice. */
export const ROWS = PLACES + HAND_SIZE + 1 + MAX_OFFERS + GIVEN_ABILITIES + 2 * (LATEST_DISCARDS + TOP_CARDS);
export const CLAUSES = 4;
export const TAGS = 3;
export const TAG_BUCKETS = 31;
export const HASH_DIGITS = 5;
export const HASH_DIGIT_BITS = 7;

/** In a category, it stands for any word of a plug-in. */
export const PLUGIN_WORD = 'plugin';

const optionsIn = (parameters: WordParameters = {}): readonly string[] =>
  Object.values(parameters).flatMap((parameter) => ('options' in parameter ? parameter.options : []));

const wordsOf = (...tables: object[]): string[] => [PLUGIN_WORD, ...new Set(tables.flatMap(Object.keys))];

const TESTS = wordsOf(SELECTORS, CONDITIONS);
const ARGUMENTS = [
  ...new Set([
    ...[PLUGIN_WORD, 'true', 'false', 'min', 'max', 'above', 'below'],
    ...KEYWORDS,
    ...REFERENCES,
    ...Object.values(SELECTORS).flatMap(({ parameter }) => optionsIn({ parameter })),
    ...Object.values({ ...AMOUNTS, ...CONDITIONS, ...EFFECTS }).flatMap(({ parameters }) =>
      optionsIn(parameters),
    ),
  ]),
];
const SIDES = ['friendly', 'enemy', 'any'];

const test = (name: string, what: string): ObservationField[] => [
  category(name, TESTS, what),
  category(`${name}Argument`, ARGUMENTS, "That field's word. For a range, its first bound"),
  exact(8, open(`${name}Number`, "That field's number, or the code of its tag", 4)),
];

const upAndDown = (stat: string, what: string): ObservationField[] => [
  open(`${stat}Up`, `${what} that it adds or sets, or that the card it makes has`, 3),
  open(`${stat}Down`, `${what} that it takes away`, 3),
];

/** One effect, with when it happens and what it acts on. */
export const CLAUSE: readonly ObservationField[] = [
  category('trigger', wordsOf(TRIGGERS), 'The trigger of its ability'),
  category('whose', ['self', ...SIDES], 'Whose moments trigger it'),
  category('once', ['turn', 'game'], 'It works only once in this time'),
  flag('fromHand', 'It works while the card is in hand'),
  category('block', ['then', 'else', 'repeat', 'forEach', 'option', 'later', 'given'], 'The innermost block'),
  open('blockNumber', 'The repeats, the number of the option, or 1 more than the turns skipped', 3),
  ...test('condition', 'The first field of the nearest condition'),
  category('conditionSide', SIDES, 'Whose things that condition tests'),
  category('effect', wordsOf(EFFECTS), 'The effect'),
  category('argument', ARGUMENTS, 'Its first word, such as a keyword or what it forbids'),
  category('duration', DURATIONS, 'How long it lasts'),
  category('computed', wordsOf(AMOUNTS), 'How its first computed amount is worked out'),
  exact(8, open('amount', 'Its amount or count. A computed amount counts as 2', 3)),
  ...upAndDown('attack', 'Attack, or damage,'),
  ...upAndDown('defense', 'Defense'),
  ...upAndDown('cost', 'Cost or activation cost'),
  category('reference', REFERENCES, 'The reference that names its target'),
  category('zone', ZONES, 'Where its targets are'),
  category('side', SIDES, 'Whose its targets are, or the player that it acts on'),
  category('kind', ['unit', 'hq', 'any'], 'Units, HQs or both'),
  category('line', ['support', 'front'], 'The line of its targets'),
  category('pick', PICKS, 'How its targets are picked'),
  field('picks', MAX_OFFERS, 'How many are picked', 2),
  ...UNIT_TYPES.map((type) => flag(type, 'Its targets are limited to some types, and this is one')),
  ...test('filter', 'The first other field of its target'),
  ...test('secondFilter', 'The second other field'),
  open('moreFilters', 'How many more fields its target has', 1),
];

/** In the order of `Count`. */
const COUNTS = [
  open('ownDeck', "Copies left in the observer's deck", 2),
  open('ownDiscards', "Copies among the observer's discards", 2),
  open('ownRemoved', "Copies of the observer's that an effect has removed for a while", 1),
  open('enemyUnseen', "Copies that may be in the enemy's hand or deck, or face down", 2),
  open('enemyDiscards', "Copies among the enemy's discards", 2),
  open('enemyRemoved', "Copies of the enemy's that an effect has removed for a while", 1),
  open('enemyKnown', "Copies known to be in the enemy's hand", 1),
  open('enemySalvaged', 'Of those, the ones that Salvage made', 1),
];

/** A card as printed, or an ability, apart from its clauses. */
export const HEADER: readonly ObservationField[] = [
  ...[...UNIT_TYPES, 'order', 'countermeasure'].map((type) => flag(type, 'Is of this type')),
  flag('ability', 'Is no card, but an ability or an option'),
  exact(8, open('attack', 'Attack', 4)),
  exact(8, open('defense', 'Defense', 5)),
  open('activationCost', 'Kredits to move or attack', 2),
  exact(8, open('cost', 'Kredits to play', 4)),
  category('nation', ALL_NATIONS, 'Its nation'),
  category('rarity', RARITIES, 'Its rarity'),
  field('intel', 3, 'Level of Intel', 1),
  flag('promotes', 'Can be promoted'),
  ...PLAIN_KEYWORDS.map((keyword) => flag(keyword, 'Has it')),
  field('heavyArmor', 3, 'Level of Heavy Armor', 1),
  field('pluginKeywords', MAX_PLUGIN_KEYWORDS, 'Keywords from plug-ins', 1),
  flag('token', 'Is a token'),
  open('effects', 'How many effects it has, with or without a clause', 2),
  ...ABILITY_FIELDS,
  ...Array.from({ length: TAGS }, (_, at) =>
    exact(TAG_BUCKETS, field(`tag[${at}]`, TAG_BUCKETS, 'A code for one of its first tags')),
  ),
  ...Array.from({ length: HASH_DIGITS }, (_, at) =>
    field(`hash[${at}]`, 2 ** HASH_DIGIT_BITS - 1, 'A hash of its whole definition, apart from its names'),
  ),
];

const ROW = [
  ...COUNTS,
  ...HEADER,
  ...Array.from({ length: CLAUSES }, (_, at) => within(`clause[${at}]`, CLAUSE)).flat(),
];

const row = (description: string): ObservationField =>
  Object.freeze({ ...field('row', ROWS, description), refersTo: 'cards' });

const CARD_NOTES = [
  flag('salvaged', 'Salvage made it'),
  flag('created', 'An effect made it'),
  ...PLAIN_KEYWORDS.slice(BASIC_KEYWORDS).map((keyword) => flag(keyword, 'Has it now')),
];

const UNIT = [
  row("Its card: none for an HQ, or for the enemy's face-down unit"),
  ...CARD_NOTES,
  field('recency', PLACES, "1 for its side's latest unit to arrive, 2 for the one before, and so on", 4),
  flag('choosable', 'The pending choice may take it'),
  flag('guarded', 'Is next to a Guard'),
  flag('suppressed', 'Is suppressed'),
  flag('faceDown', 'Is face down'),
  open('counters', 'Its counters', 3),
  field('offLimits', PLACES, 'How many enemies it is forbidden to attack', 3),
  ...BANS.map((ban) => flag(`forbid.${ban}`, 'This is forbidden')),
  ...PERMITS.map((permit) => flag(`allow.${permit}`, 'This is allowed')),
];

const HELD = [row('Its card'), ...CARD_NOTES, flag('unplayable', 'An aura forbids playing it')];

const GIVEN = [
  row('The ability'),
  field('holder', PLACES, '1 more than the place of the unit or HQ that has it'),
  open('phases', 'It ends with this phase if 1, with the next if 2, and so on. 0 if no time is set', 2),
  flag('delayed', 'It happens only in that phase'),
];

const SUMMARY = [
  ...['own', 'enemy'].flatMap((side) =>
    within(side, [
      category('nation', NATIONS, 'The main nation of the deck'),
      field('extraSlots', MAX_EXTRA_SLOTS - MAX_SLOTS, `Kredit slots beyond ${MAX_SLOTS}`, 3),
      field('discards', DISCARDS_LISTED, 'Cards in the discards', 20),
    ]),
  ),
  open('enemy.unknown', "The enemy's hidden cards that were made in secret", 2),
  category('choice', ['target', 'hand', 'card', 'option'], 'What the pending choice is of'),
];

const LONG = Float64Array.BYTES_PER_ELEMENT;

const slotsOf = (zone: string): number => ENCODING.zones.find(({ name }) => name === zone)!.slots.length;

/** In order. A zone that the default observation has too gets these values added to each of its slots. */
const PARTS: readonly (readonly [zone: string, slot: readonly ObservationField[], slots: number])[] = [
  ['support', UNIT, slotsOf('support')],
  ['front', UNIT, slotsOf('front')],
  ['enemySupport', UNIT, slotsOf('enemySupport')],
  ['hand', HELD, HAND_SIZE],
  ['choosing', [row('The ability that waits for a choice')], 1],
  [
    'offers',
    [row('The card or option that the action "choose" takes with the number of this slot')],
    MAX_OFFERS,
  ],
  ['given', GIVEN, GIVEN_ABILITIES],
  ...['own', 'enemy'].flatMap((side) => [
    [`${side}Latest`, [row('A card of the discards, the latest first')], LATEST_DISCARDS] as const,
    [`${side}Top`, [row('A card known to be on top of the deck, the topmost first')], TOP_CARDS] as const,
  ]),
];

// Offsets in an observation, and sizes. The rows come first, so that they are aligned.
export const SUMMARY_AT = ENCODING.observation.length;
export const ROWS_AT = SUMMARY_AT + SUMMARY.length;
export const ROW_SIZE = ROW.length;
export const UNIT_SIZE = UNIT.length;
export const HELD_SIZE = HELD.length;
export const GIVEN_SIZE = GIVEN.length;
export const CARD_NOTES_SIZE = CARD_NOTES.length;

const ROWS_END = ROWS_AT + ROWS * ROW_SIZE;

export function zoneAt(zone: string): number {
  const earlier = PARTS.slice(
    0,
    PARTS.findIndex(([name]) => name === zone),
  );
  return earlier.reduce((at, [, slot, slots]) => at + slot.length * slots, ROWS_END);
}

/** After the zones. It makes up a whole number of longs, so that every observation of a batch is aligned. */
const ZONES_END = PARTS.reduce((at, [, slot, slots]) => at + slot.length * slots, ROWS_END);
const PADDING = Array.from({ length: -ZONES_END & (LONG - 1) }, (_, at) =>
  flag(`padding[${at}]`, 'Always 0'),
);

if ([ROWS_AT, COUNTS.length, HEADER.length, CLAUSE.length].some((size) => size % LONG !== 0)) {
  throw new RangeError('The writer copies each row in aligned groups of 8 bytes.');
}

function makeEncoding(): Encoding {
  const observation = [...ENCODING.observation, ...SUMMARY];
  const zones = new Map<string, CardZone>(ENCODING.zones.map((zone) => [zone.name, zone]));
  for (const [name, fields, length] of [['cards', ROW, ROWS] as const, ...PARTS]) {
    const slots = Array.from({ length }, (_, slot) => [
      ...(zones.get(name)?.slots[slot] ?? []),
      ...within(`${name}[${slot}]`, fields).map((each) => observation.push(each) - 1),
    ]);
    zones.set(name, { name, slots });
  }
  return {
    observation: Object.freeze([...observation, ...PADDING]),
    zones: [...zones.values()],
    actions: ENCODING.actions,
  };
}

let encoding: Encoding | undefined;

/** Made on first use, since it has over twenty thousand fields. */
export const fullEncoding = (): Encoding => (encoding ??= makeEncoding());
