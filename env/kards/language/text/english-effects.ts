import type { Duration } from '../../rules/grants.js';
import { FULLY } from '../vocabulary/effects.js';
import { kindOf, possess, series, STATS, words } from './english-things.js';
import { bySubject, figure, inWords, isNegative, size, statChanges, statValues } from './shared.js';
import type {
  Amount,
  Ban,
  DamageSource,
  EffectArguments,
  EffectPhrases,
  LaterTime,
  NounPhrase,
  Permit,
  Player,
  Predicate,
} from './phrases.js';

/** Effects in English. */

const DURATIONS: Readonly<Record<Duration, string>> = {
  permanent: '',
  turn: 'this turn',
  untilYourTurn: 'until your next turn',
  yourNextTurn: 'until the end of your next turn',
  enemyNextTurn: "until the end of the enemy's next turn",
  whileHere: 'while this unit is on the battlefield',
};

const LATER: Readonly<Record<LaterTime, string>> = {
  turnEnd: 'at the end of this turn',
  yourTurnStart: 'at the start of your next turn',
  yourTurnEnd: 'at the end of your next turn',
  enemyTurnStart: "at the start of the enemy's next turn",
  enemyTurnEnd: "at the end of the enemy's next turn",
};

/** Each follows "cannot". */
const BANS: Readonly<Record<Ban, string>> = {
  attack: 'attack',
  beAttacked: 'be attacked',
  move: 'move',
  retreat: 'retreat',
  strikeBack: 'deal return damage',
  bePinned: 'be pinned',
  beSuppressed: 'be suppressed',
  beDestroyed: 'be destroyed outright by effects',
  beRepaired: 'be repaired',
  beTargeted: 'be chosen by enemy orders',
  beTargetedByDeployment: 'be chosen by enemy Deployment abilities',
  triggerDeployment: 'trigger Deployment abilities',
  triggerDestruction: 'trigger Destruction abilities',
  takeDamage: 'take damage',
  gainDefense: 'gain defense',
  draw: 'draw cards',
  gainSlot: "gain the turn's kredit slot",
  play: 'be played',
};

const PERMITS: Readonly<Record<Permit, readonly [verb: string, rest: string]>> = {
  moveAndAttack: ['can', 'move and attack in the same turn'],
  ignoreGuard: ['ignore', 'Guard'],
  ignoreSmokescreen: ['ignore', 'Smokescreen'],
  attackAnyLine: ['can', 'attack any line'],
  excessToHq: ['deal', "excess damage to the victim's HQ"],
  deployTwice: ['trigger', 'Deployment abilities twice'],
  destructionTwice: ['trigger', 'Destruction abilities twice'],
};

const IN_COMBAT = { any: '', combat: 'in combat', attack: 'when attacking', defense: 'when attacked' };
const DEALT: Readonly<Record<DamageSource, string>> = {
  ...IN_COMBAT,
  effects: 'with effects',
  orders: 'with orders',
};
const TAKEN: Readonly<Record<DamageSource, string>> = {
  ...IN_COMBAT,
  effects: 'from effects',
  orders: 'from orders',
};

function playerName(player: Player): string {
  if (player.side === 'owner') return possess(player.of, 'owner');
  return { friendly: 'you', enemy: 'the enemy', both: 'each player' }[player.side];
}

export const whose = (player: Player): string =>
  player.side === 'friendly' ? 'your' : `${playerName(player)}'s`;

/** A command to the card's own player, and a statement about any other. */
const does = (player: Player, verb: string): string =>
  player.side === 'friendly' ? verb : `${playerName(player)} ${verb}s`;

const agree = (verb: string, { isPlural }: NounPhrase): string =>
  isPlural || verb === 'can' ? verb : `${verb}s`;

/** "2 kredits", "kredits equal to its cost" */
function some(amount: Amount, noun: string, one: string = '1'): string {
  const equal = inWords(amount);
  if (equal !== undefined) return `${noun}s equal to ${equal}`;
  return amount === 1 ? `${one} ${noun}` : `${size(amount)} ${noun}s`;
}

const cards = (count: Amount): string => some(count, 'card', 'a');

const eachOf = ({ text, isPlural }: NounPhrase): string =>
  isPlural && !text.startsWith('all ') ? `each of ${text}` : text;

function copies({ card, copyOf }: EffectArguments, count: Amount): string {
  const original = copyOf?.text ?? card!;
  if (count === 1 && (copyOf === undefined || copyOf.isFromLibrary)) return original;
  return words(count === 1 ? 'a copy' : `${figure(count)} copies`, 'of', copyOf ? eachOf(copyOf) : original);
}

function intoDeck(what: string, position: string, deck: string): string {
  return position === 'shuffled'
    ? `shuffle ${what} into ${deck}`
    : `put ${what} on ${position === 'top' ? 'top' : 'the bottom'} of ${deck}`;
}

const owners = ({ isPlural, owner }: NounPhrase, zone: string): string =>
  owner ? `${whose(owner)} ${zone}` : isPlural ? `their owners' ${zone}s` : `its owner's ${zone}`;

const changes = (args: EffectArguments): string[] =>
  statChanges(args, (change, stat) => `${change} ${STATS[stat]}`);

/** "2 less (but at least 1)" */
function costChange({ cost = 0, minCost }: EffectArguments): string {
  if (cost === 0) return '';
  return words(
    size(cost),
    isNegative(cost) ? 'less' : 'more',
    minCost !== 0 && `(but at least ${figure(minCost)})`,
  );
}

function modify(args: EffectArguments): string {
  const { target, duration } = args;
  const stats = series(changes(args), 'and');
  const cost = costChange(args);
  const costing = stats === '' ? target.text : target.isPlural ? 'them' : 'it';
  const parts = [stats && `give ${target.text} ${stats}`, cost && `make ${costing} cost ${cost}`];
  return words(parts.filter(Boolean).join(' and '), DURATIONS[duration]);
}

function set(args: EffectArguments): string {
  const { stats, values } = statValues(args);
  const named = possess(
    args.target,
    series(
      stats.map((stat) => STATS[stat]),
      'and',
    ),
  );
  return words('set', named, 'to', series(values, 'and'), DURATIONS[args.duration]);
}

/** "2 more damage", "double damage (at most 5 in total)" */
function damageChange({ add, times, max }: EffectArguments): string {
  const factor = { 0: 'no', 2: 'double', 3: 'triple' }[figure(times)] ?? `${figure(times)} times the`;
  const limit = max !== undefined && `at most ${figure(max)}`;
  if (add === 0 && times === 1) return limit ? `${limit} damage at a time` : 'the same damage';
  const further = [add !== 0 && times !== 1 && `then times ${figure(times)}`, limit && `${limit} in total`]
    .filter(Boolean)
    .join(', ');
  return words(
    add === 0 ? factor : `${size(add)} ${isNegative(add) ? 'less' : 'more'}`,
    'damage',
    further && `(${further})`,
  );
}

/** A player's orders and countermeasures count as dealt by their HQ. */
function damageDealt(args: EffectArguments): Predicate {
  const { target, source, against } = args;
  const victims = against && `to ${kindOf(against, true)}`;
  if (target.player === undefined || !['any', 'effects', 'orders'].includes(source)) {
    return { text: words(agree('deal', target), damageChange(args), DEALT[source], victims) };
  }
  const dealers = source === 'orders' ? 'orders' : 'orders, countermeasures and HQ';
  return { subject: `${whose(target.player)} ${dealers}`, text: words('deal', damageChange(args), victims) };
}

const fromWhere = ({ source, against }: EffectArguments): string =>
  words(TAKEN[source], against && `from ${kindOf(against, true)}`);

function aura(targets: NounPhrase, predicates: readonly Predicate[], duration?: Duration): string {
  const has = (gifts: readonly string[]): string =>
    `${targets.isPlural ? 'have' : 'has'} ${series(gifts, 'and')}`;
  const usual = targets.text === 'them' ? 'they' : targets.text;
  const clauses = bySubject(predicates, has).map(([subject = usual, said]) =>
    words(subject, series(said, 'and')),
  );
  return words(clauses.join(', and '), duration && (DURATIONS[duration] || 'from now on'));
}

const onTarget =
  (verb: string, rest: string = '') =>
  ({ target }: EffectArguments): string =>
    words(verb, target.text, rest);
const onPlayer =
  (verb: string, noun: string) =>
  ({ player, amount }: EffectArguments): string =>
    `${does(player, verb)} ${some(amount, noun)}`;

export const ENGLISH_EFFECTS: EffectPhrases = {
  effects: {
    damage({ target, amount, by }) {
      const deal = by === undefined ? 'deal' : `make ${by.isPlural ? 'the first of ' : ''}${by.text} deal`;
      const equal = inWords(amount);
      return equal
        ? `${deal} damage to ${target.text} equal to ${equal}`
        : `${deal} ${figure(amount)} damage to ${target.text}`;
    },
    repair: ({ target, amount }) =>
      amount === FULLY
        ? `fully repair ${target.text}`
        : `repair up to ${figure(amount)} damage on ${target.text}`,
    destroy: onTarget('destroy'),
    modify,
    set,
    grantKeyword: ({ target, keyword, duration }) => words('give', target.text, keyword, DURATIONS[duration]),
    removeKeyword: ({ target, keyword }) => `remove ${keyword} from ${target.text}`,
    pin: onTarget('pin'),
    unpin: onTarget('unpin'),
    suppress: onTarget('suppress'),
    retreat: onTarget('make', 'retreat'),
    ready: onTarget('let', 'act again'),
    promote: onTarget('promote'),
    advance: onTarget('move', 'to the front line'),
    remove: onTarget('remove', 'from the game'),
    salvage: onTarget('salvage'),
    reveal: onTarget('reveal'),
    arm: onTarget('arm', 'for free'),
    discardCards: onTarget('discard'),
    redirectAttack: onTarget('redirect the attack to'),
    takeControl: ({ target, player }) => `${does(player, 'take')} control of ${target.text}`,
    fight: (args) => `make ${args.by.text} fight ${eachOf(args.target)}`,
    addCounters({ target, amount }) {
      const counters = amount === 1 || amount === -1 ? 'a counter' : `${size(amount)} counters`;
      return isNegative(amount)
        ? `remove ${counters} from ${target.text}`
        : `put ${counters} on ${target.text}`;
    },
    triggerAbilities: ({ target, trigger }) =>
      `trigger ${possess(target, `${trigger === 'deployed' ? 'Deployment' : 'Destruction'} abilities`)}`,
    convert: (args) =>
      `convert ${args.target.text} into ${args.copyOf?.isPlural ? `a copy of the first of ${args.copyOf.text}` : copies(args, 1)}`,
    returnToHand: ({ target }) => `return ${target.text} to ${owners(target, 'hand')}`,
    putInDeck: ({ target, position }) => intoDeck(target.text, position, owners(target, 'deck')),
    putInPlay: ({ target, line }) =>
      `put ${target.text} into play${line === 'front' ? ' (on the front line if possible)' : ''}`,
    drawCards: ({ target, player }) =>
      `${does(player, 'draw')} ${target.text.replace(/ in (?=(your|the enemy's) deck)/, ' from ')}`,
    grantAbility: ({ target, ability, duration, links }) =>
      words('give', target.text, ability, DURATIONS[duration], links && `(linked to ${links.text})`),
    formPincer: ({ target, abilities }) =>
      `form a pincer with ${target.text}, in which both have ${abilities}`,

    draw: ({ player, count }) => `${does(player, 'draw')} ${cards(count)}`,
    discard: ({ player, count }) =>
      `${does(player, 'discard')} ${count === 1 ? 'a card' : `${figure(count)} cards`} at random`,
    addCard(args) {
      const { player, to, count } = args;
      if (to === 'hand') return `add ${copies(args, count)} to ${whose(player)} hand`;
      return intoDeck(
        copies(args, count),
        { deck: 'shuffled', deckTop: 'top', deckBottom: 'bottom' }[to],
        `${whose(player)} deck`,
      );
    },
    addUnit(args) {
      const { player, line, beside, count } = args;
      const front = words('the front line', player.side !== 'friendly' && `for ${playerName(player)}`);
      const support = `${whose(player)} support line`;
      const added = `add ${copies(args, count)}`;
      // `line: front` chooses the line, and `beside` then only the place in it.
      const place = beside && `(to the right of ${beside.text}, if that is in the same line)`;
      if (line === 'front') return words(added, `to ${front} if possible, or else to ${support}`, place);
      if (beside === undefined) return `${added} to ${support}`;
      return `${added} to the right of ${beside.text} (if it cannot go there, to ${support})`;
    },
    gainKredits: onPlayer('gain', 'kredit'),
    loseKredits: onPlayer('lose', 'kredit'),
    gainSlots: onPlayer('gain', 'kredit slot'),
    gainExtraSlots: onPlayer('gain', 'extra kredit slot'),
    loseSlots: onPlayer('lose', 'kredit slot'),
    gainHqDefense({ player, amount }) {
      const equal = inWords(amount);
      return `${player.side === 'enemy' ? 'the enemy' : whose(player)} HQ gains ${equal ? `defense equal to ${equal}` : `${figure(amount)} defense`}`;
    },
    intel: ({ player, count }) => `${does(player, 'gain')} Intel ${figure(count)}`,
    shuffle: ({ player }) => `shuffle ${whose(player)} deck`,
    cancel: ({ answered }) => `cancel ${answered}`,
    endTurn: () => 'end the turn',
  },
  lasting: {
    modify(args) {
      const cost = costChange(args);
      return [
        ...changes(args).map((text) => ({ text, isGift: true })),
        ...(cost ? [{ text: `${agree('cost', args.target)} ${cost}` }] : []),
      ];
    },
    set(args) {
      const { stats, values } = statValues(args);
      return [
        {
          text: `${series(
            stats.map((stat) => STATS[stat]),
            'and',
          )} set to ${series(values, 'and')}`,
          isGift: true,
        },
      ];
    },
    grantKeyword: ({ keyword }) => [{ text: keyword, isGift: true }],
    forbid({ target, action, against }) {
      const isPlayers = (action === 'draw' || action === 'gainSlot') && target.player !== undefined;
      const others = against && words(action === 'beAttacked' && 'by', kindOf(against, true));
      return [
        {
          text: words('cannot', BANS[action], others),
          subject: isPlayers ? playerName(target.player) : undefined,
        },
      ];
    },
    allow: ({ target, action }) => [{ text: `${agree(PERMITS[action][0], target)} ${PERMITS[action][1]}` }],
    changeDamageDealt: (args) => [damageDealt(args)],
    changeDamageTaken: (args) => [
      { text: words(agree('take', args.target), damageChange(args), fromWhere(args)) },
    ],
    redirectDamage: (args) => [
      {
        subject: words('damage to', args.target.text, fromWhere(args)),
        text: `is dealt to ${args.to.text} instead`,
      },
    ],
  },
  blocks: {
    if: ({ condition, body, otherwise }) =>
      `${condition}, ${body}${otherwise === undefined ? '' : `; otherwise, ${otherwise}`}`,
    repeat: ({ times, each, body, goesOn }) =>
      `${words('do this', goesOn && 'up to', { 1: 'once', 2: 'twice' }[figure(times)] ?? `${figure(times)} times`, each && `for each ${each}`)}: ${body}${goesOn === undefined ? '' : `, and repeat only ${goesOn}`}`,
    forEach: ({ each, body }) => `for each ${each}, ${body}`,
    chooseOne: ({ options, isRandom }) =>
      `${isRandom ? 'do one at random' : 'choose one'}: ${options.join('; or ')}`,
    later({ at, skip, body }) {
      if (skip === 0) return `${LATER[at]}, ${body}`;
      const turns = skip === 1 ? 'turn' : 'turns';
      if (at === 'turnEnd')
        return `at the end of the turn, ${figure(skip)} ${turns} of either player from now, ${body}`;
      const count = typeof skip === 'number' ? skip + 1 : `${figure(skip)}+1`;
      return `${LATER[at].replace('next ', '')} ${count} turns from now, ${body}`;
    },
  },
  answered: {
    attack: 'the attack',
    order: 'that order',
    move: 'the move',
    deployment: 'the Deployment ability',
  },
  playerName,
  asPlayer: (player, effect) => `have ${playerName(player)} do this (${effect})`,
  aura,
  choose: (targets) => `choose ${targets.replace(' (your choice)', '')}`,
  perEach: (effect, each) => `${effect} for each ${each}`,
  onlyIf: (effect, condition) => `${effect} ${condition}`,
  instead: (amount, condition) => `${amount} instead ${condition.replace(/^if that one /, 'for any that ')}`,
  eachOf: (things) => `of ${things}`,
};
