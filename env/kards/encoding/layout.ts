import { firstFew, sizeOf } from '../../core/bits.js';
import {
  type ActionField,
  type CardZone,
  type Encoding,
  exact,
  field,
  flag,
  type ObservationField,
} from '../../core/layout.js';
import { ACTION_PARTS, type ActionParts, FIRST_FRONT_PLACE, PLACES } from '../rules/actions.js';
import { UNIT_TYPES } from '../cards/definition.js';
import {
  Keyword,
  type KeywordSet,
  MAX_PLUGIN_KEYWORDS,
  PLAIN_KEYWORDS,
  plainKeywordsIn,
} from '../state/keywords.js';
import { HAND_SIZE, LINE_SIZE, MAX_DECK_CARDS, MAX_KREDITS, MAX_SLOTS } from '../state/limits.js';

/** Values that have no bound in the rules are shown up to this. */
export const MAX_SHOWN = 99;

export const open = (name: string, description: string, scale: number): ObservationField =>
  field(name, MAX_SHOWN, description, scale);

export const within = (prefix: string, fields: readonly ObservationField[]): ObservationField[] =>
  fields.map((each) => Object.freeze({ ...each, name: `${prefix}.${each.name}` }));

const SUMMARY: readonly ObservationField[] = [
  open('turn', 'The turn number, 0 in the mulligan', 15),
  flag('goesFirst', 'The observer is player 0'),
  flag('mulligan', 'The mulligan is under way'),
  flag('toMove', 'The observer is to move'),
  ...['own', 'enemy'].flatMap((side) => [
    exact(24, open(`${side}.hq`, 'HQ defense', 20)),
    exact(
      MAX_SLOTS,
      field(`${side}.kredits`, MAX_KREDITS, "Kredits; the enemy's as if it had armed nothing", 6),
    ),
    exact(MAX_SLOTS, field(`${side}.slots`, MAX_SLOTS, 'Kredit slots')),
    exact(HAND_SIZE, field(`${side}.hand`, HAND_SIZE, 'Cards in hand')),
    field(`${side}.deck`, MAX_DECK_CARDS, 'Cards in the deck', 35),
    open(`${side}.fatigue`, 'Times fatigued, by an empty deck or by Bond', 4),
    open(`${side}.orders`, 'Orders in hand and deck together', 12),
    open(`${side}.countermeasures`, 'Countermeasures in hand and deck together', 4),
    field(`${side}.known`, HAND_SIZE, 'Cards that the other side saw go into this hand', 2),
    flag(`${side}.holdsFront`, 'Controls the front line'),
  ]),
];

export const ABILITY_FIELDS = [
  flag('onPlay', 'Has an ability that resolves when it is played or deployed'),
  flag('onDestroyed', 'Has an ability that resolves when it is destroyed'),
  flag('eachTurn', 'Has an ability that resolves as a turn starts or ends'),
  flag('onEvent', 'Has an ability with any other trigger'),
  flag('aura', 'Has an aura'),
  field('reach', 3, 'How many things its abilities hit: 3 means three or more'),
  exact(4, open('unitDamage', 'Damage that its abilities deal to a unit', 3)),
  open('hqDamage', 'Damage that they deal to an HQ', 3),
  open('destroy', 'They destroy units', 1),
  open('disable', 'They weaken, pin or discard (1), suppress or cancel (2), or force a retreat (3)', 2),
  open('attackBoost', 'Attack, and attacking keywords, that they give', 2),
  open('defenseBoost', 'Defense, repair and defensive keywords that they give', 3),
  open('cards', 'Cards that they draw or add', 2),
  open('units', 'Units that they add', 1),
  open('kredits', 'Kredits that they give or save; a slot counts 3', 2),
  open('drawback', 'Harm to their own side, and help to the enemy', 2),
];

const STATS = [
  exact(8, open('attack', 'Attack', 4)),
  exact(8, open('defense', 'Defense left', 5)),
  open('activationCost', 'Kredits to move or attack', 2),
];

/** The layout is fixed, so only the keywords up to Alpine have a field each. Later ones count as plug-in keywords. */
export const BASIC_KEYWORDS = Keyword.Alpine + 1;

export const basicKeywordsIn = (keywords: KeywordSet): KeywordSet => keywords & firstFew(BASIC_KEYWORDS);

export const countOtherKeywords = (keywords: KeywordSet, pluginKeywords: number): number =>
  Math.min(MAX_PLUGIN_KEYWORDS, sizeOf(plainKeywordsIn(keywords) >> BASIC_KEYWORDS) + sizeOf(pluginKeywords));

const KEYWORD_FIELDS = [
  ...PLAIN_KEYWORDS.slice(0, BASIC_KEYWORDS).map((keyword) =>
    flag(keyword, keyword === 'ambush' ? 'Has it, and not used up' : 'Has it'),
  ),
  field('heavyArmor', 3, 'Level of Heavy Armor', 1),
  field('pluginKeywords', MAX_PLUGIN_KEYWORDS, 'Keywords from plug-ins', 1),
];

const TYPE_FIELDS = UNIT_TYPES.map((type) => flag(type, 'Is of this type'));

export const BOARD_SLOT: readonly ObservationField[] = [
  ...STATS,
  open('damage', 'Damage taken', 3),
  flag('enemy', "Is the enemy's"),
  flag('canMove', 'Has a move left, kredits aside'),
  field('attacksLeft', 2, 'Attacks left, kredits aside', 1),
  flag('pinned', 'Is pinned'),
  ...KEYWORD_FIELDS,
  flag('hq', 'Is an HQ'),
  ...TYPE_FIELDS,
  ...ABILITY_FIELDS,
];

export const HAND_SLOT: readonly ObservationField[] = [
  ...STATS,
  exact(8, open('cost', 'Kredits to play', 4)),
  flag('marked', 'Is marked in the mulligan'),
  flag('armed', 'Is armed'),
  flag('known', 'The enemy saw a copy go into this hand'),
  flag('order', 'Is an order'),
  ...KEYWORD_FIELDS,
  flag('countermeasure', 'Is a countermeasure'),
  ...TYPE_FIELDS,
  ...ABILITY_FIELDS,
];

const HAND_SLOTS = PLACES;
const CHOOSING_SLOT = HAND_SLOTS + HAND_SIZE;

/** A field's offset in bytes. The writer copies `alignment` bytes at a time from there. */
function offsetOf(fields: readonly ObservationField[], name: string, alignment: number = 1): number {
  const offset = fields.findIndex((each) => each.name === name);
  if (offset < 0 || offset % alignment !== 0)
    throw new RangeError(`${name} must be at a multiple of ${alignment}.`);
  return offset;
}

// Offsets in an observation.
export const SLOT_SIZE = HAND_SLOT.length;
export const OWN_SUMMARY_AT = offsetOf(SUMMARY, 'own.hq');
export const ENEMY_SUMMARY_AT = offsetOf(SUMMARY, 'enemy.hq');
export const BOARD_AT = SUMMARY.length;
export const HAND_AT = BOARD_AT + HAND_SLOTS * SLOT_SIZE;
export const CHOOSING_AT = BOARD_AT + CHOOSING_SLOT * SLOT_SIZE;

// Offsets in a slot.
export const HAND_FLAGS_AT = offsetOf(HAND_SLOT, 'marked');
export const BOARD_FLAGS_AT = offsetOf(BOARD_SLOT, 'enemy', 4);
export const KEYWORDS_AT = offsetOf(BOARD_SLOT, 'blitz', 8);
export const ARMOR_AT = offsetOf(BOARD_SLOT, 'heavyArmor', 8);
export const ABILITIES_AT = offsetOf(BOARD_SLOT, 'onPlay', 8);

if (SLOT_SIZE !== 5 * 8 || BOARD_SLOT.length !== SLOT_SIZE || BOARD_AT % 8 !== 0) {
  throw new RangeError('The writer copies each slot as five aligned groups of 8 bytes.');
}

const positionsOf = (slot: number): number[] =>
  Array.from({ length: SLOT_SIZE }, (_, at) => BOARD_AT + slot * SLOT_SIZE + at);

const zone = (name: string, firstSlot: number, length: number): CardZone => ({
  name,
  slots: Array.from({ length }, (_, place) => positionsOf(firstSlot + place)),
});

const ZONES: readonly CardZone[] = [
  zone('support', 0, LINE_SIZE),
  zone('front', LINE_SIZE, LINE_SIZE),
  zone('enemySupport', 2 * LINE_SIZE, LINE_SIZE),
  zone('hand', HAND_SLOTS, HAND_SIZE),
  zone('choosing', CHOOSING_SLOT, 1),
];

const SLOT_NAMES = ZONES.flatMap(({ name, slots }) => slots.map((_, slot) => `${name}[${slot}]`));

function slotsOf({ kind, from, to }: ActionParts): { source?: number; target?: number } {
  // A unit that enters a line has as its target the unit or HQ that will be on its right.
  if (kind === 'deploy') return { source: HAND_SLOTS + from, target: to };
  if (kind === 'move') return { source: from, target: FIRST_FRONT_PLACE + to };
  if (kind === 'attack') return { source: from, target: to };
  if (kind === 'choose') return { source: CHOOSING_SLOT, target: from };
  return kind === 'end' ? {} : { source: HAND_SLOTS + from };
}

function actionField(parts: ActionParts): ActionField {
  const slots = slotsOf(parts);
  const name = [parts.kind, ...Object.values(slots).map((slot) => SLOT_NAMES[slot])].join(' ');
  return { name, kind: parts.kind, ...slots };
}

export const ENCODING: Encoding = {
  observation: [
    ...SUMMARY,
    ...SLOT_NAMES.flatMap((slotName, slot) =>
      (slot < HAND_SLOTS ? BOARD_SLOT : HAND_SLOT).map((inSlot) =>
        Object.freeze({ ...inSlot, name: `${slotName}.${inSlot.name}` }),
      ),
    ),
  ],
  zones: ZONES,
  actions: ACTION_PARTS.map(actionField),
};
