import { randomAgent } from '../core/agent.js';
import { requireKnownKeys, requireOneOf } from '../core/checks.js';
import { hashText } from '../core/random.js';
import { createGreedy } from './bots/greedy.js';
import { searchHeuristics } from './bots/search-heuristics.js';
import { type CardSetOptions, checkCardSet } from './language/checks/card-set.js';
import { within } from './language/checks/field-error.js';
import { label, list, parse } from './language/checks/shapes.js';
import { type DeckOption, resolveDecks } from './decks/deck-options.js';
import { fullEncoding } from './encoding/full-layout.js';
import { ENCODING } from './encoding/layout.js';
import type { KardsRuleset } from './game.js';
import { featuresOf } from './encoding/features.js';

export interface KardsOptions extends CardSetOptions {
  /** One deck goes to both seats, and two to the two seats. From more, each seat draws one for each game. */
  decks?: Exclude<DeckOption, readonly string[]> | readonly DeckOption[];
  mulligan?: boolean;
  /** False allows decks of any 1 to 60 cards. */
  deckRules?: boolean;
  playerNames?: readonly [string, string];
}

export const KARDS_ID = 'Kards-v0';

export const KARDS_OPTION_NAMES = [
  'decks',
  'cards',
  'plugins',
  'mulligan',
  'deckRules',
  'playerNames',
] as const;

const DEFAULT_DECKS = ['germany', 'usa'];

function checkPlayerNames(given: unknown): readonly [string, string] {
  return Object.freeze(
    within(
      () => 'playerNames',
      [],
      () => parse<[string, string]>(list(label(), 2, 2), given),
    ),
  );
}

export function resolveRuleset(given: KardsOptions): KardsRuleset {
  requireKnownKeys('option', given, KARDS_OPTION_NAMES);
  const mulligan = requireOneOf('mulligan', given.mulligan ?? true, [true, false]);
  const deckRules = requireOneOf('deckRules', given.deckRules ?? true, [true, false]);
  const named = given.playerNames === undefined ? {} : { playerNames: checkPlayerNames(given.playerNames) };
  const set = checkCardSet(given);
  const decks = resolveDecks(given.decks ?? DEFAULT_DECKS, set, deckRules);
  const bots = { random: randomAgent, greedy: createGreedy() };
  const rulesetOf = (chosen: typeof decks): KardsRuleset => ({
    name: 'kards',
    id: KARDS_ID,
    options: Object.freeze<KardsOptions>({
      decks: Object.freeze(chosen.map(({ option }) => option)),
      cards: set.option,
      plugins: set.vocabulary.plugins,
      mulligan,
      deckRules,
      ...named,
    }),
    fingerprint: hashText(
      JSON.stringify([set.fingerprint, chosen.map(({ fingerprint }) => fingerprint), mulligan]),
    ),
    encoding: ENCODING,
    fullEncoding,
    bots,
    defaultOpponent: 'greedy',
    defaultSeat: 'random',
    // The value function sees most of what a move does at once, and each later turn only adds variance.
    trainingDefaults: { lambda: 0.4, entropy: 0.05 },
    pretrained: { folder: 'kards', levels: { easy: { temperature: 4 }, normal: {}, hard: { search: true } } },
    searchHeuristics,
    table: set.table,
    features: featuresOf(set.table),
    decks: chosen.map(({ source }) => source),
    mulligan,
    ...named,
    withDecks: (indexes) => rulesetOf(indexes.map((index) => chosen[index])),
  });
  return rulesetOf(decks);
}
