import type { CardCounts } from '../../env/boss/cards.js';
import { actionFor } from '../../env/boss/actions.js';
import type { BossMove, BossView } from '../../env/boss/view.js';
import type { Agent } from '../../env/core/agent.js';
import { UsageError } from '../../env/core/checks.js';
import { noMove, requireSeat, type Seat } from '../../env/core/seat.js';
import { sample } from '../networks/softmax.js';

/** For each information set's key, a chance for each of its legal actions, in ascending order. */
export type PolicyTable = ReadonlyMap<string, readonly number[]>;

const cardsKey = (cards: CardCounts | null): string =>
  cards === null ? '' : `:${cards.good},${cards.evil},${cards.neutral}`;

/** A side's own follows need no cards: those follow from its hand. */
const moveKey = (move: BossMove): string =>
  `${actionFor(move)}${move.action === 'challenge' ? cardsKey(move.shown) + cardsKey(move.pile) : ''}`;

/** Names an information set with perfect recall: the side's deal, and every move as it saw it. */
export const keyOf = ({ player, dealt, handSizes, moves }: BossView): string =>
  [`${player}${cardsKey(dealt)}`, handSizes[1 - player], ...moves.map(moveKey)].join(' ');

/** Plays the boss fight by looking up each information set. */
export class TableAgent implements Agent<BossView> {
  constructor(private readonly table: PolicyTable) {}

  act(seat: Seat<BossView>): number {
    const policy = this.policy(seat);
    const actions = seat.legalActions().filter((action) => policy[action] > 0);
    const chances = Float64Array.from(actions, (action) => policy[action]);
    return actions[sample(chances, actions.length, seat.random())];
  }

  policy(seat: Seat<BossView>): Float64Array {
    const actions = requireSeat(seat).legalActions();
    if (actions.length === 0) throw noMove();
    const chances = this.table.get(keyOf(seat.view()));
    if (chances?.length !== actions.length) {
      throw new UsageError(
        'The solution does not cover this position. Deal hands of the size that was solved.',
      );
    }
    const policy = new Float64Array(seat.actionCount);
    actions.forEach((action, index) => (policy[action] = chances[index]));
    return policy;
  }
}
