import type { Game } from '../../env/core/game.js';
import { enemyOf, type Player, PLAYERS } from '../../env/core/header.js';
import type { Encounter } from '../../env/core/opponent.js';
import { createStream, nextBelow, nextFraction, Purpose } from '../../env/core/random.js';
import { Contestant, placesAt } from '../arena/contestant.js';
import { fractionSpent } from '../learning/budget.js';
import { Pacer } from '../pacer.js';
import type { Trained, Training } from './training.js';
import { TABLE_COUNT, ValueTables } from './value-tables.js';

/** Fights in play at once for each seat, so that a network opponent decides in batches. */
const FIGHTS_FOR_A_SEAT = 128;
/** How many decisions back a result is passed at once. Earlier ones learn it through later values. */
const TRACE_LENGTH = 32;
const LAMBDA = 0.7;
/** These fall to their last values as the budget is spent. */
const LEARNING_RATE = { first: 0.2, last: 0.01 };
const EXPLORATION = { first: 0.2, last: 0.03 };

/** One fight, and the learner's decisions in it that wait to be learned from. */
class Fight {
  length = 0;
  readonly rows: Int32Array = new Int32Array(TRACE_LENGTH * TABLE_COUNT);
  readonly actions: Int32Array = new Int32Array(TRACE_LENGTH);
  readonly bestActions: Int32Array = new Int32Array(TRACE_LENGTH);

  constructor(readonly game: Game) {}
}

/** Watkins's Q(λ) from both seats. */
class QLearner {
  steps = 0;
  readonly tables: ValueTables;
  private learningRate = 0;
  private exploration = 0;
  private nextSeed: number;
  private readonly stream: Int32Array;
  private readonly opponent: Contestant;
  private readonly games: Game[][];
  private readonly opponentsPlaces: Encounter[][];
  private readonly fights: Fight[][];

  constructor({ game, opponent, name, seed }: Training) {
    this.tables = new ValueTables(game.ruleset.encoding);
    this.opponent = new Contestant(name, opponent);
    this.stream = createStream(seed, Purpose.Sampling);
    this.nextSeed = seed;
    this.games = PLAYERS.map(() => Array.from({ length: FIGHTS_FOR_A_SEAT }, () => game.clone()));
    this.opponentsPlaces = PLAYERS.map((seat) => placesAt(this.games[seat], enemyOf(seat)));
    this.fights = this.games.map((games) => games.map((one) => new Fight(one)));
    for (const one of this.games.flat()) one.reset(this.nextSeed++);
  }

  /** Moves every fight on by one decision of the learner's, or to a new deal. */
  advance(fraction: number): void {
    this.learningRate = LEARNING_RATE.first * (LEARNING_RATE.last / LEARNING_RATE.first) ** fraction;
    this.exploration = EXPLORATION.first * (EXPLORATION.last / EXPLORATION.first) ** fraction;
    for (const seat of PLAYERS) {
      this.opponent.takeTurns(this.opponentsPlaces[seat]);
      for (const fight of this.fights[seat]) {
        if (fight.game.over) this.finish(fight, seat);
        else this.decide(fight);
      }
    }
  }

  private decide(fight: Fight): void {
    const { tables, stream } = this;
    const { game } = fight;
    const best = tables.act(game.seat());
    if (fight.length === TRACE_LENGTH) this.learn(fight, tables.worth(tables.rows, 0, best));
    const explores = nextFraction(stream, 0) < this.exploration;
    const action = explores ? game.legal.nth(nextBelow(stream, 0, game.legal.size)) : best;
    for (let table = 0; table < TABLE_COUNT; table++) {
      fight.rows[fight.length * TABLE_COUNT + table] = tables.rows[table];
    }
    fight.bestActions[fight.length] = best;
    fight.actions[fight.length++] = action;
    game.applyLegal(action);
    this.steps++;
  }

  private finish(fight: Fight, seat: Player): void {
    this.learn(fight, fight.game.reward(seat));
    fight.game.reset(this.nextSeed++);
  }

  private learn(fight: Fight, outcome: number): void {
    const { tables } = this;
    const { rows, actions, bestActions } = fight;
    let target = outcome;
    for (let step = fight.length - 1; step >= 0; step--) {
      tables.nudge(rows, step * TABLE_COUNT, actions[step], target, this.learningRate);
      const bestWorth = tables.worth(rows, step * TABLE_COUNT, bestActions[step]);
      // What followed an exploring move says nothing about the moves before it.
      target = actions[step] === bestActions[step] ? bestWorth + LAMBDA * (target - bestWorth) : bestWorth;
    }
    fight.length = 0;
  }
}

/** Trains a table of action values against the opponent. */
export async function trainTabular(training: Training): Promise<Trained> {
  const { budget, signal, onProgress } = training;
  const began = performance.now();
  const learner = new QLearner(training);
  let spent = { steps: 0, seconds: 0 };
  const pacer = new Pacer();
  while (fractionSpent(budget, spent) < 1 && !signal?.aborted) {
    learner.advance(fractionSpent(budget, spent));
    spent = { steps: learner.steps, seconds: (performance.now() - began) / 1000 };
    await onProgress(spent, learner.tables);
    if (pacer.isDue) await pacer.pause();
  }
  return { ...spent, response: learner.tables };
}
