import { lowest, withoutLowest } from '../../core/bits.js';
import { enemyOf, Header, type Player } from '../../core/header.js';
import { disarm } from './countermeasures.js';
import { raiseMoment } from './triggers.js';
import { resolveQueue } from './resolve.js';
import { Moment } from '../state/card.js';
import { Keyword } from '../state/keywords.js';
import { Global, hqOf, NO_UNIT, Stage } from '../state/cells.js';
import type { KardsState } from '../state/state.js';
import { draw } from './hand.js';
import { refillKredits } from './kredits.js';
import { replaceMarkedCards } from './mulligan.js';
import { checkHqs } from './outcome.js';
import { readyUnits } from './readiness.js';
import { expireTurnChanges, modify, releasePins } from './stats.js';

/** Section 2. */

export function startBattle(state: KardsState): void {
  state.setGlobal(Global.Stage, Stage.Battle);
  startPhase(state, 0);
}

export function endMulligan(state: KardsState): void {
  replaceMarkedCards(state);
  if (state.active === 0) state.cells[Header.Mover] = 1;
  else startBattle(state);
}

/** Rule 2.2. */
function startPhase(state: KardsState, player: Player): void {
  state.cells[Header.Mover] = player;
  state.setGlobal(Global.ActionsTaken, 0);
  if (player === 0) state.addToGlobal(Global.Turn, 1);
  state.report?.phaseStarted();

  refillKredits(state, player);
  readyUnits(state);
  for (
    let rest = state.withKeyword(Keyword.Mobilize) & state.unitsOf(player);
    rest !== 0;
    rest = withoutLowest(rest)
  ) {
    modify(state, lowest(rest), 1, 1, 0);
  }
  raiseMoment(state, Moment.TurnStart, hqOf(player), NO_UNIT);
  resolveQueue(state);
  if (player === 1 || state.global(Global.Turn) > 1) draw(state, player);
}

/** Rule 2.6. An HQ that falls here ends the game before the next phase can start. */
export function endPhase(state: KardsState): void {
  const player = state.active;
  raiseMoment(state, Moment.TurnEnd, hqOf(player), NO_UNIT);
  resolveQueue(state);
  expireTurnChanges(state);
  releasePins(state);
  disarm(state, enemyOf(player));
  resolveQueue(state);
  state.report?.ended('phaseEnded');
  if (!checkHqs(state)) startPhase(state, enemyOf(player));
}
