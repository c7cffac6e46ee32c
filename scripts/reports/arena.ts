import type { ArenaResult } from '../../agents/arena/arena.js';
import type { Interval } from '../../agents/arena/interval.js';
import type { WinRecord } from '../../agents/arena/tally.js';
import { formatTable } from '../cli/table.js';

const RECORD_HEAD = ['Wins', 'Draws', 'Losses', 'Win rate', '95% interval'];

const percent = (rate: number | null): string => (rate === null ? '-' : `${(100 * rate).toFixed(1)}%`);

const range = ([low, high]: Interval): string => `${(100 * low).toFixed(1)} to ${percent(high)}`;

const recordCells = ({ wins, draws, losses, winRate, interval }: WinRecord): string[] => [
  ...[wins, draws, losses].map(String),
  percent(winRate),
  range(interval),
];

export function formatArena(result: ArenaResult): string {
  const { game, games, standings } = result;
  const sections = [
    `${game}: ${games} games for each pair, every deal from both seats.`,
    formatPairs(result),
  ];
  if (standings.length > 2) sections.push(formatStandings(result));
  return sections.join('\n\n');
}

function formatPairs({ pairs }: ArenaResult): string {
  return formatTable(
    ['Agent', 'Against', ...RECORD_HEAD, 'In seat 0', 'In seat 1'],
    pairs.map((pair) => [
      ...pair.agents,
      ...recordCells(pair),
      ...pair.seats.map((seat) => percent(seat.winRate)),
    ]),
    2,
  );
}

function formatStandings({ standings }: ArenaResult): string {
  return formatTable(
    ['Against the field', ...RECORD_HEAD],
    standings.map((standing) => [standing.agent, ...recordCells(standing)]),
  );
}
