import { ACTION_PARTS, lineOfPlace, unitInPlace } from '../rules/actions.js';
import { CardType } from '../state/card.js';
import { FRONT, Global, isHq, NO_UNIT, Side, Stage, Stat } from '../state/cells.js';
import { LINE_SIZE } from '../state/limits.js';
import type { KardsState } from '../state/state.js';

/** An action in words, for the player to move: it may name a card in their hand. */
export function describeAction(state: KardsState, action: number): string {
  const { kind, from, to } = ACTION_PARTS[action];
  switch (kind) {
    case 'end':
      return state.global(Global.Stage) === Stage.Mulligan ? 'confirm the mulligan' : 'end the turn';
    case 'mark':
      return `replace ${nameCard(state, from)}`;
    case 'choose':
      return `choose ${namePlace(state, from)}`;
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

function namePlace(state: KardsState, place: number): string {
  const player = state.active;
  const unit = unitInPlace(state, player, place);
  const line = lineOfPlace(player, place);
  if (isHq(unit)) return line === player ? 'your HQ' : 'the enemy HQ';
  if (unit !== NO_UNIT) return `${state.cardOf(unit).definition.name} #${state.stat(unit, Stat.Id)}`;
  return `${line === FRONT ? 'front' : line === player ? 'support' : 'enemy support'} position ${place % LINE_SIZE}`;
}
