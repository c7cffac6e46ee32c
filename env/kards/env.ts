import { Env, SINGLE_OPTION_NAMES, type SingleEnvOptions } from '../core/env.js';
import { type GameSpec, startGame } from '../core/game-spec.js';
import { KardsGame, type KardsResetOptions } from './game.js';
import { KARDS_ID, KARDS_OPTION_NAMES, type KardsOptions, resolveRuleset } from './options.js';
import type { KardsView } from './encoding/view.js';

export const KARDS_SPEC = {
  id: KARDS_ID,
  optionNames: KARDS_OPTION_NAMES,
  create: (options: KardsOptions): KardsGame => new KardsGame(resolveRuleset(options)),
} as const satisfies GameSpec<KardsOptions, KardsGame>;

export class KardsEnv extends Env<KardsView, KardsResetOptions> {
  declare readonly game: KardsGame;

  constructor(options: KardsOptions & SingleEnvOptions<KardsView> = {}) {
    super(startGame(KARDS_SPEC, options, SINGLE_OPTION_NAMES), options);
  }
}
