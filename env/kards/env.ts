import { Env } from '../core/env.js';
import { ENV_OPTION_NAMES, type EnvOptions } from '../core/env-options.js';
import { type GameSpec, startGame } from '../core/game-spec.js';
import { EXPANSION } from './cards/expansion/expansion.js';
import { idsInPlay } from './decks/cards-in-play.js';
import { KardsGame } from './game.js';
import { hasExpansion, ownCards } from './language/checks/card-set.js';
import { KARDS_ID, KARDS_OPTION_NAMES, type KardsOptions, resolveRuleset } from './options.js';
import type { KardsView } from './encoding/view.js';

/** Unless decks are given, they are ones that hold the cards that were added. */
function createKardsGame(options: KardsOptions): KardsGame {
  const game = new KardsGame(resolveRuleset(options));
  const resolved: KardsOptions = game.ruleset.options;
  if (options.decks !== undefined) return game;
  const withDecks = (decks: KardsOptions['decks']): KardsGame =>
    new KardsGame(resolveRuleset({ ...resolved, decks }));
  const cards = ownCards(resolved);
  if (cards.length === 0) return hasExpansion(resolved) ? withDecks(EXPANSION) : game;
  const inPlay = idsInPlay(game);
  return cards.every(({ id }) => inPlay.has(id)) ? game : withDecks('own-cards');
}

export const KARDS_SPEC = {
  id: KARDS_ID,
  optionNames: KARDS_OPTION_NAMES,
  create: createKardsGame,
} as const satisfies GameSpec<KardsOptions, KardsGame>;

export class KardsEnv extends Env<KardsView> {
  declare readonly game: KardsGame;

  constructor(options: KardsOptions & EnvOptions<KardsView> = {}) {
    super(startGame(KARDS_SPEC, options, ENV_OPTION_NAMES), options);
  }
}
