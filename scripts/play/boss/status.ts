import type { DisplayState } from '../../../env/boss/fight.js';
import { PHRASES } from '../../../env/boss/phrases.js';
import type { Language } from '../../../env/core/language.js';
import { TEXTS } from './texts.js';

export function statusLines(state: DisplayState, language: Language): string[] {
  const texts = TEXTS[language];
  const { lastClaim } = state;
  return [
    texts.counts(state),
    ...(lastClaim ? [texts.lastClaim(PHRASES[language].types[lastClaim])] : []),
    texts.turn(state.currentTurn),
  ];
}
