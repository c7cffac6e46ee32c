import type { EnvSettings } from './env-options.js';
import type { Game } from './game.js';
import type { Player } from './header.js';
import {
  createStream,
  freshSeed,
  highWord,
  lowWord,
  nextBits,
  nextHighWord,
  Purpose,
  seedStream,
} from './random.js';

/** One environment's run of games, with the stream that seeds each next one. */
export class SubEnv<View, ResetOptions extends object> {
  /** The seat that the opponent does not play. */
  learner: Player = 0;
  steps = 0;
  readonly stream: Int32Array = createStream(freshSeed(), Purpose.Episodes);

  constructor(
    readonly game: Game<View, ResetOptions>,
    private readonly settings: EnvSettings<View>,
  ) {}

  get awaitsOpponent(): boolean {
    return !this.game.over && this.game.player !== this.learner;
  }

  startSeeded(seed: number, options?: ResetOptions): void {
    seedStream(this.stream, 0, lowWord(seed), highWord(seed), Purpose.Episodes);
    this.start(lowWord(seed), highWord(seed), options);
  }

  startNext(options?: ResetOptions): void {
    this.start(nextBits(this.stream, 0), nextHighWord(this.stream, 0), options);
  }

  private start(seedLow: number, seedHigh: number, options?: ResetOptions): void {
    const { opponent, seat } = this.settings;
    this.steps = 0;
    this.learner =
      opponent === null ? 0 : seat === 'random' ? ((nextBits(this.stream, 0) & 1) as Player) : seat;
    this.game.start(seedLow, seedHigh, this.learner === 1, options);
  }
}
