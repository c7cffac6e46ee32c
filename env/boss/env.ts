import { Env, SINGLE_OPTION_NAMES, type SingleEnvOptions } from '../core/env.js';
import { startGame } from '../core/game-spec.js';
import { BOSS_SPEC } from './game.js';
import type { BossOptions, BossResetOptions } from './options.js';
import type { BossView } from './view.js';

export class BossFightEnv extends Env<BossView, BossResetOptions> {
  constructor(options: BossOptions & SingleEnvOptions<BossView> = {}) {
    super(startGame(BOSS_SPEC, options, SINGLE_OPTION_NAMES), options);
  }
}
