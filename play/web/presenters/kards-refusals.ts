// Why a move is refused, and why a card or a unit has no move at all. `game` is always a resampled one.
import type { Language } from '../../../env/core/text/language.js';
import { isUnitDefinition } from '../../../env/kards/cards/definition.js';
import type { KardsView, Unit } from '../../../env/kards/encoding/view.js';
import type { KardsGame } from '../../../env/kards/game.js';
import {
  ACTION_PARTS,
  attackAction,
  chooseAction,
  deployAction,
  FIRST_FRONT_PLACE,
  moveAction,
  playAction,
} from '../../../env/kards/rules/actions.js';
import { findRefusal, type Refusal } from '../../../env/kards/rules/refusals.js';
import { costNow, placesOf } from '../../text/kards/moves.js';
import { KARDS_WORDS } from '../../text/kards/words.js';

/** For an illegal action. */
export function tellRefusal(game: KardsGame, view: KardsView, action: number, language: Language): string {
  const words = KARDS_WORDS[language];
  const reason = findRefusal(game.state, action)!;
  if (reason !== 'notEnoughKredits') return words.refusal(reason);
  const { kind, from } = ACTION_PARTS[action];
  const isCard = kind === 'deploy' || kind === 'play';
  const cost = isCard ? costNow(view.own.hand[from]) : (placesOf(view)[from] as Unit).activationCost;
  return words.refusal(reason) + words.shortfall(cost, view.own.kredits);
}

/** The action that stands for using a card in hand. If it is illegal, so is every other use of that card. */
export function cardAction({ pendingChoice, own }: KardsView, index: number): number {
  if (pendingChoice?.kind === 'hand') return chooseAction(index);
  return isUnitDefinition(own.hand[index].card) ? deployAction(index, 0) : playAction(index);
}

/** The rules check the cost last, so an action that fails on that alone comes nearest to being legal. */
const distanceOf = (reason: Refusal | null): number =>
  reason === null ? 0 : reason === 'notEnoughKredits' ? 1 : reason === 'outOfReach' ? 3 : 2;

/** Of a unit's attacks and its move, the one that comes nearest to being legal. */
export function unitAction({ state }: KardsGame, view: KardsView, place: number): number {
  const attacks = placesOf(view).flatMap((thing, target) =>
    thing && thing.owner !== view.player ? attackAction(place, target) : [],
  );
  const actions = place < FIRST_FRONT_PLACE ? [...attacks, moveAction(place, 0)] : attacks;
  return actions.sort((a, b) => distanceOf(findRefusal(state, a)) - distanceOf(findRefusal(state, b)))[0];
}
