import { type Player, PLAYERS } from '../../env/core/header.js';
import type { Replay } from '../../env/core/recording/replay.js';
import { foreseenPosition } from './next-position.js';
import type { Rating } from './rating.js';
import type { GameAnalysis, RatedMove, ReviewedMove, SideReview, Verdict } from './results.js';

/** The least cost of each, from the worst down. */
const ERRORS: readonly (readonly [Verdict, number])[] = [
  ['blunder', 0.2],
  ['mistake', 0.1],
  ['inaccuracy', 0.04],
];

const isError = (verdict: Verdict): boolean => ERRORS.some(([error]) => error === verdict);

type JudgedMove = Omit<ReviewedMove, 'luck'>;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

function verdictOf(moves: readonly RatedMove[], cost: number, margin: number): Verdict {
  if (moves.filter(({ sameAs }) => sameAs === undefined).length === 1) return 'forced';
  if (cost === 0) return 'best';
  return ERRORS.find(([, least]) => cost >= least && cost > margin)?.[0] ?? 'good';
}

/**
 * A playout goes on as the network would, which may miss the point of a person's move. So a move is also worth
 * what the position after it is, if the mover could foresee that position.
 */
function creditFollowUp(rating: Rating, action: number, next: JudgedMove | undefined): RatedMove[] {
  const moves = rating.moves();
  const played = moves.find((move) => move.action === action)!;
  const { known } = rating;
  if (next === undefined || next.best.winChance <= played.winChance) return moves;
  if (foreseenPosition(known, action, known.clone()) === null) return moves;
  const { winChance, isSureWin } = next.best;
  const isPlayed = (move: RatedMove): boolean => (move.sameAs ?? move.action) === (played.sameAs ?? action);
  return moves
    .map((move) => (isPlayed(move) ? { ...move, winChance, isSureWin } : move))
    .sort((one, other) => other.winChance - one.winChance);
}

function judgeMoves({ steps }: Replay, ratings: readonly Rating[]): JudgedMove[] {
  const judged: JudgedMove[] = [];
  for (let step = ratings.length - 1; step >= 0; step--) {
    if (!ratings[step].isRated) continue;
    const { player, action } = steps[step];
    const moves = creditFollowUp(ratings[step], action!, judged.at(-1));
    const played = moves.find((move) => move.action === action)!;
    const cost = moves[0].winChance - played.winChance;
    const best = cost === 0 ? played : moves[0];
    judged.push({ step, player, played, best, cost, verdict: verdictOf(moves, cost, played.margin), moves });
  }
  return judged.reverse();
}

/** `results` is by seat, if the moves lead all the way to one. */
function luckAfter(moves: readonly JudgedMove[], index: number, results: readonly number[] | null): number {
  const { player, played } = moves[index];
  let expected = played.winChance;
  for (const later of moves.slice(index + 1)) {
    if (later.player === player) return later.best.winChance - expected;
    expected += later.cost;
  }
  return results === null ? 0 : results[player] - expected;
}

function reviewSide(name: string, player: Player, moves: readonly ReviewedMove[]): SideReview {
  const own = moves.filter((move) => move.player === player);
  const answers = moves.filter((move) => move.player !== player && move.step > own[0]?.step);
  const verdicts = { forced: 0, best: 0, good: 0, inaccuracy: 0, mistake: 0, blunder: 0 };
  for (const { verdict } of own) verdicts[verdict]++;
  return {
    name,
    startChance: own[0]?.best.winChance ?? 0.5,
    ownCost: sum(own.map(({ cost }) => cost)),
    enemyCost: sum(answers.map(({ cost }) => cost)),
    luck: sum(own.map(({ luck }) => luck)),
    verdicts,
  };
}

/** `ratings` has one for each step but a forfeit. */
export function reviewGame(replay: Replay, ratings: readonly Rating[], stopped: boolean): GameAnalysis {
  const { over, winner, players, steps } = replay;
  const judged = judgeMoves(replay, ratings);
  // A forfeit is no one's luck.
  const isPlayedOut = over && judged.length === steps.length;
  const results = isPlayedOut
    ? PLAYERS.map((player) => (winner === null ? 0.5 : +(winner === player)))
    : null;
  const moves = judged.map((move, index) => ({ ...move, luck: luckAfter(judged, index, results) }));
  const worst = moves.filter(({ verdict }) => isError(verdict)).sort((one, other) => other.cost - one.cost);
  return {
    over,
    winner,
    sides: [reviewSide(players[0], 0, moves), reviewSide(players[1], 1, moves)],
    moves,
    worst: worst.map(({ step }) => step),
    stopped,
  };
}
