import type { PairAcrossSeeds } from '../../../evaluation/arena/across-seeds.js';
import type { ArenaResult } from '../../../evaluation/arena/stats.js';
import type { CardResult } from '../../../evaluation/arena/design/card-stats.js';
import type { DeckResult } from '../../../evaluation/arena/design/design-stats.js';
import { type Change, isMirror, type VariantResult } from '../../../evaluation/arena/design/variant.js';
import type { EloRating } from '../../../evaluation/arena/agent-stats.js';
import type { WinRecord } from '../../../evaluation/arena/tally.js';
import { formatTable } from '../../cli/table.js';
import { percent, percentRange, signed, signedPoints } from '../numbers.js';
import { describeSetup } from '../setup.js';

/** With more decks than this, the table has no column for each. */
const MAX_DECK_COLUMNS = 16;

const RECORD_HEAD = ['Wins', 'Draws', 'Losses', 'Win rate', '95% interval'];

const recordCells = ({ wins, draws, losses, winRate, interval }: WinRecord): string[] => [
  ...[wins, draws, losses].map(String),
  percent(winRate),
  percentRange(interval),
];

export function formatArena(result: ArenaResult): string {
  const { games, options, standings, acrossSeeds, decks, cards, variant } = result;
  const sections = [
    `${describeSetup(result)}\n${games} games for each pair, every deal from both seats.`,
    formatPairs(result),
  ];
  // One agent on every side, as when decks are compared, has nobody to be ranked against.
  if (new Set(standings.map(({ agent }) => agent)).size > 1) sections.push(formatStandings(result));
  // Nor has one deck, or random decks alone.
  const decksDiffer = !isMirror(options?.decks);
  if (decks !== undefined && decksDiffer) sections.push(formatDecks(decks));
  if (cards !== undefined) sections.push(formatCards(cards));
  if (variant !== undefined) sections.push(formatVariant(variant, decksDiffer));
  if (acrossSeeds !== undefined) sections.push(formatSeeds(acrossSeeds));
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

function eloRange([low, high]: EloRating['eloInterval']): string {
  if (low === null) return high === null ? 'unknown' : `${signed(high, 0)} or less`;
  if (high === null) return `${signed(low, 0)} or more`;
  return low === high ? 'reference' : `${signed(low, 0)} to ${signed(high, 0)}`;
}

function formatStandings({ standings }: ArenaResult): string {
  return formatTable(
    ['Against the field', 'Elo', '95% interval', ...RECORD_HEAD],
    standings.map(({ agent, elo, eloInterval, ...record }) => [
      agent,
      signed(elo, 0),
      eloRange(eloInterval),
      ...recordCells(record),
    ]),
  );
}

function formatSeeds(pairs: readonly PairAcrossSeeds[]): string {
  return formatTable(
    ['Across seeds', 'Against', 'Seeds', 'Win rate', '95% interval'],
    pairs.map(({ agents, seeds, winRate, interval }) => [
      ...agents,
      seeds.filter((count) => count > 1).join(' and '),
      percent(winRate),
      percentRange(interval),
    ]),
    2,
  );
}

function formatDecks(decks: readonly DeckResult[]): string {
  const columns = decks.length > MAX_DECK_COLUMNS ? [] : decks;
  return formatTable(
    ["Deck's win rate against", ...columns.map(({ deck }) => deck), 'Games', 'The field', '95% interval'],
    decks.map(({ deck, against, games, winRate, interval }) => [
      deck,
      ...columns.map((_, other) => percent(against[other].winRate)),
      String(games),
      percent(winRate),
      percentRange(interval),
    ]),
  );
}

function formatCards(cards: readonly CardResult[]): string {
  return formatTable(
    ['Card', 'Drawn in', 'Played in', 'Plays', 'Wins if drawn', '95% interval', 'If not drawn'],
    cards.map(({ name, drawn, notDrawn, playRate, plays }) => [
      name,
      String(drawn.games),
      percent(playRate),
      String(plays),
      percent(drawn.winRate),
      percentRange(drawn.interval),
      percent(notDrawn.winRate),
    ]),
  );
}

const changeCells = ({ before, after, difference, interval }: Change): string[] => [
  percent(before),
  percent(after),
  signedPoints(difference),
  interval.map(signedPoints).join(' to '),
];

function formatVariant({ decks, agents }: VariantResult, decksDiffer: boolean): string {
  const rows = decksDiffer ? decks.map((change) => [change.deck, ...changeCells(change)]) : [];
  // An agent against itself wins half of its games with any cards.
  if (agents.some(({ agent }) => agent !== agents[0].agent)) {
    rows.push(...agents.map((change) => [change.agent, ...changeCells(change)]));
  }
  return formatTable(['With the variant', 'Before', 'After', 'Points', '95% interval'], rows);
}
