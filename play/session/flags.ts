import type { Level } from '../../agents/levels.js';
import type { Seed } from '../../env/core/random.js';
import type { Language } from '../../env/core/text/language.js';
import type { GameFlags } from '../../scripts/cli/game-flags.js';

/** The flags of `play`, as commander hands them over. */
export interface PlayFlags extends GameFlags {
  hintModel?: string;
  hintUrl?: string;
  agent?: string;
  level?: Level;
  lang?: Language;
  seed?: Seed;
  seat?: '0' | '1';
  campaign?: boolean;
  record?: string;
  /** True for the latest unfinished game. */
  resume?: string | true;
}
