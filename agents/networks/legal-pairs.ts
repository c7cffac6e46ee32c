import type { Decisions } from './decisions.js';
import { IntegerList } from './lists.js';

/** The legal actions of some decisions, end to end. */
export class LegalPairs {
  /** For each, the place of its decision among those rows. */
  readonly owners: IntegerList = new IntegerList();
  readonly actions: IntegerList = new IntegerList();

  list(decisions: Decisions, rows: Int32Array): this {
    const { actions: legal, actionStarts } = decisions;
    const count = decisions.actionsIn(rows);
    const [owners, actions] = [this.owners.resize(count), this.actions.resize(count)];
    for (let index = 0, pair = 0; index < rows.length; index++) {
      for (let at = actionStarts[rows[index]], end = actionStarts[rows[index] + 1]; at < end; at++, pair++) {
        owners[pair] = index;
        actions[pair] = legal[at];
      }
    }
    return this;
  }
}
