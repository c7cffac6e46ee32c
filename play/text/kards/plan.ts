import {
  Action,
  attackAction,
  chooseAction,
  deployAction,
  FIRST_FRONT_PLACE,
  markAction,
  moveAction,
  playAction,
} from '../../../env/kards/rules/actions.js';
import { isUnitDefinition } from '../../../env/kards/cards/definition.js';
import type { CardNames } from '../../../env/kards/language/checks/names.js';
import type { Refusal } from '../../../env/kards/rules/refusals.js';
import { LINE_SIZE } from '../../../env/kards/state/limits.js';
import type { KardsView, PendingChoice } from '../../../env/kards/encoding/view.js';
import type { CardRef, Command, Target } from './parse.js';
import { costNow, placesOf } from './moves.js';

/** From typed commands to the game's actions. Whether those are legal is for the rules to say. */

export type Move = Exclude<Command, { verb: 'card' | 'save' }>;

/** Its place, or -1. */
export function findPlace(view: KardsView, target: Target): number {
  const places = placesOf(view);
  if (target === 'hq') return places.findLastIndex((thing) => thing?.id === 'hq');
  return places.findIndex((thing) => thing?.id === (target === 'ownHq' ? 'hq' : target));
}

/** Its index, or -1. Of copies with one name, one that is not armed yet comes first, and then the cheapest. */
export function findInHand({ own: { hand } }: KardsView, card: CardRef, names: CardNames): number {
  if (typeof card === 'number') return card <= hand.length ? card - 1 : -1;
  const id = names.find(card)?.id;
  const copies = hand.filter((held) => held.card.id === id);
  return hand.indexOf(copies.sort((a, b) => +a.armed - +b.armed || costNow(a) - costNow(b))[0]);
}

/** Without a position, a unit joins the right end. */
function enter(
  line: readonly unknown[],
  position: number | undefined,
  actionAt: (index: number) => number,
): number[] | Refusal {
  const index = position === undefined ? Math.min(line.length, LINE_SIZE - 1) : position - 1;
  return index >= 0 && index < LINE_SIZE ? [actionAt(index)] : 'badPosition';
}

function planMulligan(view: KardsView, cards: readonly number[]): number[] | Refusal {
  if (view.stage !== 'mulligan') return 'mulliganOver';
  if (cards.some((card) => card < 1 || card > view.own.hand.length)) return 'noSuchCard';
  return [...Array.from(new Set(cards), (card) => markAction(card - 1)), Action.End];
}

function planCard(
  view: KardsView,
  move: Extract<Move, { card: CardRef }>,
  names: CardNames,
): number[] | Refusal {
  const index = findInHand(view, move.card, names);
  if (index < 0) return 'noSuchCard';
  const { card } = view.own.hand[index];
  if (move.verb === 'arm' && card.type !== 'countermeasure') return 'notACountermeasure';
  if (move.verb !== 'deploy' && !isUnitDefinition(card)) return [playAction(index)];
  const position = move.verb === 'deploy' ? move.position : undefined;
  return enter(view.own.support, position, (at) => deployAction(index, at));
}

function planUnit(view: KardsView, move: Extract<Move, { unit: number }>): number[] | Refusal {
  const place = findPlace(view, move.unit);
  if (place < 0) return 'noSuchUnit';
  if (placesOf(view)[place]?.owner !== view.player) return 'notYourUnit';
  if (move.verb === 'move') {
    if (place >= FIRST_FRONT_PLACE) return 'alreadyAtFront';
    return enter(view.front, move.position, (at) => moveAction(place, at));
  }
  const target = findPlace(view, move.target);
  return target < FIRST_FRONT_PLACE ? 'noSuchTarget' : [attackAction(place, target)];
}

type Choose = Extract<Move, { verb: 'choose' }>;

function planTarget(view: KardsView, { targets }: PendingChoice, target: Target): number[] | Refusal {
  const offersEnemyHq = targets.some(({ id, owner }) => id === 'hq' && owner !== view.player);
  const place = findPlace(view, target === 'hq' && !offersEnemyHq ? 'ownHq' : target);
  return place < 0 ? 'invalidChoice' : [chooseAction(place)];
}

/** Cards and options are numbered from 1. */
function planChoice(view: KardsView, move: Choose, names: CardNames): number[] | Refusal {
  const choice = view.pendingChoice;
  if (choice === null) return 'noChoicePending';
  if (choice.kind === undefined && 'target' in move) return planTarget(view, choice, move.target);
  const chosen =
    'name' in move
      ? choice.cards?.find(({ card }) => card.id === names.find(move.name)?.id)
      : (choice.cards ?? choice.options)?.find(({ answer }) => answer + 1 === move.target);
  return chosen === undefined ? 'invalidChoice' : [chooseAction(chosen.answer)];
}

/** The actions that a move stands for, or why it names none. */
export function planMove(view: KardsView, move: Move, names: CardNames): number[] | Refusal {
  if (move.verb === 'choose') return planChoice(view, move, names);
  if (view.pendingChoice !== null) return 'choicePending';
  if (move.verb === 'mulligan') return planMulligan(view, move.cards);
  if (move.verb === 'keep') return planMulligan(view, []);
  if ('card' in move) return planCard(view, move, names);
  return 'unit' in move ? planUnit(view, move) : [Action.End];
}
