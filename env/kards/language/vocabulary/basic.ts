import { Keyword, KEYWORDS } from '../../state/keywords.js';
import { EFFECTS } from './effects.js';
import { SELECTORS } from './selectors.js';
import { TRIGGERS } from './triggers.js';

/**
 * The basic words need no extended state, and no plug-in may take their names. A plug-in's word hides any other
 * built-in one, so that adding a word never breaks a plug-in.
 */

export const BASIC_KEYWORD_NAMES: readonly string[] = KEYWORDS.filter(
  (_, bit) => bit <= Keyword.Alpine || bit >= Keyword.Count,
);
export const BASIC_TRIGGERS = Object.keys(TRIGGERS).slice(0, Object.keys(TRIGGERS).indexOf('static') + 1);
export const BASIC_SELECTORS = [
  ...Object.keys(SELECTORS).slice(0, Object.keys(SELECTORS).indexOf('damaged') + 1),
  ...['pick', 'count', 'atLeast', 'atMost'],
];
export const BASIC_EFFECTS = Object.keys(EFFECTS).slice(0, Object.keys(EFFECTS).indexOf('cancel') + 1);

/** The basic parameters of those effects, with the basic values of the options among them. */
export const BASIC_PARAMETERS = [
  'effect',
  'amount',
  'attack',
  'defense',
  'activationCost',
  'duration',
  'keyword',
  'count',
  'card',
  'player',
];
export const BASIC_ABILITY_FIELDS = ['trigger', 'by', 'condition', 'target', 'effects'];
