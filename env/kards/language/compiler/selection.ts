import { firstFew, keepIf } from '../../../core/bits.js';
import { enemyOf, type Player } from '../../../core/header.js';
import type { Allegiance, Reference, Zone } from '../../cards/definition.js';
import type { Card, Moment } from '../../state/card.js';
import { hqOf, Pile, RECORDS, Side, type UnitSet } from '../../state/cells.js';
import { type Context, type Filter, Found, type Selection } from '../../state/context.js';
import { type Ban, Extra, HISTORY_PLACES, LIBRARY_PLACES, type Thing } from '../../state/extension.js';
import { DISCARDS_LISTED } from '../../state/limits.js';
import type { KardsState } from '../../state/state.js';
import { deckPlace, entryAt, EntryBit, handPlace, NOTHING, pilePlace } from '../../state/things.js';
import { ageOf } from '../../rules/history.js';
import { orderDeck } from '../../rules/piles.js';
import { playerOn } from '../vocabulary/amounts.js';
import { type UnitFields, unitsWith } from '../vocabulary/selectors.js';

/** Runs selectors. A selector is data, not a chain of closures, since V8 cannot inline a call that has many callees. */

/** The references that name one thing. */
export const PARTIES: readonly Reference[] = ['self', 'subject', 'other', 'each', 'friendlyHq', 'enemyHq'];
export const NO_PARTY = -1;

/** `party` is an index of `PARTIES`. */
export function partyOf(context: Context, party: number): Thing {
  if (party < 2) return party === 0 ? context.source : party === 1 ? context.subject : NOTHING;
  if (party < 4) return party === 2 ? context.other : context.each;
  return hqOf(party === 4 ? context.owner : enemyOf(context.owner));
}

export type Gather = (context: Context, found: Found) => void;

/** A field of a selector, with its compiled value. */
export interface Narrowing {
  readonly narrow: (found: Found, context: Context, value: never) => void;
  readonly value: never;
}

/** The units that a target cannot be, in an extended state. */
export interface Protection {
  readonly hidesFaceDown: boolean;
  /** What keeps an enemy's unit from being chosen. */
  readonly ban: Ban | null;
}

export interface SelectorPlan extends Protection {
  readonly found: Found;
  readonly unitFields: UnitFields;
  /** It starts from these units, its party, and what its gathers add. */
  readonly firstUnits: UnitSet;
  readonly party: number;
  readonly gathers: readonly Gather[];
  readonly narrowings: readonly Narrowing[];
}

function narrowAll(state: KardsState, context: Context, found: Found, fields: readonly Narrowing[]): Found {
  state.spend((1 + fields.length) * (RECORDS + found.cardCount));
  for (let index = 0; index < fields.length; index++)
    fields[index].narrow(found, context, fields[index].value);
  return found;
}

function runSelector(state: KardsState, context: Context, plan: SelectorPlan): Found {
  const { found, gathers, ban } = plan;
  found.reset(plan.firstUnits);
  if (state.isExtended) {
    if (plan.party !== NO_PARTY) found.add(partyOf(context, plan.party));
    for (let index = 0; index < gathers.length; index++) gathers[index](context, found);
    found.units &= ~keepIf(plan.hidesFaceDown, state.faceDown);
    if (ban !== null) found.units &= ~(state.banned(ban) & state.forcesOf(enemyOf(context.owner)));
  }
  found.units &= unitsWith(state, context, plan.unitFields);
  return narrowAll(state, context, found, plan.narrowings);
}

export const selectionOf =
  (plan: SelectorPlan): Selection =>
  (context) =>
    runSelector(context.state, context, plan);

/** For a selector of the library that reads only what is printed, whose result lasts until a card is added. */
export function remembering(select: Selection): Selection {
  const [remembered, found] = [new Found(), new Found()];
  let cards: readonly Card[] | undefined;
  let cardCount = 0;
  let work = 0;
  return (context) => {
    const { state } = context;
    if (cards === state.table.cards && cardCount === cards.length) state.spend(work);
    else {
      const before = state.work;
      remembered.copy(select(context));
      work = state.work - before;
      cards = state.table.cards;
      cardCount = cards.length;
    }
    return found.copy(remembered);
  };
}

/** `found` is the filter's own. */
export const filterOf =
  (found: Found, unitFields: UnitFields | null, narrowings: readonly Narrowing[]): Filter =>
  (context, things) => {
    found.copy(things);
    if (unitFields !== null) found.units &= unitsWith(context.state, context, unitFields);
    return narrowAll(context.state, context, found, narrowings);
  };

const ANY_AGE = -1;

/** Adds the entries whose bits under `mask` are those of `wanted`. */
function findEntries(state: KardsState, found: Found, mask: number, wanted: number, age: number): void {
  const end = HISTORY_PLACES + state.extra(Extra.HistorySize);
  // The newest entries are last.
  let first = age === ANY_AGE ? HISTORY_PLACES : end;
  while (first > HISTORY_PLACES && ageOf(state, first - 1) <= age) first--;
  state.spend(end - first);
  const { cards } = found;
  let count = found.cardCount;
  for (let entry = first; entry < end; entry++) {
    if ((entryAt(state, entry) & mask) === wanted && (age === ANY_AGE || ageOf(state, entry) === age))
      cards[count++] = entry;
  }
  found.cardCount = count;
}

export function gatherHistory(moment: Moment, during: string, side: Allegiance): Gather {
  const mask = firstFew(EntryBit.Player - EntryBit.Moment + +(side !== 'any')) << EntryBit.Moment;
  const isYourLast = during === 'yourLastTurn';
  const age = during === 'game' ? ANY_AGE : +(during !== 'turn');
  return (context, found) => {
    const { state, owner } = context;
    const wanted = ((moment << EntryBit.Moment) | (playerOn(context, side) << EntryBit.Player)) & mask;
    findEntries(state, found, mask, wanted, age + +(isYourLast && state.active === owner));
  };
}

function gatherPile(state: KardsState, found: Found, player: Player, zone: Zone, top: number): void {
  if (zone === 'hand') {
    for (let index = 0; index < state.side(player, Side.HandSize); index++)
      found.add(handPlace(player, index));
  } else if (zone === 'deck') {
    const size = state.side(player, Side.DeckSize);
    if (top > 0) orderDeck(state, player);
    for (let index = size - 1; index >= 0 && (top === 0 || index >= size - top); index--)
      found.add(deckPlace(player, index));
  } else {
    const size = state.side(player, Side.Discards);
    for (let index = Math.max(0, size - DISCARDS_LISTED); index < size; index++) {
      found.add(pilePlace(player, Pile.Discards, index % DISCARDS_LISTED));
    }
  }
}

/** `top` is how much of a deck to look at, in its order, or 0 for all of it in none. */
export function gatherZone(zone: Zone, side: Allegiance, top: number): Gather {
  if (zone === 'library') {
    return ({ state: { table } }, found) => {
      for (let index = 0; index < table.library.length; index++)
        found.add(LIBRARY_PLACES + table.library[index]);
    };
  }
  return ({ state, owner }, found) => {
    if (side !== 'enemy') gatherPile(state, found, owner, zone, top);
    if (side !== 'friendly') gatherPile(state, found, enemyOf(owner), zone, top);
  };
}
