import { quote, UsageError } from '../../core/checks.js';
import { type Player, PLAYERS } from '../../core/header.js';
import type { Position } from '../../core/position.js';
import * as z from 'zod/mini';
import type { CardDefinition } from '../cards/definition.js';
import { type Card, CardType, isUnit } from '../state/card.js';
import { combineKeywords } from '../state/keywords.js';
import {
  HAND_SIZE,
  HQ_DEFENSE,
  LINE_SIZE,
  MAX_AMOUNT,
  MAX_DECK_CARDS,
  MAX_EXTRA_SLOTS,
  MAX_KREDITS,
  MAX_SLOTS,
  MAX_TURNS,
} from '../state/limits.js';
import type { DeckSource } from '../rules/setup.js';
import type { CardSet } from '../language/checks/card-set.js';
import { type Path, refuse } from '../language/checks/field-error.js';
import {
  dispatching,
  type Fields,
  isObject,
  list,
  object,
  parse,
  type Shape,
  text,
  whole,
  word,
  yesOrNo,
} from '../language/checks/shapes.js';
import { DECK_NAMES, resolveDecks } from '../decks/deck-options.js';
import { addCopies, mainNationOf } from '../decks/deck-rules.js';
import { FixedDeck } from '../decks/deck-source.js';
import type { HeldCard, KardsPosition, PlacedUnit, SeatPosition } from './set-up.js';

/** Checks a position that a person wrote, and fills in its defaults. */

interface WrittenUnit {
  card: string;
  attack?: number;
  defense?: number;
  maxDefense?: number;
  keywords?: string[];
  pinned?: boolean;
  suppressed?: boolean;
  deployed?: boolean;
  moved?: boolean;
  attacks?: number;
  faceDown?: boolean;
}

interface WrittenCard {
  card: string;
  armed?: boolean;
  known?: boolean;
}

interface WrittenSeat {
  hq?: number;
  kredits?: number;
  slots?: number;
  fatigue?: number;
  hand?: number | (string | WrittenCard)[];
  support?: (string | WrittenUnit)[];
  front?: (string | WrittenUnit)[];
  deck?: string | string[] | Record<string, number>;
  discards?: string[];
}

interface Written {
  turn?: number;
  toMove?: Player;
  seats: [WrittenSeat, WrittenSeat];
}

/** In a support line, it marks the HQ's place. */
const HQ = 'hq';
const FACE_UP_FIELDS = ['attack', 'defense', 'maxDefense', 'keywords', 'suppressed', 'attacks'] as const;

const cardWith = (fields: Fields): Shape =>
  dispatching([text(), object({ card: text() }, fields)], (value) => +isObject(value));

function makeShape({ vocabulary: { keywordNames } }: CardSet): Shape {
  const line = list(
    cardWith({
      attack: whole(0, MAX_AMOUNT),
      defense: whole(1, MAX_AMOUNT),
      maxDefense: whole(1, MAX_AMOUNT),
      keywords: list(word('keyword', keywordNames), 0, keywordNames.length),
      pinned: yesOrNo(),
      suppressed: yesOrNo(),
      deployed: yesOrNo(),
      moved: yesOrNo(),
      attacks: whole(0, 2),
      faceDown: yesOrNo(),
    }),
    0,
    LINE_SIZE,
  );
  const hand = list(cardWith({ armed: yesOrNo(), known: yesOrNo() }), 0, HAND_SIZE);
  const pile = list(text(), 0, MAX_DECK_CARDS);
  const decks = [word('deck', DECK_NAMES), pile, z.record(z.string(), whole(0, MAX_DECK_CARDS))];
  const seat = object(
    {},
    {
      hq: whole(1, MAX_AMOUNT),
      kredits: whole(0, MAX_KREDITS),
      slots: whole(0, MAX_EXTRA_SLOTS),
      fatigue: whole(0, MAX_AMOUNT),
      hand: dispatching([hand, whole(0, HAND_SIZE)], (value) => +(typeof value === 'number')),
      support: line,
      front: line,
      deck: dispatching(decks, (value) => (isObject(value) ? 2 : +Array.isArray(value))),
      discards: pile,
    },
  );
  const seats = z.tuple([seat, seat], {
    error: 'Give a list of two: the seat that went first, then the other.',
  });
  const common = { game: z.unknown(), version: z.unknown(), name: z.unknown(), options: z.unknown() };
  return object({ seats }, { turn: whole(1, MAX_TURNS), toMove: whole(0, 1), ...common });
}

/** A shape takes far longer to make than to use. */
const shapes: WeakMap<CardSet, Shape> = new WeakMap();

/** A mistake is a `FieldError`. */
export function readKardsPosition(position: Position, set: CardSet): KardsPosition {
  if (!shapes.has(set)) shapes.set(set, makeShape(set));
  const { turn = 1, toMove = 0, seats } = parse<Written>(shapes.get(set)!, position);
  if (seats.every(({ front = [] }) => front.length > 0))
    refuse(['seats', 1, 'front'], 'Only one seat can have units on the front line.');
  const [first, second] = PLAYERS.map((player) => {
    const phases = turn - +(player > toMove);
    return readSeat(seats[player], Math.min(phases, MAX_SLOTS), set, ['seats', player]);
  });
  return { turn, toMove, seats: [first, second] };
}

function findCard(name: string, { names, table }: CardSet, path: Path): Card {
  return table.card((names.find(name) ?? refuse(path, names.explainUnknown(name))).id);
}

function readSeat(seat: WrittenSeat, usualSlots: number, set: CardSet, path: Path): SeatPosition {
  const { hq = HQ_DEFENSE, slots = usualSlots, fatigue = 0, hand: held = [], support = [] } = seat;
  const isHq = (entry: string | WrittenUnit): boolean =>
    typeof entry === 'string' && entry.toLowerCase() === HQ;
  const hqPlace = support.findIndex(isHq);
  if (support.findLastIndex(isHq) !== hqPlace)
    refuse([...path, 'support'], 'A line has one HQ. Remove the others.');
  if (hqPlace < 0 && support.length === LINE_SIZE)
    refuse([...path, 'support'], `A support line holds the HQ and at most ${LINE_SIZE - 1} units.`);

  const behind = support.flatMap((entry, index) =>
    index === hqPlace ? [] : readUnit(entry, set, [...path, 'support', index]),
  );
  const front = (seat.front ?? []).map((entry, index) => readUnit(entry, set, [...path, 'front', index]));
  const hand =
    typeof held === 'number'
      ? []
      : held.map((entry, index) => readHeld(entry, set, [...path, 'hand', index]));
  const discards = (seat.discards ?? []).map((name, index) =>
    findCard(name, set, [...path, 'discards', index]),
  );
  const named = [...[...hand, ...behind, ...front].map(({ card }) => card), ...discards];
  const armedCost = hand.reduce((sum, { card, armed }) => sum + (armed ? card.cost : 0), 0);
  const { kredits = Math.max(0, slots - armedCost) } = seat;
  if (kredits + armedCost > MAX_KREDITS)
    refuse(path, `Its kredits and the cost of its armed cards come to over ${MAX_KREDITS}. Lower them.`);

  const drawn = typeof held === 'number' ? held : 0;
  const decks = readDeck(seat.deck, named, drawn, set, [...path, 'deck']);
  const lines = { support: behind, hqPlace: Math.max(0, hqPlace), front };
  return { hq, kredits: kredits + armedCost, slots, fatigue, hand, drawn, ...lines, discards, named, decks };
}

function readHeld(entry: string | WrittenCard, set: CardSet, path: Path): HeldCard {
  const { card: name, armed = false, known = false } = typeof entry === 'string' ? { card: entry } : entry;
  const card = findCard(name, set, path);
  if (armed && card.type !== CardType.Countermeasure)
    refuse(path, `Only a countermeasure can be armed, and ${quote(name)} is not one.`);
  return { card, armed, known };
}

function readUnit(entry: string | WrittenUnit, set: CardSet, path: Path): PlacedUnit {
  const unit = typeof entry === 'string' ? { card: entry } : entry;
  const card = findCard(unit.card, set, path);
  if (!isUnit(card)) refuse(path, `Only a unit can stand on a line, and ${quote(unit.card)} is not one.`);
  const { attack = card.attack, defense = unit.maxDefense ?? card.defense, suppressed = false } = unit;
  const { maxDefense = Math.max(defense, card.defense), faceDown = false } = unit;
  if (defense > maxDefense) refuse([...path, 'defense'], `This is over its maxDefense of ${maxDefense}.`);
  if (faceDown && !card.definition.keywords?.includes('covert'))
    refuse([...path, 'faceDown'], `Only a Covert unit can be face down, and ${quote(unit.card)} is not one.`);
  const changed = FACE_UP_FIELDS.find((field) => unit[field] !== undefined);
  if (faceDown && changed)
    refuse([...path, changed], 'A face-down unit is as printed. Remove this, or faceDown.');

  const names = unit.keywords ?? (suppressed ? [] : (card.definition.keywords ?? []));
  const own = names.map((name) => set.table.keyword(name));
  return {
    card,
    attack,
    defense,
    maxDefense,
    keywords: own.reduce((all, { keywords }) => combineKeywords(all, keywords), 0),
    pluginKeywords: own.reduce((all, { pluginKeywords }) => all | pluginKeywords, 0),
    pinned: unit.pinned ?? false,
    suppressed,
    deployed: unit.deployed ?? false,
    moved: unit.moved ?? false,
    attacks: unit.attacks ?? 0,
    faceDown,
  };
}

/** The seat's whole deck. A list gives only what is left to draw, so the `named` cards are added to it. */
function readDeck(
  deck: WrittenSeat['deck'],
  named: readonly Card[],
  drawn: number,
  set: CardSet,
  path: Path,
): readonly DeckSource[] | undefined {
  if (deck === undefined) return undefined;
  if (typeof deck === 'string')
    return atPath(path, () => resolveDecks(deck, set, false)).map(({ source }) => source);
  const left = Array.isArray(deck)
    ? deck.map((name, index) => findCard(name, set, [...path, index]))
    : Object.entries(deck).flatMap(([name, count]) =>
        Array<Card>(count).fill(findCard(name, set, [...path, name])),
      );
  if (left.length < drawn) refuse(path, `This has too few cards to deal a hand of ${drawn}. Add some.`);
  const cards = [...left, ...named];
  if (cards.length > MAX_DECK_CARDS)
    refuse(path, `A seat has at most ${MAX_DECK_CARDS} cards in all, not ${cards.length}. Remove some.`);
  const copies = new Map<CardDefinition, number>();
  for (const { definition } of cards) addCopies(copies, definition, 1);
  return [new FixedDeck('position', mainNationOf(copies), cards)];
}

function atPath<Result>(path: Path, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    if (error instanceof UsageError) refuse(path, error.message);
    throw error;
  }
}
