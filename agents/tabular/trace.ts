import { type QTables, TABLE_COUNT } from './q-tables.js';

const LAMBDA = 0.7;

/** One player's decisions in one game that wait to be learned from, by Watkins's Q(λ). */
export class Trace {
  length = 0;
  private readonly rows: number[] = [];
  private readonly columns: number[] = [];
  private readonly bestColumns: number[] = [];

  constructor(private readonly tables: QTables) {}

  /** Adds a decision in the state that the tables looked up last. */
  add(action: number, best: number): void {
    for (let table = 0; table < TABLE_COUNT; table++)
      this.rows[this.length * TABLE_COUNT + table] = this.tables.rows[table];
    this.bestColumns[this.length] = this.tables.columns[best];
    this.columns[this.length++] = this.tables.columns[action];
  }

  /** Removes the last decision, and gives its state's value. That is the outcome for a game that goes on. */
  pop(): number {
    return this.bestValue(--this.length);
  }

  /** Passes the outcome back through the decisions, and forgets them. */
  learn(outcome: number, learningRate: number): void {
    const { tables, rows, columns, bestColumns } = this;
    let target = outcome;
    for (let step = this.length - 1; step >= 0; step--) {
      tables.update(rows, step * TABLE_COUNT, columns[step], target, learningRate);
      const bestValue = this.bestValue(step);
      // What followed an exploring move says nothing about the moves before it.
      target = columns[step] === bestColumns[step] ? bestValue + LAMBDA * (target - bestValue) : bestValue;
    }
    this.length = 0;
  }

  private bestValue(step: number): number {
    return this.tables.value(this.rows, step * TABLE_COUNT, this.bestColumns[step]);
  }
}
