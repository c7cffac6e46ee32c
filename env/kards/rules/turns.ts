import { lowest, only, withoutLowest } from '../../core/bits.js';
import { enemyOf, Header, type Player } from '../../core/header.js';
import { Moment } from '../state/card.js';
import { Global, hqOf, NO_UNIT, Stage } from '../state/cells.js';
import { ExtraSide, Note } from '../state/extension.js';
import { Keyword } from '../state/keywords.js';
import { MAX_TURNS } from '../state/limits.js';
import type { KardsState } from '../state/state.js';
import { nationOf, phaseNumber } from '../state/things.js';
import { renewUses } from './abilities.js';
import { disarm } from './countermeasures.js';
import { endGrants } from './grants.js';
import { draw, expireTurnCosts } from './hand.js';
import { refillKredits } from './kredits.js';
import { replaceMarkedCards } from './mulligan.js';
import { checkHqs, endGame } from './outcome.js';
import { readyUnits } from './readiness.js';
import { resolveQueue } from './resolve.js';
import { expireTurnChanges, modify, releasePins } from './stats.js';
import { raiseMoment } from './triggers.js';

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
  if (state.isExtended) noteBondNations(state, player);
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
  if (state.isExtended) expireExtras(state);
  releasePins(state);
  disarm(state, enemyOf(player));
  resolveQueue(state);
  state.report?.ended('phaseEnded');
  if (checkHqs(state)) return;
  if (state.table.needsExtension && player === 1 && state.global(Global.Turn) >= MAX_TURNS)
    endGame(state, null);
  else startPhase(state, enemyOf(player));
}

export function noteBondNations(state: KardsState, player: Player): void {
  let nations = 0;
  for (let rest = state.unitsOf(player) & ~state.faceDown; rest !== 0; rest = withoutLowest(rest)) {
    nations |= only(nationOf(state, lowest(rest)));
  }
  state.setExtraSide(player, ExtraSide.BondNations, nations);
}

function expireExtras(state: KardsState): void {
  endGrants(state, 0, phaseNumber(state));
  expireTurnCosts(state);
  for (let rest = state.everything; rest !== 0; rest = withoutLowest(rest)) {
    const unit = lowest(rest);
    renewUses(state, unit);
    state.setNote(unit, Note.Turns, state.note(unit, Note.Turns) + +(state.ownerOf(unit) === state.active));
  }
}
