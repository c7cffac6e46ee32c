import type { ObservationField, Symmetry } from '../core/layout.js';
import { LONGEST_FOLLOW } from './actions.js';
import { typeZone } from './observation.js';

/** No level depends on the fight's sizes, so one network fits every floor. */
const COUNT_LEVELS = 6;
const SIZE_LEVELS = 12;

function levelsOf({ name }: ObservationField): number {
  if (/size$|^roundsLeft$/i.test(name)) return SIZE_LEVELS;
  if (/^(hand|stake|out)\.|\.at(Least|Most)\.|^claim\.held$/.test(name)) return COUNT_LEVELS;
  return /^claim\.count$|^follow[01]\.(?!isOwn)/.test(name) ? LONGEST_FOLLOW : 0;
}

/** The claimed type comes first, and then the type that the hand has more of. */
export function typeSymmetry(layout: readonly ObservationField[]): Symmetry {
  const { slots } = typeZone(layout);
  const placeOf = (name: string): number => slots[0].findIndex((at) => layout[at].name === name);
  return { slots, sortBy: [placeOf('claim.good'), placeOf('hand.good')], levels: layout.map(levelsOf) };
}
