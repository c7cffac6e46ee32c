import { either } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import { FRONT, type LineId, type UnitRef } from '../state/cells.js';
import { LINE_SIZE } from '../state/limits.js';
import { positionOf, unitAt } from '../state/line.js';
import type { KardsState } from '../state/state.js';

/**
 * How actions are numbered. A place is a position on the battlefield as one player sees it:
 * 0 to 4 on their support line, 5 to 9 on the front, and 10 to 14 on the enemy's support line.
 */
export const enum Action {
  /** Ends the phase, or confirms the mulligan. */
  End = 0,
  /** 5 cards. */
  Mark = 1,
  /** 15 places. */
  Choose = 6,
  /** 9 cards by 5 positions. */
  Deploy = 21,
  /** 9 cards: an order is played, a countermeasure armed. */
  Play = 66,
  /** 5 support places by 5 positions. */
  Move = 75,
  /** Places 0 to 9 against places 5 to 14. */
  Attack = 100,
  Count = 200,
}

export const FIRST_FRONT_PLACE = LINE_SIZE;
export const FIRST_ENEMY_PLACE = 2 * LINE_SIZE;
export const PLACES = 3 * LINE_SIZE;
export const TARGETS = 2 * LINE_SIZE;

export const markAction = (handIndex: number): number => Action.Mark + handIndex;
export const chooseAction = (place: number): number => Action.Choose + place;
export const playAction = (handIndex: number): number => Action.Play + handIndex;
export const deployAction = (handIndex: number, position: number): number =>
  Action.Deploy + handIndex * LINE_SIZE + position;
export const moveAction = (place: number, position: number): number =>
  Action.Move + place * LINE_SIZE + position;
export const attackAction = (place: number, targetPlace: number): number =>
  Action.Attack + place * TARGETS + targetPlace - FIRST_FRONT_PLACE;

export type ActionKind = 'end' | 'mark' | 'choose' | 'deploy' | 'play' | 'move' | 'attack';

export interface ActionParts {
  readonly kind: ActionKind;
  /** The index in hand of the card, or the place of the unit, that acts or is chosen. */
  readonly from: number;
  /** The position to enter at, or the place to attack. */
  readonly to: number;
}

function split(action: number): ActionParts {
  const grid = (kind: ActionKind, first: number, width: number, firstTo: number = 0): ActionParts => ({
    kind,
    from: Math.floor((action - first) / width),
    to: firstTo + ((action - first) % width),
  });
  if (action >= Action.Attack) return grid('attack', Action.Attack, TARGETS, FIRST_FRONT_PLACE);
  if (action >= Action.Move) return grid('move', Action.Move, LINE_SIZE);
  if (action >= Action.Play) return grid('play', Action.Play, 1);
  if (action >= Action.Deploy) return grid('deploy', Action.Deploy, LINE_SIZE);
  if (action >= Action.Choose) return grid('choose', Action.Choose, 1);
  return action >= Action.Mark ? grid('mark', Action.Mark, 1) : grid('end', Action.End, 1);
}

export const ACTION_PARTS: readonly ActionParts[] = Array.from({ length: Action.Count }, (_, action) =>
  split(action),
);

/** 0 for the player's own support line, 1 for the front, and 2 for the enemy's: `place / LINE_SIZE`, rounded down. */
const distanceOf = (place: number): number => ((place & 15) * 13) >> 6;

export function lineOfPlace(player: Player, place: number): LineId {
  const distance = distanceOf(place);
  return either(distance === 1, FRONT, player ^ (distance >> 1)) as LineId;
}

export function unitInPlace(state: KardsState, player: Player, place: number): UnitRef {
  return unitAt(state.line(lineOfPlace(player, place)), place - LINE_SIZE * distanceOf(place));
}

export function placeOfUnit(state: KardsState, player: Player, unit: UnitRef): number {
  const line = state.lineOf(unit);
  const firstPlace = line === player ? 0 : line === FRONT ? FIRST_FRONT_PLACE : FIRST_ENEMY_PLACE;
  return firstPlace + positionOf(state.line(line), unit);
}
