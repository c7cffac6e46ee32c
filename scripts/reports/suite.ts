import type { EvaluateResult, Score } from '../../evaluation/suite/evaluate.js';
import { formatTable } from '../cli/table.js';
import { percent, points, signed } from './numbers.js';

function labelOf({ part, opponent }: Score): string {
  if (part === 'tactics') return 'Tactics solved';
  if (part === 'exploitability') return 'Exploitability, at least';
  return `Wins against ${opponent}${part === 'unseen' ? ', unseen cards' : ''}`;
}

function cellOf(score: Score | undefined): string {
  if (score === undefined) return '-';
  const { value, interval } = score;
  return score.part === 'exploitability'
    ? `${signed(value, 2)} (${interval.map((end) => signed(end, 2)).join(' to ')})`
    : `${percent(value)} (${interval.map(points).join(' to ')})`;
}

/** A row for each test, and a column for each agent. */
export function formatSuite({ version, suite, standard, agents, acrossSeeds }: EvaluateResult): string {
  const columns = [...agents, ...acrossSeeds];
  const table = formatTable(
    ['Test', ...columns.map(({ agent }) => agent)],
    agents[0].scores.map((score, at) => [labelOf(score), ...columns.map(({ scores }) => cellOf(scores[at]))]),
  );
  const changed = standard ? '' : ' Its games or steps were changed, so these are not the standard figures.';
  return `kards-gym ${version}, suite ${suite}, with 95% intervals.${changed}\n\n${table}`;
}
