import { randomAgent } from '../core/agent.js';
import { requireKnownKeys, requireOneOf } from '../core/checks.js';
import { LastResults } from '../core/json-data.js';
import type { PositionOption, StateFormat } from '../core/position.js';
import { hashText } from '../core/random.js';
import { createBeginner } from './bots/beginner.js';
import { createGreedy } from './bots/greedy.js';
import { searchHeuristics } from './bots/search-heuristics.js';
import { EXPANSION } from './cards/expansion/expansion.js';
import { type CardSet, type CardSetOptions, checkCardSet } from './language/checks/card-set.js';
import { within } from './language/checks/field-error.js';
import { label, list, parse } from './language/checks/shapes.js';
import { idsInPlay } from './decks/cards-in-play.js';
import { type DeckOption, type ResolvedDeck, resolveDecks } from './decks/deck-options.js';
import { fullEncoding } from './encoding/full-layout.js';
import { KARDS_ENCODING } from './encoding/lookahead-layout.js';
import type { KardsGame, KardsResetOptions, KardsRuleset } from './game.js';
import { readKardsPosition } from './positions/read.js';
import { setUpPosition } from './positions/set-up.js';
import type { Setup } from './rules/setup.js';
import { featuresOf } from './encoding/features.js';

export interface KardsOptions extends CardSetOptions, PositionOption {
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
  'position',
] as const;

export const DEFAULT_DECKS = ['germany', 'usa'] as const;

const resetSetups = new LastResults<Setup>();

/** A state names cards by their numbers, and holds all else that its decks decided. */
export const stateFormatFor = ({ option, fingerprint }: CardSet): StateFormat => ({
  options: { cards: option },
  fingerprint,
});

function checkPlayerNames(given: unknown): readonly [string, string] {
  return Object.freeze(
    within(
      () => 'playerNames',
      [],
      () => parse<[string, string]>(list(label(), 2, 2), given),
    ),
  );
}

/** Unless decks are given, they are ones that hold the cards that were added. */
export function resolveRuleset(given: Omit<KardsOptions, 'position'>): KardsRuleset {
  requireKnownKeys('option', given, KARDS_OPTION_NAMES);
  const mulligan = requireOneOf('mulligan', given.mulligan ?? true, [true, false]);
  const deckRules = requireOneOf('deckRules', given.deckRules ?? true, [true, false]);
  const named = given.playerNames === undefined ? {} : { playerNames: checkPlayerNames(given.playerNames) };
  const set = checkCardSet(given);
  const readDecks = (decks: unknown): ResolvedDeck[] => resolveDecks(decks, set, deckRules);
  const setupFor = ({ decks }: KardsResetOptions): Setup =>
    resetSetups.get(readDecks, decks, () => ({
      decks: readDecks(decks).map(({ source }) => source),
      mulligan,
    }));
  const bots = { random: randomAgent, greedy: createGreedy() };
  const rulesetOf = (chosen: readonly ResolvedDeck[]): KardsRuleset => ({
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
    encoding: KARDS_ENCODING,
    fullEncoding,
    bots,
    defaultOpponent: 'greedy',
    defaultSeat: 'random',
    // The value function sees most of what a move does at once, and each later turn only adds variance.
    trainingDefaults: { lambda: 0.4, entropy: 0.05 },
    pretrained: {
      // One small network that learns both kinds of card plays each less well.
      folder: set.table.needsExtension ? 'kards-expansion' : 'kards',
      v1Folder: 'kards-v1',
      levels: { easy: { bot: createBeginner() }, normal: {}, hard: { search: true } },
    },
    searchHeuristics,
    table: set.table,
    features: featuresOf(set.table),
    decks: chosen.map(({ source }) => source),
    mulligan,
    ...named,
    withDecks: (indexes) => rulesetOf(indexes.map((index) => chosen[index])),
    setupFor,
    stateFormat: () => stateFormatFor(set),
    readPosition(written, label) {
      const position = within(
        () => label,
        [],
        () => readKardsPosition(written, set),
      );
      return (game, options?: KardsResetOptions) => {
        const { state, ruleset } = game as KardsGame;
        setUpPosition(state, position, (options?.decks === undefined ? ruleset : setupFor(options)).decks);
      };
    },
  });
  if (given.decks !== undefined) return rulesetOf(readDecks(given.decks ?? DEFAULT_DECKS));
  if (set.cards.length === 0) return rulesetOf(readDecks(set.hasExpansion ? EXPANSION : DEFAULT_DECKS));
  const ruleset = rulesetOf(readDecks(DEFAULT_DECKS));
  const inPlay = idsInPlay({ ruleset });
  return set.cards.every(({ id }) => inPlay.has(id)) ? ruleset : rulesetOf(readDecks('own-cards'));
}
