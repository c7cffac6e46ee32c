import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import type { Pausing } from './assessor.js';
import type { SearchPolicy } from './policy.js';

/** Plays a game on for some turns, and values the result. */
export class Playout {
  private player: Player = 0;
  private turnsLeft = 0;

  /**
   * Every playout ends after the same number of `turns`, this one included, so that their values can be compared.
   * The mean of the enemy's estimates on the way counts for `enemyShare` of the value, and the last one for the rest.
   */
  constructor(
    readonly world: Game,
    readonly policy: SearchPolicy,
    private readonly turns: number,
    private readonly enemyShare: number = 0,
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
    const { world, policy, enemyShare } = this;
    let [enemyTotal, enemyMoves] = [0, 0];
    while (!world.over) {
      if (!policy.prepare(!this.hasEnded)) yield;
      if (this.hasEnded) {
        const last = this.estimate();
        return enemyMoves === 0 ? last : last + enemyShare * (enemyTotal / enemyMoves - last);
      }
      if (enemyShare > 0 && world.player !== this.player) {
        enemyTotal += this.estimate();
        enemyMoves++;
      }
      this.play(policy.act());
    }
    return world.reward(this.player);
  }

  private estimate(): number {
    return this.world.player === this.player ? this.policy.estimate!() : -this.policy.estimate!();
  }

  private step(action: number): void {
    const { world } = this;
    const { player } = world;
    world.applyLegal(action);
    if (world.player !== player) this.turnsLeft--;
  }
}
