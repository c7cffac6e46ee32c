import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import type { Pausing } from './assessor.js';
import type { SearchPolicy } from './policy.js';

/** Plays a game on for some turns, and values the result. */
export class Playout {
  private player: Player = 0;
  private turnsLeft = 0;

  /** Every playout ends after the same number of `turns`, this one included, so that their values can be compared. */
  constructor(
    readonly world: Game,
    readonly policy: SearchPolicy,
    private readonly turns: number,
  ) {}

  /** Starts from where `world` stands. Values are for its mover. */
  start(): void {
    this.player = this.world.player;
    this.turnsLeft = this.policy.estimate === undefined ? Infinity : this.turns;
  }

  get hasEnded(): boolean {
    return this.world.over || this.turnsLeft === 0;
  }

  /** Plays an action, and any forced ones after it. */
  play(action: number): void {
    const { world } = this;
    this.step(action);
    while (world.legal.size === 1 && !this.hasEnded) this.step(world.legal.nth(0));
  }

  *finish(): Pausing<number> {
    const { world, policy } = this;
    while (!world.over) {
      if (!policy.prepare(!this.hasEnded)) yield;
      if (this.hasEnded) return world.player === this.player ? policy.estimate!() : -policy.estimate!();
      this.play(policy.act());
    }
    return world.reward(this.player);
  }

  private step(action: number): void {
    const { world } = this;
    const { player } = world;
    world.applyLegal(action);
    if (world.player !== player) this.turnsLeft--;
  }
}
