import { stringify } from 'csv-stringify/sync';
import type { ArenaResult } from '../../../evaluation/arena/stats.js';
import type { Change } from '../../../evaluation/arena/design/variant.js';
import type { WinRecord } from '../../../evaluation/arena/tally.js';
import { oneLine } from '../../../env/core/text/paint.js';
import { describeOptions } from '../setup.js';

type Row = Record<string, string | number | null>;

const recordColumns = ({ games, wins, draws, losses, winRate, interval }: WinRecord, prefix = ''): Row => ({
  [`${prefix}games`]: games,
  [`${prefix}wins`]: wins,
  [`${prefix}draws`]: draws,
  [`${prefix}losses`]: losses,
  [`${prefix}win_rate`]: winRate,
  [`${prefix}win_rate_low`]: interval[0],
  [`${prefix}win_rate_high`]: interval[1],
});

const changeColumns = ({ games, before, after, difference, interval }: Change): Row => ({
  games,
  before,
  after,
  difference,
  difference_low: interval[0],
  difference_high: interval[1],
});

const TABLES: Readonly<Record<string, (result: ArenaResult) => Row[] | undefined>> = {
  standings: ({ standings }) =>
    standings.map(({ agent, elo, eloInterval: [low, high], ...record }) => ({
      agent,
      elo,
      elo_low: low,
      elo_high: high,
      ...recordColumns(record),
    })),
  pairs: ({ pairs }) =>
    pairs.map(({ agents: [agent, against], seats, ...record }) => ({
      agent,
      against,
      ...recordColumns(record),
      seat_0_win_rate: seats[0].winRate,
      seat_1_win_rate: seats[1].winRate,
    })),
  seeds: ({ acrossSeeds }) =>
    acrossSeeds?.map(({ agents: [agent, against], seeds, winRate, interval }) => ({
      agent,
      against,
      seeds: seeds[0],
      against_seeds: seeds[1],
      win_rate: winRate,
      win_rate_low: interval[0],
      win_rate_high: interval[1],
    })),
  decks: ({ decks }) => decks?.map(({ deck, ...record }) => ({ deck, ...recordColumns(record) })),
  cards: ({ cards }) =>
    cards?.map(({ id, name, plays, playRate, drawn, notDrawn }) => ({
      id,
      name,
      plays,
      play_rate: playRate,
      ...recordColumns(drawn, 'drawn_'),
      ...recordColumns(notDrawn, 'not_drawn_'),
    })),
  variant: ({ variant }) =>
    variant && [
      ...variant.decks.map((change) => ({ kind: 'deck', name: change.deck, ...changeColumns(change) })),
      ...variant.agents.map((change) => ({ kind: 'agent', name: change.agent, ...changeColumns(change) })),
    ],
};

/** Undefined if the result has no such table. A spreadsheet would run a name such as `=1+1`, so it gets an apostrophe. */
export function formatArenaCsv(result: ArenaResult, table: string): string | undefined {
  const rows = TABLES[table](result);
  const setup = { version: result.version, game: result.game, options: describeOptions(result.options) };
  return (
    rows &&
    stringify(
      rows.map((row) => ({ ...row, ...setup })),
      {
        header: true,
        escape_formulas: true,
        cast: { string: oneLine },
      },
    )
  );
}
