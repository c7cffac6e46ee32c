import { includes, lowest, only, withoutLowest } from '../../core/bits.js';
import { FRONT, Group, Stat, type UnitSet } from '../state/cells.js';
import { Keyword } from '../state/keywords.js';
import { lengthOf } from '../state/line.js';
import type { KardsState } from '../state/state.js';
import { ACTION_PARTS, unitInPlace } from '../rules/actions.js';
import type { CardValues } from './card-values.js';

/** The mover's units whose Guard or abilities might tell the positions on their line apart. */
function positionalUnits(state: KardsState, cardValues: CardValues): UnitSet {
  const units = state.unitsOf(state.active);
  let positional = units & (state.withKeyword(Keyword.Guard) | state.faceDown);
  for (let rest = units & ~state.group(Group.Suppressed); rest !== 0; rest = withoutLowest(rest))
    positional |= +cardValues.at(state.stat(lowest(rest), Stat.Card)).isPositional << lowest(rest);
  return positional;
}

function doesPositionMatter(
  state: KardsState,
  action: number,
  positional: UnitSet,
  cardValues: CardValues,
): boolean {
  const { kind, from } = ACTION_PARTS[action];
  const front = state.group(Group.AtFront);
  if (state.table.hasPlugins) return true;
  if (kind === 'move') return (positional & (front | only(unitInPlace(state, state.active, from)))) !== 0;
  const card = state.handCard(state.active, from);
  return (
    (positional & ~front) !== 0 || includes(card.keywords, Keyword.Guard) || cardValues.of(card).isPositional
  );
}

/** Keeps, of `count` legal actions, only the rightmost position where all positions are equivalent. Returns how many. */
export function listDistinctPositions(
  state: KardsState,
  actions: Int32Array,
  count: number,
  cardValues: CardValues,
): number {
  const positional = positionalUnits(state, cardValues);
  let kept = 0;
  for (let index = 0; index < count;) {
    // A card or unit can enter a line at every position or at none.
    const first = actions[index];
    const { kind } = ACTION_PARTS[first];
    const entersLine = kind === 'deploy' || kind === 'move';
    const end = index + (entersLine ? 1 + lengthOf(state.line(kind === 'move' ? FRONT : state.active)) : 1);
    if (end > index + 1 && !doesPositionMatter(state, first, positional, cardValues)) index = end - 1;
    while (index < end) actions[kept++] = actions[index++];
  }
  return kept;
}
