import { enemyOf, type Player, PLAYERS } from '../../env/core/header.js';
import { type BySequence, type Sequences, type GameTree } from './tree.js';
import { writeCounterfactualValues, writeReach, zeros } from './values.js';

/** Writes the strategy that is proportional to `weights` at each information set, or uniform where all are 0. */
function normalize({ starts }: Sequences, weights: BySequence, strategy: BySequence): BySequence {
  for (let set = 0; set + 1 < starts.length; set++) {
    const first = starts[set];
    const end = starts[set + 1];
    let sum = 0;
    for (let at = first; at < end; at++) sum += weights[at];
    for (let at = first; at < end; at++) strategy[at] = sum > 0 ? weights[at] / sum : 1 / (end - first);
  }
  return strategy;
}

/** CFR+ (Tammelin, 2014): regrets floored at 0, seats updated in turn, later iterations weighted more. */
export class CfrPlus {
  iterations = 0;
  private readonly regrets: BySequence[];
  private readonly strategies: BySequence[];
  private readonly reaches: BySequence[];
  private readonly reachSums: BySequence[];
  private readonly gains: BySequence[];

  constructor(private readonly tree: GameTree) {
    const { sides } = tree;
    this.regrets = sides.map(zeros);
    this.reachSums = sides.map(zeros);
    this.gains = sides.map(zeros);
    this.strategies = sides.map((side) => normalize(side, zeros(side), zeros(side)));
    this.reaches = sides.map((side, player) => writeReach(side, this.strategies[player], zeros(side)));
  }

  iterate(): void {
    this.iterations++;
    for (const player of PLAYERS) {
      const side = this.tree.sides[player];
      this.addRegrets(player);
      const strategy = normalize(side, this.regrets[player], this.strategies[player]);
      const reach = writeReach(side, strategy, this.reaches[player]);
      const sums = this.reachSums[player];
      const weight = this.iterations ** 2;
      for (let at = 0; at < sums.length; at++) sums[at] += weight * reach[at];
    }
  }

  /** It is the average of the iterations' strategies that approaches an equilibrium. */
  averageStrategies(): BySequence[] {
    return this.tree.sides.map((side, player) => normalize(side, this.reachSums[player], zeros(side)));
  }

  private addRegrets(player: Player): void {
    const { parents, starts } = this.tree.sides[player];
    const gains = writeCounterfactualValues(
      this.tree,
      player,
      this.reaches[enemyOf(player)],
      this.gains[player],
    );
    const strategy = this.strategies[player];
    const regrets = this.regrets[player];
    for (let set = parents.length - 1; set >= 0; set--) {
      const first = starts[set];
      const end = starts[set + 1];
      let value = 0;
      for (let at = first; at < end; at++) value += strategy[at] * gains[at];
      for (let at = first; at < end; at++) regrets[at] = Math.max(0, regrets[at] + gains[at] - value);
      gains[parents[set]] += value;
    }
  }
}
