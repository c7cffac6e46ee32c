import { firstFew, includes } from '../../core/bits.js';
import { Moment, MOMENTS } from '../state/card.js';
import { Global, Stage } from '../state/cells.js';
import {
  Extra,
  ExtraCapacity,
  HISTORY,
  HISTORY_PLACES,
  LIBRARY_PLACES,
  type Thing,
} from '../state/extension.js';
import type { KardsState } from '../state/state.js';
import {
  cardAt,
  entryAt,
  EntryBit,
  ID_BITS,
  idOf,
  isAnHq,
  isInHistory,
  phaseNumber,
  sideOf,
  stampAt,
} from '../state/things.js';

/** What has happened so far, for the selector `happened`. It holds only what both players saw. */

/** The moment that each word of `happened` stands for. */
export const HAPPENINGS = {
  played: Moment.Play,
  deployed: Moment.Deploy,
  entered: Moment.Enter,
  moved: Moment.Move,
  attacked: Moment.Attack,
  wasAttacked: Moment.Attacked,
  damaged: Moment.Hurt,
  dealtDamage: Moment.Hit,
  destroyed: Moment.Destroy,
  destroyedUnit: Moment.Kill,
  drawn: Moment.Draw,
  discarded: Moment.Discard,
  fired: Moment.Fire,
  promoted: Moment.Promote,
  gainedDefense: Moment.Fortify,
  gainedSlots: Moment.SlotGain,
  lostSlots: Moment.SlotLoss,
} as const;

const RECORDED: readonly Moment[] = Object.values(HAPPENINGS);
const IS_RECORDED = Uint8Array.from(MOMENTS, (_, moment) => +RECORDED.includes(moment));
const LARGEST_AMOUNT = 127;
const PHASE_MASK = firstFew(31 - ID_BITS);
/** Enough for `yourLastTurn`. */
const RECENT_PHASES = 2;
const DROPPED_AT_ONCE = ExtraCapacity.History / 8;

export const momentAt = (state: KardsState, entry: Thing): Moment =>
  (entryAt(state, entry) >> EntryBit.Moment) & firstFew(EntryBit.Player - EntryBit.Moment);

export const amountAt = (state: KardsState, thing: Thing): number =>
  isInHistory(thing) ? entryAt(state, thing) >> EntryBit.Amount : 0;

/** How many phases ago it happened. */
export const ageOf = (state: KardsState, entry: Thing): number =>
  (phaseNumber(state) - (stampAt(state, entry) >> ID_BITS)) & PHASE_MASK;

function append(state: KardsState, entry: number, stamp: number): void {
  const size = state.extra(Extra.HistorySize);
  state.cells[HISTORY + 2 * size] = entry;
  state.cells[HISTORY + 2 * size + 1] = stamp;
  state.setExtra(Extra.HistorySize, size + 1);
}

/** Drops the old entries that no card asks about, and if there are none, the oldest. */
function compact(state: KardsState): void {
  const { keptMoments } = state.table;
  state.setExtra(Extra.HistorySize, 0);
  for (let entry = HISTORY_PLACES; entry < LIBRARY_PLACES; entry++) {
    if (includes(keptMoments, momentAt(state, entry)) || ageOf(state, entry) <= RECENT_PHASES)
      append(state, entryAt(state, entry), stampAt(state, entry));
  }
  if (isFull(state)) {
    state.cells.copyWithin(HISTORY, HISTORY + 2 * DROPPED_AT_ONCE, HISTORY + 2 * ExtraCapacity.History);
    state.setExtra(Extra.HistorySize, ExtraCapacity.History - DROPPED_AT_ONCE);
  }
  state.cells.fill(0, HISTORY + 2 * state.extra(Extra.HistorySize), HISTORY + 2 * ExtraCapacity.History);
}

const isFull = (state: KardsState): boolean => state.extra(Extra.HistorySize) === ExtraCapacity.History;

export function record(state: KardsState, moment: Moment, actor: Thing, amount: number): void {
  if (IS_RECORDED[moment] === 0 || state.global(Global.Stage) === Stage.Mulligan) return;
  if (isFull(state)) compact(state);
  const entry =
    (moment === Moment.Draw ? 0 : cardAt(state, actor).index) |
    (moment << EntryBit.Moment) |
    (sideOf(state, actor) << EntryBit.Player) |
    (+isAnHq(state, actor) << EntryBit.IsHq) |
    (Math.min(amount, LARGEST_AMOUNT) << EntryBit.Amount);
  append(state, entry, ((phaseNumber(state) & PHASE_MASK) << ID_BITS) | idOf(state, actor));
}
