import { category, type Encoding, exact, field, flag, type ObservationField } from '../../core/layout.js';
import { LINE_SIZE } from '../state/limits.js';
import { PLACES } from '../rules/actions.js';
import { ENCODING, within } from './layout.js';

/**
 * The lookahead is the default observation, then some measures of the position, and for each action how it
 * changes them. Worth is in the points of `greedy`, divided by 8: a plain 3/3 for three kredits is worth 8.
 */

/** The writer subtracts four values at once, which needs the top bit of each byte. */
export const MAX_MEASURE = 127;

const amount = (name: string, description: string, scale: number): ObservationField =>
  field(name, MAX_MEASURE, description, scale);

/** Each scale is that of a large change. */
const FORCES = [
  amount('hq', 'HQ defense', 5),
  amount('hand', 'Cards in hand', 2),
  amount('slots', 'Kredit slots', 2),
  amount('guardedHq', '1 if the HQ is next to a Guard', 1),
  amount('support', 'Units on the support line', 2),
  amount('front', 'Units on the front line', 2),
  amount('frontAttack', 'Their attack', 4),
  amount('frontDefense', 'Their defense', 4),
  amount('attack', 'The attack of all units', 4),
  amount('defense', 'Their defense', 4),
  amount('cost', 'Their printed cost', 4),
  amount('worth', 'Their worth', 8),
  amount('artillery', 'The attack of artillery', 3),
  amount('air', 'The attack of fighters and bombers', 3),
  amount('guarded', 'The attack, plus 1 each, of units next to a Guard', 3),
  amount('pinned', 'The attack of pinned units', 3),
  amount('activationCost', 'The activation costs of all units', 2),
  amount('abilities', 'The worth of their lasting abilities', 3),
  amount('armor', 'Their Heavy Armor', 1),
  amount('guards', 'The defense of Guards', 4),
];

const THREATS = [
  amount('hqThreat', 'Damage that its units could deal to the other HQ in a new turn', 4),
  amount('lethal', '1 if that is enough', 1),
  amount('clearsFront', '1 if they could destroy every enemy on the front line', 1),
  amount('killers', 'Units that could destroy an enemy with one attack', 2),
  amount('kills', 'The worth of the enemies that one attack could destroy', 8),
  amount('safeKills', 'The same where the attacker would survive', 8),
  amount('jointKills', 'The worth of the enemies that only several attacks could destroy', 8),
  amount('safeKillers', 'Units that could destroy an enemy and survive', 2),
];

const THIS_TURN = [
  amount('ready', 'The attack of units that can still afford to attack in this turn', 4),
  amount('hqDamage', 'Damage that they could deal to the enemy HQ', 4),
  amount('kills', 'The worth of the enemies that one of them could destroy', 8),
  amount('armed', 'Armed countermeasures', 1),
];

const MEASURES = [
  ...within('own', FORCES),
  ...within('enemy', FORCES),
  ...within('own', THREATS),
  ...within('enemy', THREATS),
  ...within('now', THIS_TURN),
];

const POOL = ['cheapUnits', 'bigUnits', 'guards', 'blitzers', 'ranged', 'removal', 'sweepers', 'burn'].map(
  (name) => amount(name, 'Cards of this kind', 10),
);

const OUTLOOK = [
  amount('lead', "How far greedy's evaluation is above 0, as worth", 30),
  amount('deficit', 'How far it is below 0', 30),
  amount('plan', 'The most that plays with the kredits at hand add to it, as twice the worth', 20),
  flag('canWin', 'A win in this turn was found'),
  exact(8, amount('ownMargin', "The own HQ's defense, less the threat to it", 10)),
  exact(8, amount('enemyMargin', "The enemy HQ's defense, less the threat to it", 10)),
  category('choice', ['target', 'hand', 'card', 'option'], 'What the pending choice is of'),
  flag('padding', 'Always 0'),
];

const UNIT = [
  amount('worth', 'Its worth', 10),
  flag('threatened', 'One attack could destroy it'),
  flag('safelyThreatened', 'The same, and the attacker would survive'),
  flag('threatens', 'It could destroy an enemy with one attack'),
];

const OUTCOME = [
  amount('preference', 'How much greedy likes it, from 1 to 100. 0 for an action that is left out', 100),
  exact(4, amount('regret', 'What the best plan that has it gains less than the best of all', 8)),
  flag('first', "It is the first play of greedy's plan"),
  flag('startsWin', 'It starts a win in this turn'),
  amount('gain', "What it adds to greedy's evaluation, as twice the worth", 10),
  amount('loss', 'What it takes away', 10),
  flag('wins', 'It wins the game'),
  flag('loses', 'It ends the game without a win'),
  exact(8, amount('spent', 'Kredits that it costs', 4)),
  amount('earned', 'Kredits that it brings in', 2),
  exact(8, amount('left', 'Kredits left after it', 4)),
  flag('random', 'Chance has a part in what it does'),
  flag('asks', 'It asks for a choice. The other values are for the best answer'),
  flag('threatened', 'One attack could destroy a unit that it adds or moves'),
  flag('safelyThreatened', 'The same, and the attacker would survive'),
  flag('threatens', 'That unit could destroy an enemy with one attack'),
];

const changes = (direction: string): ObservationField[] =>
  within(
    direction,
    MEASURES.map((each) => ({ ...each, description: `How far this goes ${direction}: ${each.description}` })),
  );

const ACTION_FEATURES = [...OUTCOME, ...changes('up'), ...changes('down')];

const UNITS = Array.from({ length: PLACES }, (_, place) => within(`place[${place}]`, UNIT)).flat();

// Offsets in an observation, and in an action's features.
export const MEASURES_AT = ENCODING.observation.length;
export const UNITS_AT = MEASURES_AT + MEASURES.length;
export const OUTLOOK_AT = UNITS_AT + UNITS.length;
export const POOLS_AT = OUTLOOK_AT + OUTLOOK.length;
export const CHANGES_AT = OUTCOME.length;
export const FEATURES_SIZE = ACTION_FEATURES.length;

const unitPositions = (place: number): number[] => UNIT.map((_, at) => UNITS_AT + place * UNIT.length + at);

const LOOKAHEAD: Encoding = {
  observation: [
    ...ENCODING.observation,
    ...within(
      'measure',
      MEASURES.map((each) => ({ ...each, scale: 2 * each.scale })),
    ),
    ...UNITS,
    ...OUTLOOK,
    ...within('ownDeck', POOL),
    ...within('enemyUnseen', POOL),
  ],
  // The first three zones are the lines.
  zones: ENCODING.zones.map(({ name, slots }, zone) => ({
    name,
    slots: slots.map((positions, slot) =>
      zone * LINE_SIZE < PLACES ? [...positions, ...unitPositions(zone * LINE_SIZE + slot)] : positions,
    ),
  })),
  actions: ENCODING.actions,
  actionFeatures: ACTION_FEATURES,
};

export const KARDS_ENCODING: Encoding = { ...ENCODING, lookahead: LOOKAHEAD };
