import { Option } from 'commander';
import { type Language, LANGUAGES } from '../../env/core/text/language.js';

export const languageOption = (): Option =>
  new Option('--lang <language>', "the game's language (default: your locale's)").choices(LANGUAGES);

export const localLanguage = (): Language =>
  new Intl.PluralRules().resolvedOptions().locale.startsWith('zh') ? 'zh' : 'en';
