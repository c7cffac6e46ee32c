import { countermeasure, damage, does, ENEMIES, FRIENDS, infantry, on, order } from '../board.js';
import { aura, DECK, effect, ENEMY_HAND, HAND } from '../language/words.js';

/** Sets of cards that are written to hang a game or to overflow its state. All of them are free. */

const ALL = { kind: 'any' };
const LIBRARY = { zone: 'library' };
const repeat = (times, ...effects) => effect('repeat', { times, effects });
const endlessly = (...effects) => repeat(30, repeat(30, repeat(30, ...effects)));
const onAny = (trigger, ...parts) => ({ ...on(trigger, ...parts), of: {} });
const spy = infantry(2, 2, 'covert', { id: 'spy' });
const keepAlive = effect('set', { defense: 99, target: { kind: 'hq' } });

export const HOSTILE_SETS = {
  'triggers that set each other off': [
    infantry(1, 9, onAny('isDamaged', {}, effect('repair')), onAny('isRepaired', {}, damage(1))),
    infantry(1, 9, onAny('gainsStats', {}, effect('modify', { attack: 99, defense: 99 }))),
    infantry(1, 1, on('deployed', {}, effect('triggerAbilities', { trigger: 'deployed' }), damage(1))),
    infantry(
      1,
      1,
      on('deckShuffled', effect('shuffle', { player: 'both' })),
      on('turnEnd', effect('shuffle')),
    ),
    order(does({}, effect('modify', { attack: 1 }))),
  ],
  'units that come back for ever': [
    infantry(
      1,
      1,
      { id: 'weed' },
      on('leavesPlay', effect('addUnit', { card: 'weed', count: 2, player: 'both' })),
    ),
    infantry(1, 1, 'salvage', onAny('entersPlay', { self: false }, effect('destroy'))),
    infantry(
      1,
      1,
      onAny('returnsToHand', HAND, effect('putInPlay')),
      onAny('entersPlay', {}, effect('returnToHand')),
    ),
    infantry(1, 3, aura({}, effect('modify', { defense: -1 }))),
    spy,
  ],
  'copies without end': [
    order(does(repeat(30, effect('addCard', { copyOf: LIBRARY, count: 9, to: 'deckTop', player: 'both' })))),
    order(
      does(
        repeat(30, effect('addCard', { copyOf: { side: 'any', zone: ['hand', 'deck'] }, to: 'deckBottom' })),
      ),
    ),
    order(does(endlessly(effect('addCard', { card: 'spy', count: 9 }), effect('discard', { count: 9 })))),
    order(
      does(
        repeat(30, effect('convert', { card: 'spy', target: DECK }), effect('drawCards', { target: DECK })),
      ),
    ),
    order(
      does(
        endlessly(
          effect('drawCards', { target: { ...ENEMIES, zone: 'deck', pick: 'top' } }),
          effect('putInDeck', { target: HAND }),
        ),
      ),
    ),
    spy,
  ],
  'more grants than there are records': [
    order(does(ALL, repeat(30, effect('grantAbility', { ability: on('turnEnd', 'linked', damage(1)) })))),
    order(does({}, endlessly(effect('modify', { attack: { random: [1, 99] }, duration: 'yourNextTurn' })))),
    infantry(
      1,
      5,
      onAny(
        'joinsPincer',
        {},
        effect('formPincer', { abilities: [aura({}, effect('modify', { defense: 1 }))] }),
      ),
    ),
    infantry(1, 5, {
      pincer: [on('turnStart', effect('later', { at: 'turnEnd', effects: [effect('draw')] }))],
    }),
  ],
  'more cards aside than there are places': [
    order(
      does(
        effect('later', {
          target: LIBRARY,
          at: 'yourTurnEnd',
          skip: 2,
          effects: [effect('addCard', { copyOf: 'target' })],
        }),
      ),
    ),
    order(does(effect('addCard', { copyOf: { ...LIBRARY, pick: 'choice', among: 15 } }))),
    order(does({}, effect('remove'), effect('putInPlay'), effect('returnToHand'))),
    order(does(ENEMY_HAND, effect('modify', { cost: 1 }), effect('putInDeck', { position: 'top' }))),
    countermeasure(on('cardPlayed', 'subject', effect('salvage'))),
    infantry(2, 2, 'salvage', 'bond', on('destroyed', effect('addCard', { copyOf: 'self' }))),
    spy,
  ],
  'damage that multiplies': [
    order(
      does(
        ALL,
        repeat(12, effect('changeDamageDealt', { times: 9 })),
        effect('allow', { action: 'excessToHq' }),
      ),
    ),
    order(does(ALL, endlessly(damage(99)))),
    infantry(
      99,
      99,
      'blitz',
      on('dealsDamage', effect('gainHqDefense', { amount: { value: 'eventAmount' } })),
    ),
  ],
  'fatigue without end': [
    order(does(endlessly(effect('draw', { count: 9, player: 'enemy' })))),
    infantry(0, 99, { ...on('isDamaged', keepAlive), of: { kind: 'hq' } }),
  ],
  'damage that is passed round in a circle': [
    infantry(1, 9, aura(ALL, effect('redirectDamage'))),
    infantry(
      1,
      9,
      aura(ALL, effect('redirectDamage', { to: 'subject' })),
      onAny('isDamaged', {}, effect('fight')),
    ),
    order(does(ALL, damage(2))),
  ],
  'auras that undo each other': [
    infantry(1, 3, aura({ attack: { max: 1 } }, effect('modify', { attack: 5, defense: 2 }))),
    infantry(
      1,
      3,
      aura({ damaged: false }, effect('set', { defense: 1 })),
      aura({ damaged: true }, effect('set', { defense: 9 })),
    ),
    infantry(
      1,
      3,
      'smokescreen',
      aura({ keyword: 'smokescreen' }, effect('grantKeyword', { keyword: 'guard' })),
    ),
    infantry(1, 3, aura({ lowest: 'defense' }, effect('modify', { defense: { stat: 'damage' } }))),
    order(does({}, damage(1))),
  ],
  'a game that nobody can win': [
    order(
      does({ kind: 'hq' }, effect('forbid', { action: 'takeDamage' }), effect('forbid', { action: 'draw' })),
      does(effect('addCard', { copyOf: 'self' })),
    ),
    infantry(1, 1, 'blitz', on('afterAttack', 'self', effect('ready'))),
  ],
  'choices without end': [
    order(
      does(
        repeat(
          30,
          repeat(30, effect('chooseOne', { options: [does(effect('shuffle')), does(effect('intel'))] })),
        ),
      ),
    ),
    infantry(
      1,
      1,
      on(
        'deployed',
        repeat(30, effect('putInDeck', { target: { ...HAND, pick: 'choice' } }), effect('draw')),
      ),
    ),
    countermeasure(on('isTargeted', effect('addCard', { copyOf: 'self' }), effect('arm', { target: HAND }))),
    order(does({ ...FRIENDS, ...ALL, pick: 'choice' }, effect('addCounters', { amount: 99 }))),
  ],
};

export function optionsOf(name) {
  const cards = HOSTILE_SETS[name];
  const deck = Object.fromEntries(cards.map(({ id }) => [id, 5]));
  return { cards, decks: deck, deckRules: false, mulligan: false };
}
