import { requireSeat, type Seat } from './seat.js';

/** A player. It is handed a seat, never the game, and keeps what it learns of a game in `seat.memory`. */
export interface Agent<View = unknown> {
  act(seat: Seat<View>): number;
  /** A probability for each action, 0 where illegal. */
  policy?(seat: Seat<View>): ArrayLike<number>;
  /** The policy, and the reward that the seat can expect. */
  assess?(seat: Seat<View>): { readonly policy: ArrayLike<number>; readonly value: number };
  /** What `act` would give for each seat, for agents that are faster in bulk. */
  actBatch?(seats: readonly Seat<View>[]): ArrayLike<number>;
  /** What `policy` would give for each seat. `collect` asks for it before `actBatch`. */
  policyBatch?(seats: readonly Seat<View>[]): readonly ArrayLike<number>[];
  /** The most seats that a vector env hands to `actBatch`. Raise it if each call has a high fixed cost. */
  readonly batchSize?: number;
}

export const randomAgent: Agent = {
  act: (seat) => requireSeat(seat).randomAction(),
  policy(seat) {
    const actions = requireSeat(seat).legalActions();
    const policy = new Float64Array(seat.actionCount);
    for (const action of actions) policy[action] = 1 / actions.length;
    return policy;
  },
};

export const isAgent = (value: unknown): value is Agent => typeof (value as Agent | null)?.act === 'function';
