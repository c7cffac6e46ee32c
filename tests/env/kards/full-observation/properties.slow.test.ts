import { deepStrictEqual as same, ok } from 'node:assert/strict';
import { expect, test } from 'vitest';
import { UsageError } from '../../../../env/core/checks.js';
import { createGame } from '../../../../env/games.js';
import { EXPANSION_CARDS } from '../../../../env/kards/cards/expansion/expansion.js';
import { descriptionsOf } from '../../../../env/kards/encoding/descriptions.js';
import { fullEncoding, HEADER } from '../../../../env/kards/encoding/full-layout.js';
import { checkMeaning, parseCard } from '../../../../env/kards/language/checks/card.js';
import { starterSet } from '../../../../env/kards/language/checks/card-set.js';
import { CardTable } from '../../../../env/kards/language/compiler/table.js';
import { isChoicePending } from '../../../../env/kards/rules/choices.js';
import { Dice } from '../../../../tools/generator/dice.js';
import { randomCards, randomOptions } from '../../../../tools/generator/random-cards.js';
import { CHOICE, copies, does, ENEMIES, fortify, infantry, on, order } from '../board.js';
import { part, read } from './read.js';

const HIGHS = Uint8Array.from(fullEncoding().observation, ({ high }) => high);
const HASH_AT = HEADER.findIndex(({ name }) => name === 'hash[0]');
const bytesOf = ({ longs }) => new Uint8Array(longs.buffer);

const HAND = { zone: 'hand', side: 'friendly' };
const lasting = (effect, action) => ({ effect, action, duration: 'enemyNextTurn' });
const comesBack = { trigger: 'leavesPlay', target: 'linked', effects: [{ effect: 'putInPlay' }] };

/** Between them they bring about every kind of fact, which generated cards need not. */
const RARE_CARDS = [
  order(does({ ...HAND, ...CHOICE }, { effect: 'putInDeck', position: 'top' })),
  order(does({ effect: 'addCard', copyOf: { zone: 'library', ...CHOICE } })),
  order(does({ effect: 'chooseOne', options: [does({ effect: 'intel' }), does(fortify(3))] })),
  order(does(CHOICE, lasting('forbid', 'move'), lasting('allow', 'ignoreGuard'), { effect: 'addCounters' })),
  order(does(ENEMIES, { effect: 'salvage' })),
  infantry(1, 2, 'covert'),
  infantry(
    1,
    2,
    on(
      'deployed',
      ENEMIES,
      { effect: 'remove' },
      { effect: 'grantAbility', target: 'self', ability: comesBack },
    ),
  ),
];

function optionsFor(seed) {
  const deck = RARE_CARDS.flatMap(({ id }) => copies(5, id));
  if (seed < 2) return { decks: 'random' };
  if (seed >= 20) return { cards: EXPANSION_CARDS, decks: 'expansion' };
  return seed < 6 ? { cards: RARE_CARDS, decks: [deck], deckRules: false } : randomOptions(seed);
}

/** Every few positions of random play, and every choice. */
function* positions(stride) {
  for (let seed = 0; seed < 24; seed++) {
    const game = createGame('kards', optionsFor(seed));
    game.reset(seed);
    for (let step = 0; !game.over && step < 80; step++) {
      if (step % stride === 0 || isChoicePending(game.state)) yield [game, `seed ${seed}, step ${step}`];
      game.apply(game.seat().randomAction());
    }
  }
}

const tally = (ids) => ids.reduce((counts, id) => ({ ...counts, [id]: (counts[id] ?? 0) + 1 }), {});
const flags = (names = []) => Object.fromEntries(names.map((name) => [name, 1]));
const NEW_KEYWORDS = ['covert', 'salvage', 'bond', 'veteran'];
const notesOf = (thing, keywords = []) => [
  !!thing.salvaged,
  !!thing.created,
  ...NEW_KEYWORDS.map((keyword) => keywords.includes(keyword)),
];
const notesIn = (slot) => ['salvaged', 'created', ...NEW_KEYWORDS].map((name) => slot[name] === 1);

/** Returns the kinds of fact that the position had. */
function expectToMatchView(game, player) {
  const { table } = game.ruleset;
  const { cards, abilities, options } = descriptionsOf(table);
  const view = game.view(player);
  const bytes = game.observation(player, 'full');
  const observation = read(bytes);
  const rows = observation.slots('cards');
  const met = new Set();
  ok(bytes.every((value, at) => value <= HIGHS[at]));

  const hashAt = (row = 0) =>
    row && [0, 1, 2, 3, 4].map((digit) => rows[row - 1][`hash[${digit}]`] ?? 0).join();
  const hashOf = (description) => bytesOf(description).subarray(HASH_AT).slice(0, 5).join();
  const ofCard = (id) => (id ? hashOf(cards[table.card(id).index]) : 0);
  const ofAbility = (ability) =>
    hashOf(abilities[table.abilities.findIndex(({ definition }) => definition === ability)]);
  const hashesIn = (zone) => observation.slots(zone).flatMap(({ row }) => (row ? hashAt(row) : []));
  const note = (fact, isMet) => isMet && met.add(fact);

  const lines = { support: view.own.support, front: view.front, enemySupport: view.enemy.support };
  const units = Object.values(lines).flat();
  const given = [];
  Object.entries(lines).forEach(([zone, line], lineIndex) =>
    line.forEach((unit, position) => {
      const slot = observation.slot(zone, position);
      const isTarget = view.pendingChoice?.targets.some(
        ({ id, owner }) => id === unit.id && owner === unit.owner,
      );
      same(hashAt(slot.row), ofCard(unit.card));
      same(notesIn(slot), notesOf(unit, unit.keywords));
      same(
        [slot.guarded, slot.suppressed, slot.faceDown, slot.choosable].map(Boolean),
        [unit.guarded, unit.suppressed, unit.faceDown, isTarget].map(Boolean),
      );
      same(
        slot.recency ?? 0,
        units.filter(({ id, owner }) => owner === unit.owner && id - unit.id >= 0).length,
      );
      same([slot.counters ?? 0, slot.offLimits], [Math.min(99, unit.counters ?? 0), unit.offLimits?.length]);
      same([part(slot, 'forbid.'), part(slot, 'allow.')], [flags(unit.forbidden), flags(unit.allowed)]);
      for (const { ability, phasesLeft = -1, delayed } of unit.given ?? [])
        given.push([
          ofAbility(ability),
          5 * lineIndex + position + 1,
          Math.min(99, phasesLeft + 1),
          !!delayed,
        ]);
      for (const fact of ['faceDown', 'given', 'forbidden', 'allowed', 'counters', 'created'])
        note(fact, unit[fact]);
    }),
  );
  same(
    observation
      .slots('given')
      .flatMap(({ row, holder, phases = 0, delayed }) =>
        row ? [[hashAt(row), holder, phases, !!delayed]] : [],
      ),
    given.slice(0, 32),
  );

  same(
    hashesIn('hand'),
    view.own.hand.map(({ card }) => ofCard(card.id)),
  );
  view.own.hand.forEach((held, index) => {
    const slot = observation.slot('hand', index);
    same(
      [...notesIn(slot), !!slot.unplayable],
      [...notesOf(held, (held.changed ?? held.card).keywords), !!held.unplayable],
    );
  });

  const choice = view.pendingChoice;
  same(observation.value('choice'), choice ? (choice.kind ?? 'target') : 0);
  same(hashesIn('choosing'), choice ? [ofAbility(choice.ability)] : []);
  same(
    observation.slots('offers').flatMap(({ row }, answer) => (row ? [[answer, hashAt(row)]] : [])),
    (choice?.cards ?? choice?.options ?? []).map(({ answer, card, option }) => [
      answer,
      card ? ofCard(card.id) : hashOf(options.get(option)),
    ]),
  );
  note(`choice of ${choice?.kind ?? 'target'}`, choice);

  const piles = { ownDeck: view.own.deck, enemyUnseen: view.enemy.unseen, enemyKnown: view.enemy.known };
  piles.enemySalvaged = view.enemy.salvaged ?? {};
  for (const name of ['own', 'enemy']) {
    const { nation, slots, discards, top = [], removed = [] } = view[name];
    same(
      ['nation', 'extraSlots', 'discards'].map((field) => observation.value(`${name}.${field}`)),
      [nation, Math.max(0, slots - 12), discards.length],
    );
    same(hashesIn(`${name}Latest`), discards.slice(-8).reverse().map(ofCard));
    same(hashesIn(`${name}Top`), top.slice(0, 4).map(ofCard));
    Object.assign(piles, { [`${name}Discards`]: tally(discards), [`${name}Removed`]: tally(removed) });
    note('top', top.length > 0);
  }
  for (const [pile, counts] of Object.entries(piles)) {
    same(
      rows.flatMap((row, at) => (row[pile] ? `${hashAt(at + 1)} ${row[pile]}` : [])).sort(),
      Object.entries(counts)
        .map(([id, copies]) => `${ofCard(id)} ${copies}`)
        .sort(),
    );
    note(pile, Object.keys(counts).length > 0);
  }
  same(observation.value('enemy.unknown'), view.enemy.unknown ?? 0);
  note('unknown', view.enemy.unknown);
  return met;
}

test('it agrees with the view, fact by fact', () => {
  const met = new Set();
  let player = 0;
  for (const [game, where] of positions(12)) {
    try {
      for (const fact of expectToMatchView(game, (player ^= 1))) met.add(fact);
    } catch (cause) {
      throw new Error(where, { cause });
    }
  }
  // A fact that no position had would pass unchecked.
  expect([...met]).toEqual(
    expect.arrayContaining([
      ...['target', 'hand', 'card', 'option'].map((kind) => `choice of ${kind}`),
      ...[
        'faceDown',
        'given',
        'forbidden',
        'allowed',
        'counters',
        'created',
        'top',
        'unknown',
        'enemyKnown',
        'enemySalvaged',
        'enemyRemoved',
      ],
    ]),
  );
});

test('resampling what a player does not know leaves it unchanged', () => {
  let changed = 0;
  for (const [game, where] of positions(4)) {
    for (const player of [0, 1]) {
      const sample = game.resample(player, changed);
      const isSameFor = (viewer) =>
        Buffer.compare(sample.observation(viewer, 'full'), game.observation(viewer, 'full')) === 0;
      ok(isSameFor(player), where);
      changed += +!isSameFor(1 - player);
    }
  }
  expect(changed).toBeGreaterThan(300);
});

/** Each word and number of a card but its names, with the path to it. */
const leavesOf = (data, path = []) =>
  typeof data === 'object'
    ? Object.entries(data).flatMap(([key, value]) =>
        NAMES.includes(key) ? [] : leavesOf(value, [...path, key]),
      )
    : [{ path, field: path.findLast((key) => Number.isNaN(Number(key))), value: data }];
const NAMES = ['id', 'name', 'chineseName', 'importId'];

function withLeaf(card, path, value) {
  const copy = structuredClone(card);
  path.slice(0, -1).reduce((data, key) => data[key], copy)[path.at(-1)] = value;
  return copy;
}

test.each([
  ['generated', () => randomCards('full observation', { count: 192 }), 0.35],
  ['expansion', () => EXPANSION_CARDS, 0.15],
])('%s cards that differ in one word have different rows', (set, cardsOf, mostWithoutHash) => {
  const { vocabulary, all: starters } = starterSet();
  const cards = cardsOf();
  const known = { vocabulary, cards: new Map([...starters, ...cards].map((card) => [card.id, card])) };
  const leaves = {};
  for (const leaf of cards.flatMap((card) => leavesOf(card))) (leaves[leaf.field] ??= []).push(leaf);
  const dice = new Dice('one word');
  const table = new CardTable(vocabulary, [...known.cards.values()]);
  const pairs = cards.flatMap((card) =>
    leavesOf(card).flatMap(({ path, field, value }) => {
      const others = leaves[field].filter((leaf) => leaf.value !== value);
      if (others.length === 0) return [];
      const variant = withLeaf(card, path, dice.pick(others).value);
      try {
        checkMeaning(parseCard(variant, vocabulary), known);
      } catch (error) {
        if (error instanceof UsageError) return [];
        throw error;
      }
      return [
        [table.card(card.id), table.add(table.compile({ ...variant, id: `variant-${table.cards.length}` }))],
      ];
    }),
  );
  const rows = descriptionsOf(table).cards.map(bytesOf);
  const whole = ({ index }) => rows[index].join();
  const withoutHash = ({ index }) =>
    rows[index]
      .slice()
      .fill(0, HASH_AT, HASH_AT + 5)
      .join();
  const alike = (key) => pairs.filter(([card, variant]) => key(card) === key(variant)).length;
  const all = table.cards.slice(1);
  const meanings = new Set(all.map(({ definition }) => JSON.stringify(leavesOf(definition))));
  // docs/kards-env.md gives these figures.
  console.info(
    `Of ${pairs.length} ${set} pairs, ${alike(whole)} are alike, and ${alike(withoutHash)} without the hash.`,
  );
  expect(pairs.length).toBeGreaterThan(1000);
  expect(alike(whole)).toBe(0);
  expect(new Set(all.map(whole)).size).toBe(meanings.size);
  expect(alike(withoutHash) / pairs.length).toBeLessThan(mostWithoutHash);
});
