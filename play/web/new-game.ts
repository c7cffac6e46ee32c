import { LEVELS } from '../../agents/levels.js';
import { CHARACTERS } from '../../env/boss/characters.js';
import { FLOORS } from '../../env/boss/options.js';
import type { Language } from '../../env/core/text/language.js';
import { NATIONS } from '../../env/kards/cards/definition.js';
import { NATION_NAMES } from '../../env/kards/language/text/terms.js';
import { LEVEL_NAMES } from '../session/words.js';
import type { Menu } from './protocol/messages.js';
import { SERVER_WORDS } from './words.js';

export const menuIn = (language: Language): Menu => ({
  levels: LEVELS.map((value) => ({ value, label: LEVEL_NAMES[value][language] })),
  nations: NATIONS.map((value) => ({ value, label: NATION_NAMES[value][language] })),
  floors: FLOORS.map((floor) => ({
    value: `${floor}`,
    label: SERVER_WORDS[language].floor(floor, CHARACTERS[floor].name[language]),
  })),
});
