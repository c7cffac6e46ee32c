import type { ExploitResult, TrainedResponse } from '../../evaluation/exploit/exploit.js';
import type { ExploitProgress, Rating, Trend } from '../../evaluation/exploit/response.js';
import { agentPath } from '../../agents/agent-name.js';
import type { SolveResult } from '../../agents/solvers/solve.js';
import type { TreeSize } from '../../agents/solvers/tree.js';
import { oneLine } from '../../env/core/text/paint.js';
import { commandLine } from '../../runtime/command-line.js';
import { winChance } from '../../play/text/chances.js';
import { percent, points, whole } from './numbers.js';
import { describeSetup } from './setup.js';

const winShare = (reward: number): string => percent(winChance(reward));

const formatSize = ({ deals, decisionNodes, informationSets }: TreeSize): string =>
  `${whole(deals)} deals, ${whole(decisionNodes)} decision nodes, ${whole(informationSets)} information sets`;

export function formatSolution(result: Omit<SolveResult, 'agent'>): string {
  const { value, valueBounds, exploitability, iterations, seconds, out } = result;
  const [low, high] = valueBounds.map((bound) => bound.toFixed(5));
  const lines = [
    describeSetup(result),
    `The fight has ${formatSize(result)}.`,
    `Value for the player: ${value.toFixed(5)} (certainly ${low} to ${high}), or ${winShare(value)} of fights won.`,
    `Exploitability: ${exploitability.toFixed(5)}, after ${whole(iterations)} iterations of CFR+ in ${seconds.toFixed(1)} s.`,
  ];
  if (!result.reachedTarget) lines.push('That is short of the target. Give more --iterations.');
  if (out !== undefined) {
    lines.push(`Saved in ${out}`, `Play it: ${commandLine('play', 'boss', '--agent', agentPath(out))}`);
  }
  return lines.map(oneLine).join('\n');
}

export const formatExploitProgress = ({ method, stage, latest }: ExploitProgress): string =>
  `${stage === 'rating' ? 'rating ' : ''}${method}${latest === undefined ? '' : `, winning ${percent(latest.winRate)}`}`;

function formatRating({ wins, games, interval, seats }: Rating): string {
  if (games === 0) return 'finished no rating game in the time. Give --games, or more --minutes.';
  const [first, second] = seats.map((seat) => percent(seat.wins / seat.games));
  return (
    `wins ${percent(wins / games)} (${interval.map(percent).join(' to ')}) of ${whole(games)} new games: ` +
    `${first} in seat 0, ${second} in seat 1.`
  );
}

function formatTrend(trend: Trend | null): string {
  if (trend === null) return 'That is too short to tell whether it had stopped improving.';
  const change = `${trend.gain < 0 ? '' : '+'}${points(trend.gain)} ± ${points(trend.margin)} points near the end`;
  return trend.stoppedImproving
    ? `It had stopped improving measurably (${change}).`
    : `It was still improving (${change}), so train for longer.`;
}

const formatResponse = (response: TrainedResponse): string[] => [
  `The ${response.method} response ${formatRating(response)}`,
  response.method === 'search'
    ? "  It tracks the chances of the agent's hand, and searches with the tabular response's values."
    : `  It ${response.interrupted ? 'was stopped after' : 'trained for'} ${whole(response.steps)} steps in ` +
      `${response.seconds.toFixed(1)} s. ${formatTrend(response.trend)}`,
];

function describeEstimate(result: ExploitResult, agent: string): string[] {
  if (result.exact) {
    const [first, second] = result.seatValues.map(winShare);
    return [
      `Exploitability of ${agent}: ${result.exploitability.toFixed(5)}, exact.`,
      `The best response wins ${winShare(result.exploitability)}: ${first} in seat 0, ${second} in seat 1.`,
      `It was computed over ${formatSize(result.tree)}.`,
      ...(result.source === 'deterministic'
        ? [
            'The agent has no policy. It drew no random number and never varied, so its moves were taken as certain.',
          ]
        : []),
    ];
  }
  const interval = result.interval.map((end) => end.toFixed(3)).join(' to ');
  const headline = `Exploitability of ${agent}: at least ${result.exploitability.toFixed(3)} (95% interval ${interval}).`;
  if (result.method === 'sampled') {
    return [
      headline,
      'This is a lower bound: the agent has no policy and moves at random, so its chances were sampled.',
      `The best response to that sample ${formatRating(result.rating)}`,
    ];
  }
  return [
    headline,
    'This is a lower bound: a response was trained, and a better one may exist.',
    ...result.responses.flatMap(formatResponse),
  ];
}

export const formatExploit = (result: ExploitResult, agent: string, out: string | undefined): string =>
  [
    describeSetup(result),
    ...describeEstimate(result, agent),
    ...(out === undefined ? [] : [`The PPO run is in ${out}`]),
  ]
    .map(oneLine)
    .join('\n');
