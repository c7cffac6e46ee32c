import { Env } from '../core/env.js';
import { ENV_OPTION_NAMES, type EnvOptions } from '../core/env-options.js';
import { type GameSpec, startGame } from '../core/game-spec.js';
import { idsInPlay } from './decks/cards-in-play.js';
import { KardsGame } from './game.js';
import { KARDS_ID, KARDS_OPTION_NAMES, type KardsOptions, resolveRuleset } from './options.js';
import type { KardsView } from './encoding/view.js';

/** Unless decks are given, they are ones that hold the user's cards. */
function createKardsGame(options: KardsOptions): KardsGame {
  const game = new KardsGame(resolveRuleset(options));
  const resolved: KardsOptions = game.ruleset.options;
  if (options.decks !== undefined || !resolved.cards?.length) return game;
  const inPlay = idsInPlay(game);
  if (resolved.cards.every(({ id }) => inPlay.has(id))) return game;
  return new KardsGame(resolveRuleset({ ...resolved, decks: 'own-cards' }));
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
