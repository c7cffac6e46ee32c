import { enemyOf, type Player } from '../../env/core/header.js';
import type { BySequence, Sequences, GameTree } from './tree.js';

/** Writes the chance that a side's own choices play out each of its sequences. */
export function writeReach(
  { parents, starts }: Sequences,
  strategy: BySequence,
  reach: BySequence,
): BySequence {
  reach[0] = 1;
  for (let set = 0; set < parents.length; set++) {
    const before = reach[parents[set]];
    for (let at = starts[set]; at < starts[set + 1]; at++) reach[at] = before * strategy[at];
  }
  return reach;
}

/** Writes what `player` gains where the fight ends with each sequence, weighted by the deal and the other's reach. */
export function writeCounterfactualValues(
  tree: GameTree,
  player: Player,
  otherReach: BySequence,
  gains: BySequence,
): BySequence {
  const { payoffs, sides } = tree;
  const own = sides[player].endings;
  const other = sides[enemyOf(player)].endings;
  const sign = player === 0 ? 1 : -1;
  gains.fill(0);
  for (let end = 0; end < payoffs.length; end++)
    gains[own[end]] += sign * payoffs[end] * otherReach[other[end]];
  return gains;
}

export const zeros = ({ sequenceCount }: Sequences): BySequence => new Float64Array(sequenceCount);

function gainsAgainst(tree: GameTree, player: Player, strategy: BySequence): BySequence {
  const other = tree.sides[enemyOf(player)];
  return writeCounterfactualValues(
    tree,
    player,
    writeReach(other, strategy, zeros(other)),
    zeros(tree.sides[player]),
  );
}

/** Seat 0's expected reward when both seats play these strategies. */
export function expectedValue(tree: GameTree, [first, second]: readonly BySequence[]): number {
  const reach = writeReach(tree.sides[0], first, zeros(tree.sides[0]));
  return gainsAgainst(tree, 0, second).reduce((sum, gain, at) => sum + gain * reach[at], 0);
}

export interface BestResponse {
  readonly strategy: BySequence;
  /** The responder's expected reward. */
  readonly value: number;
}

function bestResponse(tree: GameTree, player: Player, against: BySequence): BestResponse {
  const { parents, starts } = tree.sides[player];
  const gains = gainsAgainst(tree, player, against);
  const strategy = zeros(tree.sides[player]);
  for (let set = parents.length - 1; set >= 0; set--) {
    let best = starts[set];
    for (let at = best + 1; at < starts[set + 1]; at++) if (gains[at] > gains[best]) best = at;
    strategy[best] = 1;
    gains[parents[set]] += gains[best];
  }
  return { strategy, value: gains[0] };
}

/** By the responder's seat, the best response to the other seat's strategy. */
export const bestResponses = (tree: GameTree, [first, second]: readonly BySequence[]): BestResponse[] => [
  bestResponse(tree, 0, second),
  bestResponse(tree, 1, first),
];

/** The seats' advantages cancel in the mean, so it is 0 at an equilibrium and above 0 anywhere else. */
export const exploitabilityOf = ([first, second]: readonly BestResponse[]): number =>
  Math.max(0, (first.value + second.value) / 2);
