import { includes, lowest, withoutLowest } from '../../core/bits.js';
import { Group, Stat, type UnitSet } from '../state/cells.js';
import { type HandSet, unitsIn } from '../state/hand.js';
import { Keyword } from '../state/keywords.js';
import { positionsOf } from '../state/line.js';
import type { KardsState } from '../state/state.js';
import { isChoicePending } from '../rules/choices.js';
import type { LegalSet } from '../rules/legal-set.js';
import type { CardValues } from './card-values.js';

/** The mover's units whose Guard or abilities might tell the positions on their line apart. */
function positionalUnits(state: KardsState, cardValues: CardValues): UnitSet {
  const units = state.unitsOf(state.active);
  let positional = units & (state.withKeyword(Keyword.Guard) | state.faceDown);
  for (let rest = units & ~state.group(Group.Suppressed); rest !== 0; rest = withoutLowest(rest))
    positional |= +cardValues.at(state.stat(lowest(rest), Stat.Card)).isPositional << lowest(rest);
  return positional;
}

function positionalCards(state: KardsState, cardValues: CardValues): HandSet {
  let positional = 0;
  for (let rest = unitsIn(state, state.active); rest !== 0; rest = withoutLowest(rest)) {
    const card = state.handCard(state.active, lowest(rest));
    positional |=
      +(includes(card.keywords, Keyword.Guard) || cardValues.of(card).isPositional) << lowest(rest);
  }
  return positional;
}

/** Lists the legal actions, with only the rightmost position where all positions are equivalent. Returns how many. */
export function listDistinct(
  state: KardsState,
  legal: LegalSet,
  out: Int32Array,
  cardValues: CardValues,
): number {
  if (state.table.hasPlugins || isChoicePending(state)) return legal.writeList(out, 0);
  const units = positionalUnits(state, cardValues);
  const front = state.group(Group.AtFront);
  const cards = (units & ~front) !== 0 ? ~0 : positionalCards(state, cardValues);
  const movers = (units & front) !== 0 ? ~0 : positionsOf(state.line(state.active), units);
  return legal.writeShortList(out, 0, cards, movers);
}
