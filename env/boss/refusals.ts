import { enemyOf } from '../core/header.js';
import type { Language } from '../core/text/language.js';
import { CHALLENGE, claimOf } from './actions.js';
import { NO_CARDS } from './cards.js';
import { PHRASES, type Refusal } from './phrases.js';
import { Cell, handOf, moverOf, type State } from './state.js';
import type { BossView } from './view.js';

function refusalOf(state: State, action: number): Refusal {
  if (action >= CHALLENGE) return 'mustLead';
  if (handOf(state, enemyOf(moverOf(state))) === NO_CARDS) return 'mustAnswer';
  const isOpen = state[Cell.LastFollow] !== NO_CARDS;
  return isOpen && claimOf(action) !== state[Cell.Claim] ? 'wrongClaim' : 'tooFewCards';
}

/** Why the mover, whose view this is, may not take this illegal action. */
export const tellRefusal = (state: State, action: number, view: BossView, language: Language): string =>
  PHRASES[language].refusals[refusalOf(state, action)](view);
