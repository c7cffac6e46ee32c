import type { DisplayState } from '../../../env/boss/fight.js';
import { PHRASES } from '../../../env/boss/phrases.js';
import type { Language } from '../../../env/core/text/language.js';
import { BOSS_WORDS } from './words.js';

export function statusLines(state: DisplayState, language: Language): string[] {
  const words = BOSS_WORDS[language];
  const { lastClaim } = state;
  return [
    words.counts(state),
    ...(lastClaim ? [words.lastClaim(PHRASES[language].types[lastClaim])] : []),
    words.turn(state.currentTurn),
  ];
}
