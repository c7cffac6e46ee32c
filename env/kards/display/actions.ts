import { ACTION_PARTS, lineOfPlace, unitInPlace } from '../rules/actions.js';
import {
  choiceKind,
  ChoiceKind,
  choosingAbility,
  isChoicePending,
  offerAt,
  pendingChoice,
} from '../rules/choices.js';
import { shownAs } from '../rules/knowledge.js';
import { CardType } from '../state/card.js';
import { FRONT, Global, isHq, NO_UNIT, Side, Stage, Stat } from '../state/cells.js';
import { LINE_SIZE } from '../state/limits.js';
import type { KardsState } from '../state/state.js';
import { cardAt, NOTHING } from '../state/things.js';
import type { CardTable } from '../language/compiler/table.js';
import { optionText } from '../language/text/card-text.js';
import { BOARD_WORDS } from './words.js';

/** An action in words, for the player to move: it may name a card that only they can see. */
export function describeAction(state: KardsState, table: CardTable, action: number): string {
  const { kind, from, to } = ACTION_PARTS[action];
  switch (kind) {
    case 'end':
      return state.global(Global.Stage) === Stage.Mulligan ? 'confirm the mulligan' : 'end the turn';
    case 'mark':
      return `replace ${nameCard(state, from)}`;
    case 'choose':
      return `choose ${nameAnswer(state, table, from)}`;
    case 'deploy':
      return `deploy ${nameCard(state, from)} at position ${to}`;
    case 'play':
      return `${state.handCard(state.active, from).type === CardType.Countermeasure ? 'arm' : 'play'} ${nameCard(state, from)}`;
    case 'move':
      return `move ${namePlace(state, from)} to front position ${to}`;
    case 'attack':
      return `attack ${namePlace(state, to)} with ${namePlace(state, from)}`;
  }
}

function nameCard(state: KardsState, index: number): string {
  const isHeld = index < state.side(state.active, Side.HandSize);
  return isHeld ? `${state.handCard(state.active, index).definition.name} (hand ${index})` : `hand ${index}`;
}

function nameOffer(state: KardsState, rank: number): string {
  const offer = offerAt(state, rank);
  return offer === NOTHING ? `offer ${rank}` : `${cardAt(state, offer).definition.name} (offer ${rank})`;
}

function nameOption(state: KardsState, table: CardTable, index: number): string {
  const option = pendingChoice(state).options.at(index);
  if (option === undefined) return `option ${index}`;
  const { origin, definition } = choosingAbility(state);
  const type = table.find(origin)?.definition.type ?? 'unit';
  return `option ${index}: ${optionText(definition, option.definition, type, 'en', table)}`;
}

function nameAnswer(state: KardsState, table: CardTable, answer: number): string {
  switch (isChoicePending(state) ? choiceKind(state) : ChoiceKind.Target) {
    case ChoiceKind.Target:
      return namePlace(state, answer);
    case ChoiceKind.Hand:
      return nameCard(state, answer);
    case ChoiceKind.Card:
      return nameOffer(state, answer);
    case ChoiceKind.Option:
      return nameOption(state, table, answer);
  }
}

function namePlace(state: KardsState, place: number): string {
  const player = state.active;
  const unit = unitInPlace(state, player, place);
  const line = lineOfPlace(player, place);
  if (isHq(unit)) return line === player ? 'your HQ' : 'the enemy HQ';
  if (unit !== NO_UNIT) {
    const { index, definition } = cardAt(state, shownAs(state, unit, player));
    return `${index === 0 ? BOARD_WORDS.en.faceDownUnit : definition.name} #${state.stat(unit, Stat.Id)}`;
  }
  return `${line === FRONT ? 'front' : line === player ? 'support' : 'enemy support'} position ${place % LINE_SIZE}`;
}
