import { enemyOf } from '../core/header.js';
import { CHALLENGE, claimOf } from './actions.js';
import { NO_CARDS } from './cards.js';
import { Cell, handOf, moverOf, type State } from './state.js';

export type Refusal = 'mustLead' | 'mustAnswer' | 'wrongClaim' | 'tooFewCards';

/** Why the mover may not take this illegal action. */
export function refusalOf(state: State, action: number): Refusal {
  if (action >= CHALLENGE) return 'mustLead';
  if (handOf(state, enemyOf(moverOf(state))) === NO_CARDS) return 'mustAnswer';
  const isOpen = state[Cell.LastFollow] !== NO_CARDS;
  return isOpen && claimOf(action) !== state[Cell.Claim] ? 'wrongClaim' : 'tooFewCards';
}
