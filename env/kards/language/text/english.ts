import type { Allegiance } from '../../cards/definition.js';
import { ENGLISH_EFFECTS, whose } from './english-effects.js';
import {
  actorIn,
  ENGLISH_THINGS,
  NOUNS,
  numberOf,
  PERIODS,
  possess,
  range,
  series,
  stated,
  STATS,
  withArticle,
  words,
} from './english-things.js';
import type { HistoryEvent, Parties, Phrases } from './phrases.js';
import { NATION_NAMES } from './terms.js';

/** Triggers, amounts, conditions and whole sentences in English. */

type Trigger = (parties: Parties) => string;

const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const PLAYERS: Readonly<Record<Allegiance, string>> = {
  friendly: 'you',
  enemy: 'the enemy',
  any: 'a player',
};
const TURNS: Phrases['turns'] = { friendly: 'your turn', enemy: "the enemy's turn", any: 'every turn' };

/** What the amounts of the history measure. */
const MEASURES: Partial<Record<HistoryEvent, string>> = {
  damaged: 'damage taken',
  dealtDamage: 'damage dealt',
  gainedDefense: 'defense gained',
  gainedSlots: 'kredit slots gained',
  lostSlots: 'kredit slots lost',
};

/** `link` leads to the other party, and `usual` stands there if the ability waits for any. */
const when =
  (verb: string, link: string = '', usual: string = ''): Trigger =>
  ({ who, whom }) =>
    words('When', who, verb, whom === undefined ? usual : words(link, whom));

const labelled =
  (label: string, verb: string): Trigger =>
  (parties) =>
    parties.isOwn && parties.whom === undefined ? label : when(verb, 'by')(parties);

const whenPlayer =
  (verb: string, object?: string): Trigger =>
  ({ side, who }) =>
    `When ${PLAYERS[side]} ${verb}${side === 'friendly' ? '' : 's'} ${object ?? who}`;

export const ENGLISH: Phrases = {
  ...ENGLISH_THINGS,
  ...ENGLISH_EFFECTS,
  triggers: {
    played: () => '',
    static: () => '',
    deployed: labelled('Deployment:', 'is deployed'),
    destroyed: labelled('Destruction:', 'is destroyed'),
    turnStart: () => 'At the start of your turn',
    turnEnd: () => 'At the end of your turn',
    enemyTurnStart: () => "At the start of the enemy's turn",
    enemyTurnEnd: () => "At the end of the enemy's turn",
    attacks: when('attacks'),
    isAttacked: when('is attacked', 'by'),
    movesToFront: when('moves to the front line'),
    takesDamage: when('survives damage', 'from'),
    destroysUnit: when('destroys', '', 'a unit'),
    unitDeployed: when('is deployed'),
    orderPlayed: ({ who, whom }) => `When ${whom ?? who} is played`,
    entersPlay: when('enters the battlefield'),
    leavesPlay: when('leaves the battlefield'),
    returnsToHand: when('returns to hand'),
    retreats: when('retreats'),
    dealsDamage: when('deals damage', 'to'),
    dealsCombatDamage: when('deals combat damage', 'to'),
    isDamaged: when('takes damage', 'from'),
    afterAttack: ({ who, whom, destroys }) =>
      destroys
        ? `After ${who} destroys ${whom} in its attack and survives`
        : words('After', who, 'attacks', whom, 'and survives'),
    afterCombat: ({ who, whom = 'a unit', destroys }) =>
      destroys
        ? `After ${who} destroys ${whom} in combat and survives`
        : `After ${who} survives combat with ${whom}`,
    isRepaired: when('is repaired'),
    isPinned: when('is pinned'),
    isSuppressed: when('is suppressed'),
    gainsStats: when('gains attack or defense'),
    promoted: when('is promoted'),
    revealed: when('is revealed'),
    joinsPincer: when('forms a pincer', 'with'),
    losesKeyword: ({ who, keyword }) => `When ${who} loses ${keyword}`,
    isTargeted: when('is chosen by', '', 'an order'),
    isTargetedByDeployment: when('is chosen by the Deployment ability of', '', 'a unit'),
    cardPlayed: whenPlayer('play'),
    cardDrawn: whenPlayer('draw'),
    cardDiscarded: (parties) =>
      words(whenPlayer('discard')(parties), parties.whom && `because of ${parties.whom}`),
    countermeasureFired: whenPlayer('fire'),
    cardConverted: whenPlayer('convert', 'a card'),
    deckShuffled: ({ side }) => `When ${side === 'any' ? 'a' : whose({ side })} deck is shuffled`,
    hqGainsDefense: ({ side }) =>
      `When ${side === 'any' ? 'an HQ' : ENGLISH_THINGS.names[`${side}Hq`]} gains defense`,
    slotsGained: whenPlayer('gain', 'kredit slots from an effect'),
    slotsLost: whenPlayer('lose', 'kredit slots'),
  },
  amounts: {
    count: numberOf,
    stat({ stat, take, of, things }) {
      const measure = stat === 'amount' && things?.history && MEASURES[things.history.happened];
      if (measure) {
        const most = { total: 'the total', highest: 'the most', lowest: 'the least' }[take];
        return words(
          most,
          measure,
          take !== 'total' && 'at once',
          'by',
          actorIn(things, true),
          PERIODS[things.history!.during],
        );
      }
      if (!of.isPlural) return possess(of, STATS[stat]);
      return take === 'total'
        ? possess(of, `total ${STATS[stat]}`)
        : `the ${take} ${STATS[stat]} among ${of.text}`;
    },
    distinct: ({ distinct, of }) => `the number of different ${distinct}s among ${of.text}`,
    value: ({ value, player, measure }) =>
      ({
        slots: `${whose(player)} number of kredit slots`,
        kredits: `${whose(player)} number of kredits`,
        fatigue: `${whose(player)} fatigue`,
        turn: 'the turn number',
        eventAmount: `that ${measure}`,
        dealt: 'the damage just dealt',
        excess: 'the excess damage',
      })[value],
    plus: ([a, b]) => `${a} plus ${b}`,
    minus: ([a, b]) => `${a} minus ${b}`,
    times: ([a, b]) => (a === 2 ? `twice ${b}` : `${a} times ${b}`),
    divide: ([a, b]) => `${b === 2 ? `half ${a}` : `${a} divided by ${b}`}, rounded down`,
    least: ([a, b]) => (typeof b === 'number' ? `${a} (at most ${b})` : `the lesser of ${a} and ${b}`),
    most: ([a, b]) => (typeof b === 'number' ? `${a} (at least ${b})` : `the greater of ${a} and ${b}`),
    random: ([a, b]) => `a random number from ${a} to ${b}`,
    if: ({ condition, value, otherwise }) => `${value} ${condition}, or else ${otherwise}`,
  },
  conditions: {
    amount: (amount, limits) => stated(`${amount} is ${range(limits)}`, `${amount} is not ${range(limits)}`),
    turn: (side) => stated(`it is ${TURNS[side]}`, `it is not ${TURNS[side]}`),
    and: (parts) => stated(series(parts, 'and'), `it is not true that (${series(parts, 'and')})`),
    or: (parts) => stated(series(parts, 'or'), `it is not true that (${series(parts, 'or')})`),
  },
  orders: { friendly: 'a friendly order', enemy: 'an enemy order', any: 'any order' },
  turns: TURNS,
  once: { turn: 'once a turn', game: 'only once' },
  joints: {
    then: (next) => `, then ${next}`,
    afresh: (next) => `, and then ${next}`,
    sentence: (next) => `. ${capitalize(next)}`,
    afterBlock: (next) => `. Then ${next}`,
    afterLater: (next) => `. Meanwhile, ${next}`,
  },
  provided: (statement, word) => `${word} ${statement}`,
  bracket: (text) => `(${text})`,
  note: (text, remarks) => text.replace(/:?$/, (colon) => ` (${remarks.join('; ')})${colon}`),
  define: (letter, meaning) => `${letter} is ${meaning}`,
  quote: (text) => `“${text}”`,
  sentence(trigger, body) {
    if (trigger === '' || trigger.endsWith(':')) return `${words(capitalize(trigger), capitalize(body))}.`;
    return `${capitalize(trigger)}, ${body}.`;
  },
  inHand: 'while this card is in your hand',
  fields: {
    intel: (count) => `Intel ${count}`,
    exile: (nation) => `Exile (${NATION_NAMES[nation].en})`,
    alsoType: (type) => `Also ${withArticle(NOUNS[type])}.`,
    promotesTo: (card) => `Promotes to ${card}.`,
    tags: (tags) => `Tags: ${tags.join(', ')}.`,
  },
  pincer: (abilities) => `Pincer: ${abilities}.`,
  card: (keywords, sentences) => words(keywords.length > 0 && `${keywords.join(', ')}.`, ...sentences),
};
