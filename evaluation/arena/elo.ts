import { inverse, Matrix } from 'ml-matrix';
import { Z_95 } from './interval.js';
import { type Crosstable, pairsBelow, type EloRating } from './agent-stats.js';

/** Within this file, a strength is in logits. */
const ELO_PER_LOGIT = 400 / Math.LN10;
const LONGEST_STEP = 1;
const TOLERANCE = 1e-9;
const MAX_STEPS = 200;
/** The variance granted to each agent's score beyond what was seen, so that uniform results keep a width. */
const UNSEEN_VARIANCE = 2;

/** What given strengths expect of one pair. */
interface Pairing {
  readonly one: number;
  readonly other: number;
  /** The chance that `one` wins. */
  readonly chance: number;
  /** The variance of its score over the pair's games. */
  readonly information: number;
}

/** Rounded, so that equal agents get equal ratings, and with no negative zero. */
const toElo = (strength: number): number => Math.round(1000 * ELO_PER_LOGIT * strength) / 1000 + 0;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** The Bradley-Terry model at some strengths, with the anchor's held at 0. */
class Model {
  readonly pairings: readonly Pairing[];
  /** How each strength moves with each agent's total score. */
  readonly sensitivity: Matrix;

  constructor(
    readonly strengths: readonly number[],
    games: number,
    anchor: number,
  ) {
    this.pairings = pairsBelow(strengths.length).map(([one, other]) => {
      const gap = strengths[one] - strengths[other];
      const chance = 1 / (1 + Math.exp(-gap));
      return { one, other, chance, information: games / (2 + 2 * Math.cosh(gap)) };
    });
    const information = Matrix.zeros(strengths.length, strengths.length);
    for (const { one, other, information: weight } of this.pairings) {
      information.set(one, other, -weight).set(other, one, -weight);
    }
    information.sum('row').forEach((total, agent) => information.set(agent, agent, -total));
    const zeros = strengths.map(() => 0);
    information.setRow(anchor, zeros).setColumn(anchor, zeros).set(anchor, anchor, 1);
    this.sensitivity = inverse(information).set(anchor, anchor, 0);
  }

  /** How much a pair's own games decide the gap between them, from 0 to 1. */
  leverage({ one, other, information }: Pairing): number {
    const { sensitivity: moves } = this;
    return information * (moves.get(one, one) + moves.get(other, other) - 2 * moves.get(one, other));
  }
}

/** Newton's method, with Firth's correction: each pair gets as many extra draws as its leverage, so a sweep stays finite. */
function fit({ games, scores }: Crosstable, anchor: number): Model {
  let model = new Model(Array(scores.length).fill(0), games, anchor);
  for (let step = 0; step < MAX_STEPS; step++) {
    const residuals = scores.map(() => 0);
    for (const pairing of model.pairings) {
      const { one, other, chance } = pairing;
      const residual = scores[one][other] - games * chance + model.leverage(pairing) * (0.5 - chance);
      residuals[one] += residual;
      residuals[other] -= residual;
    }
    const moves = model.sensitivity.mmul(Matrix.columnVector(residuals)).to1DArray();
    const longest = Math.max(...moves.map(Math.abs));
    if (longest < TOLERANCE) break;
    // The correction adds up to one game to each pair, so a full step would overshoot.
    const share = Math.min(games / (games + 1), LONGEST_STEP / longest);
    const strengths = model.strengths.map((strength, agent) => strength + share * moves[agent]);
    model = new Model(strengths, games, anchor);
  }
  return model;
}

/** How far below and above its estimate an agent's strength may lie. */
function margins(model: Model, covariance: Matrix, agent: number): [number, number] {
  const moves = model.sensitivity.getRowVector(agent);
  let variance = moves.mmul(covariance).dot(moves);
  let thirdCumulant = 0;
  for (const pairing of model.pairings) {
    const gap = moves.get(0, pairing.one) - moves.get(0, pairing.other);
    variance += UNSEEN_VARIANCE * model.leverage(pairing) * gap ** 2;
    thirdCumulant += pairing.information * (1 - 2 * pairing.chance) * gap ** 3;
  }
  // A lopsided score rests on a few upsets. The cube root of such a count is near normal; its logarithm is not.
  const skew = thirdCumulant / moves.get(0, agent) ** 2 / 3;
  const unskew = (margin: number): number =>
    skew === 0 ? margin : Math.log1p(Math.max(-1, skew * margin)) / skew;
  const margin = Z_95 * Math.sqrt(variance);
  return [unskew(-margin), unskew(margin)];
}

/** The agents that a chain of links leads to. */
function reachable(start: number, count: number, links: (from: number, to: number) => boolean): Set<number> {
  const found = new Set([start]);
  for (const from of found) for (let to = 0; to < count; to++) if (links(from, to)) found.add(to);
  return found;
}

/** Rates from the middle agent, since one at either end may have won or lost everything and so fixes no scale. */
export function rateAgents(table: Crosstable): EloRating[] {
  const { scores } = table;
  const ranking = [...scores.keys()].sort((one, other) => sum(scores[other]) - sum(scores[one]));
  const anchor = ranking[Math.floor(scores.length / 2)];
  const model = fit(table, anchor);
  const covariance = new Matrix(table.covariance as number[][]);
  const hasFloor = reachable(anchor, scores.length, (from, to) => scores[to][from] > 0);
  const hasCeiling = reachable(anchor, scores.length, (from, to) => scores[from][to] > 0);

  return model.strengths.map((strength, agent) => {
    if (agent === anchor) return { elo: 0, eloInterval: [0, 0] };
    const [below, above] = margins(model, covariance, agent);
    const end = (margin: number, isBounded: boolean): number | null =>
      isBounded && Number.isFinite(margin) ? toElo(strength + margin) : null;
    return {
      elo: toElo(strength),
      eloInterval: [end(below, hasFloor.has(agent)), end(above, hasCeiling.has(agent))],
    };
  });
}
