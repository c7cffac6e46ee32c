export interface Edge {
  readonly action: number;
  readonly prior: number;
  /** The iterations that took it, and those of them that have ended. */
  visits: number;
  results: number;
  total: number;
}

const meanOf = ({ total, results }: Edge, otherwise: number): number =>
  results === 0 ? otherwise : total / results;

/** What a search has learned of one information set. Values are from the side of its mover. */
export class SearchNode {
  readonly edges: readonly Edge[];
  private visits = 1;
  private results = 1;

  constructor(
    actions: Int32Array,
    priors: readonly number[],
    private total: number,
  ) {
    this.edges = priors.map((prior, index) => ({
      action: actions[index],
      prior,
      visits: 0,
      results: 0,
      total: 0,
    }));
  }

  /**
   * The edge to try next, by the PUCT rule. An untried one is taken to be as good as the node's average.
   * The visit counts at once, so that iterations that run together spread out.
   */
  visit(exploration: number): Edge {
    const average = this.total / this.results;
    const bonus = exploration * Math.sqrt(this.visits++);
    let [best] = this.edges;
    let bestScore = -Infinity;
    for (const edge of this.edges) {
      const score = meanOf(edge, average) + (bonus * edge.prior) / (1 + edge.visits);
      if (score <= bestScore) continue;
      best = edge;
      bestScore = score;
    }
    best.visits++;
    return best;
  }

  record(edge: Edge, value: number): void {
    this.results++;
    this.total += value;
    edge.results++;
    edge.total += value;
  }

  /** The most visited edge, and of those the one with the best results. */
  get mostVisited(): Edge {
    return this.edges.reduce((best, edge) =>
      (edge.visits - best.visits || edge.total - best.total) > 0 ? edge : best,
    );
  }

  /** How many more visits the most visited edge has than any other edge. */
  get lead(): number {
    const best = this.mostVisited;
    return (
      best.visits - this.edges.reduce((most, edge) => (edge === best ? most : Math.max(most, edge.visits)), 0)
    );
  }
}
