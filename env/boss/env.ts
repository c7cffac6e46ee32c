import { Env } from '../core/env.js';
import { ENV_OPTION_NAMES, type EnvOptions } from '../core/env-options.js';
import { startGame } from '../core/game-spec.js';
import { BOSS_SPEC } from './game.js';
import type { BossOptions, BossResetOptions } from './options.js';
import type { BossView } from './view.js';

export class BossFightEnv extends Env<BossView, BossResetOptions> {
  constructor(options: BossOptions & EnvOptions<BossView> = {}) {
    super(startGame(BOSS_SPEC, options, ENV_OPTION_NAMES), options);
  }
}
