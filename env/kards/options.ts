import { randomAgent } from '../core/agent.js';
import { requireKnownKeys, requireOneOf } from '../core/checks.js';
import { hashText } from '../core/random.js';
import { createGreedy } from './bots/greedy.js';
import { FixedDeck } from './cards/deck-source.js';
import { type CardDefinition, type Nation, NATIONS } from './cards/definition.js';
import { CardTable } from './cards/table.js';
import { ENCODING } from './encoding/layout.js';
import type { KardsRuleset } from './game.js';
import { STARTER_CARDS, STARTER_DECKS } from './starters/starters.js';
import type { Plugin } from './vocabulary/plugin.js';
import { Vocabulary } from './vocabulary/vocabulary.js';

export interface KardsOptions {
  /** Two decks go to the two seats. From more, each seat draws one for each game. */
  decks?: 'starters' | readonly (Nation | readonly string[])[];
  /** Added to the starter cards. One with a starter card's id replaces it. */
  cards?: readonly CardDefinition[];
  plugins?: readonly Plugin[];
  mulligan?: boolean;
  deckRules?: boolean;
  playerNames?: readonly [string, string];
}

export const KARDS_OPTION_NAMES = [
  'decks',
  'cards',
  'plugins',
  'mulligan',
  'deckRules',
  'playerNames',
] as const;

export function resolveRuleset(given: KardsOptions): KardsRuleset {
  requireKnownKeys('option', given, KARDS_OPTION_NAMES);
  const { decks = ['germany', 'usa'], cards = [], plugins = [], playerNames } = given;
  const mulligan = requireOneOf('mulligan', given.mulligan ?? true, [true, false]);
  const deckRules = requireOneOf('deckRules', given.deckRules ?? true, [true, false]);
  const options = { decks, cards, plugins, mulligan, deckRules, playerNames };
  const table = new CardTable(new Vocabulary(plugins), [...STARTER_CARDS, ...cards]);
  return {
    name: 'kards',
    id: 'Kards-v0',
    options,
    fingerprint: hashText(JSON.stringify(options)),
    encoding: ENCODING,
    bots: { random: randomAgent, greedy: createGreedy() },
    defaultOpponent: 'greedy',
    defaultSeat: 'random',
    table,
    mulligan,
    playerNames,
    decks: (decks === 'starters' ? NATIONS : decks).map((deck) => {
      const ids =
        typeof deck === 'string'
          ? Object.entries(STARTER_DECKS[deck]).flatMap(([id, copies]) => Array<string>(copies).fill(id))
          : deck;
      const list = ids.map((id) => table.card(id));
      return new FixedDeck(typeof deck === 'string' ? deck : 'custom', list[0].definition.nation, list);
    }),
  };
}
