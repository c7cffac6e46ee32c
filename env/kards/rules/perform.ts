import { CardType } from '../state/card.js';
import { Global, Stage } from '../state/cells.js';
import { Extra } from '../state/extension.js';
import { rewindQueue } from '../state/queue.js';
import { clearRegisters, sweepAside } from '../state/registers.js';
import type { KardsState } from '../state/state.js';
import { ACTION_PARTS, unitInPlace } from './actions.js';
import { refreshHand } from './auras.js';
import { isChoicePending } from './choices.js';
import { arm } from './countermeasures.js';
import { sweepGrants } from './grants.js';
import { markForMulligan } from './mulligan.js';
import { checkHqs, isOver } from './outcome.js';
import { attack, deployFromHand, move, playOrderFromHand } from './plays.js';
import { choose, NO_ANSWER, resolveQueue } from './resolve.js';
import { endMulligan, endPhase } from './turns.js';

/** Carries out a legal action and everything that it triggers. */
export function perform(state: KardsState, action: number): void {
  const { kind, from, to } = ACTION_PARTS[action];
  const player = state.active;
  if (state.isExtended) state.work = 0;
  switch (kind) {
    case 'end':
      if (isChoicePending(state)) choose(state, NO_ANSWER);
      else if (state.global(Global.Stage) === Stage.Battle) endPhase(state);
      else endMulligan(state);
      break;
    case 'attack':
      attack(state, unitInPlace(state, player, from), unitInPlace(state, player, to));
      break;
    case 'deploy':
      deployFromHand(state, from, to);
      break;
    case 'move':
      move(state, unitInPlace(state, player, from), to);
      break;
    case 'choose':
      choose(state, from);
      break;
    case 'mark':
      return markForMulligan(state, from);
    case 'play':
      if (state.handCard(player, from).type === CardType.Countermeasure) return armInSecret(state, from);
      playOrderFromHand(state, from);
  }
  finishAction(state);
}

/** It must not touch anything that the enemy could see change. */
function armInSecret(state: KardsState, index: number): void {
  arm(state, state.active, index);
  if (state.isExtended) refreshHand(state, state.active);
}

export function finishAction(state: KardsState): void {
  if (!isOver(state)) resolveQueue(state);
  if (state.isExtended) {
    refreshHand(state, 0);
    refreshHand(state, 1);
    state.work = 0;
  }
  if (isChoicePending(state)) return;
  rewindQueue(state);
  if (state.isExtended) tidyUp(state);
  if (!isOver(state)) checkHqs(state);
}

/** Forgets all that only this action's abilities needed. */
function tidyUp(state: KardsState): void {
  clearRegisters(state);
  sweepGrants(state);
  sweepAside(state);
  for (let cell = Extra.StepsTaken; cell <= Extra.Defender; cell++) state.setExtra(cell, 0);
}
