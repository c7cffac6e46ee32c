import type { BossGame } from '../../env/boss/game.js';
import { listDeals } from './deals.js';
import { keyOf, type PolicyTable } from './table-agent.js';

/**
 * One side's information sets, each after the one that leads to it. A sequence is an action at one of
 * them, and with perfect recall it stands for all of that side's choices so far. Sequence 0 is "none yet".
 */
export interface Sequences {
  readonly keys: readonly string[];
  /** The sequence that leads to each information set. */
  readonly parents: Int32Array;
  /** Information set n has the sequences from `starts[n]` up to `starts[n + 1]`. */
  readonly starts: Int32Array;
  readonly sequenceCount: number;
  /** The side's last sequence at each end of the fight. */
  readonly endings: Int32Array;
}

/** A whole fight in sequence form. */
export interface GameTree {
  readonly sides: readonly [Sequences, Sequences];
  /** At each end of the fight, seat 0's reward times the chance of the deal. */
  readonly payoffs: Float64Array;
  readonly size: TreeSize;
}

export interface TreeSize {
  readonly deals: number;
  readonly decisionNodes: number;
  readonly informationSets: number;
}

/** A number for each of a side's sequences. In a strategy, it is the action's chance at its information set. */
export type BySequence = Float64Array;

/** Called for each information set once, in order, at one of its positions. `nodes` counts the decision nodes so far. */
export type Visitor = (position: BossGame, parent: number, nodes: number) => void;

class SequencesBuilder {
  readonly endings: number[] = [];
  private readonly firstSequences = new Map<string, number>();
  private readonly parents: number[] = [];
  private sequenceCount = 1;

  /** The first sequence of the mover's information set. */
  enter(position: BossGame, parent: number, nodes: number, visit: Visitor | undefined): number {
    const key = keyOf(position.view(position.player));
    let first = this.firstSequences.get(key);
    if (first === undefined) {
      this.firstSequences.set(key, (first = this.sequenceCount));
      this.parents.push(parent);
      this.sequenceCount += position.legal.size;
      visit?.(position, parent, nodes);
    }
    return first;
  }

  finish(): Sequences {
    return {
      keys: [...this.firstSequences.keys()],
      parents: Int32Array.from(this.parents),
      starts: Int32Array.from([...this.firstSequences.values(), this.sequenceCount]),
      sequenceCount: this.sequenceCount,
      endings: Int32Array.from(this.endings),
    };
  }
}

/** Plays every sequence of moves in every deal, so the game's own rules decide the tree. `shouldStop` leaves it unfinished. */
export function buildTree(game: BossGame, visit?: Visitor, shouldStop?: () => boolean): GameTree {
  const builders = [new SequencesBuilder(), new SequencesBuilder()];
  const positions = [game.clone()];
  const sequences = [0, 0];
  const payoffs: number[] = [];
  let deals = 0;
  let decisionNodes = 0;

  function expand(depth: number, chance: number): void {
    if (shouldStop?.()) return;
    const position = positions[depth];
    if (position.over) {
      payoffs.push(chance * position.reward(0));
      builders.forEach(({ endings }, player) => endings.push(sequences[player]));
      return;
    }
    decisionNodes++;
    const { player } = position;
    const parent = sequences[player];
    const first = builders[player].enter(position, parent, decisionNodes, visit);
    const child = (positions[depth + 1] ??= game.clone());
    position.legalActions().forEach((action, index) => {
      child.copyFrom(position);
      child.applyLegal(action);
      sequences[player] = first + index;
      expand(depth + 1, chance);
    });
    sequences[player] = parent;
  }

  for (const { hands, chance } of listDeals(game.ruleset.options)) {
    positions[0].reset(deals++, { hands });
    expand(0, chance);
  }
  const sides = [builders[0].finish(), builders[1].finish()] as const;
  const informationSets = sides[0].keys.length + sides[1].keys.length;
  return { sides, payoffs: Float64Array.from(payoffs), size: { deals, decisionNodes, informationSets } };
}

export function toPolicyTable({ sides }: GameTree, strategies: readonly BySequence[]): PolicyTable {
  const table = new Map<string, number[]>();
  sides.forEach(({ keys, starts }, player) => {
    keys.forEach((key, set) =>
      table.set(key, [...strategies[player].subarray(starts[set], starts[set + 1])]),
    );
  });
  return table;
}
