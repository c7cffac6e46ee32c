import { quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { type Player, PLAYERS } from '../../env/core/header.js';
import { playOpponent } from '../../env/core/opponent.js';
import { Decisions } from '../networks/decisions.js';
import type { Evaluator } from '../networks/network.js';
import { sample, softmax } from '../networks/softmax.js';
import type { Rollout } from './rollout.js';
import { NO_ROW, type Table } from './table.js';

/** From one of a player's decisions to their next, or to the end. The games are lent, to be read at once. */
export interface Transition<View = unknown> {
  readonly player: Player;
  readonly action: number;
  readonly before: Game<View>;
  readonly after: Game<View>;
  /** The game's own reward: +1, -1 or 0 at the end, and 0 before it. */
  readonly reward: number;
}

export type RewardShaper<View = unknown> = (transition: Transition<View>) => number;

export interface CollectorOptions {
  readonly maxSteps?: number;
  readonly reward?: RewardShaper;
}

const MAX_GAMES_WITHOUT_CHOICE = 1000;

/** Plays the policy at a set of tables, and records its decisions. A forced move is no decision. */
export class Collector {
  private readonly probabilities: Float64Array;
  private readonly lookahead: Decisions;
  /** For shaping rewards: at each table, the game as each player last decided on it. */
  private readonly before: ReadonlyMap<Table, readonly Game[]>;
  private gamesWithoutChoice = 0;

  constructor(
    private readonly tables: readonly Table[],
    private readonly evaluator: Evaluator,
    private readonly rollout: Rollout,
    private readonly options: CollectorOptions,
  ) {
    const [{ game }] = tables;
    this.probabilities = new Float64Array(game.actionCount);
    this.lookahead = new Decisions(game.ruleset.encoding);
    const shaped = options.reward === undefined ? [] : tables;
    this.before = new Map(shaped.map((table) => [table, PLAYERS.map(() => game.clone())]));
  }

  /** Refills the rollout with `rounds` decisions from each table. */
  collect(rounds: number): void {
    this.rollout.decisions.clear();
    this.advance();
    for (let round = 0; round < rounds; round++) {
      this.decide();
      this.advance();
    }
    this.bootstrap(this.tables);
  }

  /** Samples and plays one action at every table. */
  private decide(): void {
    const { tables, rollout, probabilities } = this;
    const { decisions } = rollout;
    const firstRow = decisions.count;
    for (const { game } of tables) decisions.add(game.seat());
    const { logits, values } = this.evaluator.evaluate(decisions, decisions.rowsFrom(firstRow));
    const { actions, actionStarts } = decisions;

    for (let index = 0; index < tables.length; index++) {
      const table = tables[index];
      const { game } = table;
      const row = firstRow + index;
      const firstLogit = actionStarts[row] - actionStarts[firstRow];
      const logTotal = softmax(logits, firstLogit, game.legal.size, probabilities);
      const choice = sample(probabilities, game.legal.size, game.seat().random());
      rollout.choices[row] = choice;
      rollout.logProbabilities[row] = logits[firstLogit + choice] - logTotal;
      rollout.values[row] = values[index];

      this.close(table, game.player, row, values[index]);
      table.openRows[game.player] = row;
      this.before.get(table)?.[game.player].copyFrom(game);
      table.steps++;
      game.applyLegal(actions[actionStarts[row] + choice]);
    }
    this.gamesWithoutChoice = 0;
  }

  /** Brings every table to a decision of the learner's. Opponents move together, for those that batch. */
  private advance(): void {
    let waiting = this.tables;
    while ((waiting = waiting.filter((table) => !this.reachesDecision(table))).length > 0) {
      for (const opponent of new Set(waiting.map((table) => table.opponent))) {
        if (opponent === null) continue;
        playOpponent(
          opponent,
          waiting.filter((table) => table.opponent === opponent),
        );
      }
    }
  }

  /** Plays forced moves and starts new games, until the learner or else the opponent has to choose. */
  private reachesDecision(table: Table): boolean {
    const { game } = table;
    const { maxSteps = Infinity } = this.options;
    for (;;) {
      if (game.over) {
        for (const player of PLAYERS) this.close(table, player, NO_ROW, 0);
        this.startNext(table);
      } else if (table.awaitsOpponent) {
        return false;
      } else if (game.legal.size === 1) {
        game.applyLegal(game.legal.nth(0));
      } else if (table.steps >= maxSteps) {
        this.bootstrap([table]);
        this.startNext(table);
      } else {
        return true;
      }
    }
  }

  private startNext(table: Table): void {
    if (++this.gamesWithoutChoice > MAX_GAMES_WITHOUT_CHOICE + this.tables.length * 100) {
      throw new UsageError('These games end before the learner has a choice to make, so it cannot learn.');
    }
    table.startNext();
  }

  /** Stops the traces of unfinished games at the mover's value, which is the other player's loss. */
  private bootstrap(tables: readonly Table[]): void {
    const { lookahead } = this;
    lookahead.clear();
    for (const { game } of tables) lookahead.add(game.seat());
    const { values } = this.evaluator.evaluate(lookahead, lookahead.rowsFrom(0));
    tables.forEach((table, index) => {
      for (const player of PLAYERS) {
        this.close(table, player, NO_ROW, player === table.game.player ? values[index] : -values[index]);
      }
    });
  }

  /** Records what came of the player's open decision, if there is one. */
  private close(table: Table, player: Player, nextRow: number, nextValue: number): void {
    const { rollout } = this;
    const row = table.openRows[player];
    if (row === NO_ROW) return;
    table.openRows[player] = NO_ROW;
    rollout.rewards[row] = this.rewardOf(table, player, row);
    rollout.nextRows[row] = nextRow;
    rollout.nextValues[row] = nextValue;
  }

  private rewardOf(table: Table, player: Player, row: number): number {
    const reward = table.game.reward(player);
    const before = this.before.get(table)?.[player];
    if (before === undefined) return reward;
    const action = before.legal.nth(this.rollout.choices[row]);
    const shaped = this.options.reward?.({ player, action, before, after: table.game, reward });
    if (typeof shaped === 'number' && Number.isFinite(shaped)) return shaped;
    throw new UsageError(`reward must return a finite number, not ${quote(shaped)}.`);
  }
}
