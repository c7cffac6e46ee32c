import type { Game } from '../../env/core/game.js';
import { PLAYERS } from '../../env/core/header.js';
import { oneLine } from '../../env/core/text/paint.js';
import type {
  GameAnalysis,
  PositionAnalysis,
  RatedMove,
  ReviewedMove,
} from '../../evaluation/analysis/results.js';
import { formatTable } from '../cli/table.js';
import { percent, points, signedPoints, whole } from './numbers.js';
import type { LineFigure, ResultPage, Series, TableFigure } from './page/data.js';

const WORST_LISTED = 5;
const STOPPED = 'Stopped early, so these figures are rough.';

const distinct = (moves: readonly RatedMove[]): RatedMove[] =>
  moves.filter(({ sameAs }) => sameAs === undefined);

const chanceOf = ({ isSureWin, winChance }: RatedMove): string =>
  isSureWin ? 'sure win' : percent(winChance);

const formatFigure = ({ head, rows, textColumns }: TableFigure): string =>
  formatTable(head, rows, textColumns);

function movesTable({ moves, winChance }: PositionAnalysis): TableFigure {
  return {
    type: 'table',
    title: 'Moves',
    note: 'The cost is the gap to the best move, in points, with its 95% margin of sampling error.',
    head: ['Move', 'Wins', 'Cost', 'Samples'],
    rows: distinct(moves).map((move, rank) => [
      move.text,
      chanceOf(move),
      rank === 0 ? '' : `${points(winChance - move.winChance)} ± ${points(move.margin)}`,
      move.isSureWin ? '' : whole(move.samples),
    ]),
  };
}

export function formatPosition(analysis: PositionAnalysis, game: Game, played: number | undefined): string {
  const { player, moves, line, stopped } = analysis;
  const made = moves.find(({ action }) => action === played);
  return [
    game.render(player),
    formatFigure(movesTable(analysis)),
    ['Best line:', ...line.map(({ text }, index) => `  ${index + 1}. ${oneLine(text)}`)].join('\n'),
    ...(made === undefined ? [] : [`Played in the game: ${oneLine(made.text)} (${chanceOf(made)})`]),
    ...(stopped ? [STOPPED] : []),
  ].join('\n\n');
}

export function positionPage(analysis: PositionAnalysis, name: string): ResultPage {
  const { player, moves, line, stopped } = analysis;
  const bars = distinct(moves).map(({ text, winChance, margin }, rank) => ({
    label: text,
    value: winChance,
    interval: [Math.max(0, winChance - margin), Math.min(1, winChance + margin)] as const,
    marked: rank === 0,
  }));
  return {
    kind: 'analysis',
    title: name,
    summary: [
      `Seat ${player} moves. The best line: ${line.map(({ text }) => text).join('; ')}.`,
      ...(stopped ? [STOPPED] : []),
    ],
    rows: [
      [
        {
          type: 'bars',
          title: 'Chance of winning',
          note: 'From what the mover knows.',
          format: 'percent',
          bars,
        },
      ],
      [movesTable(analysis)],
    ],
  };
}

const seatName = ({ sides }: GameAnalysis, player: number): string =>
  `${sides[player].name} (seat ${player})`;

function outcomeOf(analysis: GameAnalysis): string {
  const { over, winner, moves, stopped } = analysis;
  const outcome = !over
    ? 'The game is unfinished'
    : winner === null
      ? 'A draw'
      : `${seatName(analysis, winner)} won`;
  const rated = `${whole(moves.length)} moves were rated.`;
  return stopped ? `${outcome}. The first ${rated} ${STOPPED}` : `${outcome}. ${rated}`;
}

/** Says whether the loser's own moves or the cards did more harm. A stopped review may not have reached the cause. */
function causeOfLoss(analysis: GameAnalysis): string[] {
  const { winner, sides, moves, worst, stopped } = analysis;
  if (winner === null || stopped) return [];
  const loser = 1 - winner;
  const errors = moves.filter(({ step, player }) => player === loser && worst.includes(step));
  const lost = errors.reduce((sum, { cost }) => sum + cost, 0);
  const { luck } = sides[loser];
  const fromErrors =
    errors.length === 0 ? 'made no clear mistake' : `gave away ${points(lost)} points in clear mistakes`;
  return [
    `${seatName(analysis, loser)} ${fromErrors}, and ${luck < 0 ? 'lost' : 'gained'} ${points(Math.abs(luck))} points by luck.`,
  ];
}

function sidesTable(analysis: GameAnalysis): TableFigure {
  return {
    type: 'table',
    title: 'Mistakes and luck',
    note: "Each side's chance at the start, and the points that were added to it.",
    head: ['Player', 'Start', 'Own moves', "Enemy's moves", 'Luck', 'Inaccuracies', 'Mistakes', 'Blunders'],
    rows: analysis.sides.map(({ startChance, ownCost, enemyCost, luck, verdicts }, player) => [
      seatName(analysis, player),
      percent(startChance),
      ...[-ownCost, enemyCost, luck].map(signedPoints),
      ...[verdicts.inaccuracy, verdicts.mistake, verdicts.blunder].map(whole),
    ]),
  };
}

const worstMoves = ({ moves, worst }: GameAnalysis): ReviewedMove[] =>
  worst.map((step) => moves.find((move) => move.step === step)!);

function formatMistake(
  analysis: GameAnalysis,
  { step, player, verdict, cost, played, best }: ReviewedMove,
): string {
  return [
    `Step ${step}, ${seatName(analysis, player)}: ${verdict}, which cost ${points(cost)} points`,
    `  played  ${played.text} (${chanceOf(played)})`,
    `  better  ${best.text} (${chanceOf(best)})`,
  ]
    .map((line) => line.replace(/\S.*/s, oneLine))
    .join('\n');
}

export function formatReview(analysis: GameAnalysis): string {
  const worst = worstMoves(analysis).slice(0, WORST_LISTED);
  return [
    [outcomeOf(analysis), ...causeOfLoss(analysis)].map(oneLine).join('\n'),
    formatFigure(sidesTable(analysis)),
    ...worst.map((move) => formatMistake(analysis, move)),
    worst.length === 0
      ? 'No move was clearly a mistake.'
      : `Add --step ${worst[0].step} to see a position and all its moves.`,
  ].join('\n\n');
}

function chanceChart(analysis: GameAnalysis): LineFigure {
  const pointOf = ({ step, player, played }: ReviewedMove): Series['points'][number] => [
    step,
    player === 0 ? played.winChance : 1 - played.winChance,
    played.text,
  ];
  const bySeat = PLAYERS.map((seat) => ({
    name: `As seat ${seat} could judge it`,
    points: analysis.moves.filter(({ player }) => player === seat).map(pointOf),
  }));
  const mistakes = analysis.moves.filter(({ step }) => analysis.worst.includes(step)).map(pointOf);
  return {
    type: 'lines',
    title: `The chance that ${seatName(analysis, 0)} wins`,
    note: 'After each move, from what its mover knew.',
    x: 'step',
    format: 'percent',
    range: [0, 1],
    series: [...bySeat, { name: 'Mistakes', points: mistakes, dots: true }].filter(
      (series) => series.points.length > 0,
    ),
  };
}

function reviewTable(title: string, moves: readonly ReviewedMove[]): TableFigure {
  return {
    type: 'table',
    title,
    note: 'Cost and luck are in points of the chance of winning. Luck is what came between this move and the next of the same side.',
    head: ['Step', 'Seat', 'Verdict', 'Played', 'Better', 'Wins', 'Cost', 'Luck'],
    textColumns: 5,
    rows: moves.map(({ step, player, verdict, played, best, cost, luck }) => [
      `${step}`,
      `${player}`,
      verdict,
      played.text,
      cost === 0 ? '' : best.text,
      chanceOf(played),
      points(cost),
      signedPoints(luck),
    ]),
  };
}

export function reviewPage(analysis: GameAnalysis, name: string): ResultPage {
  const worst = worstMoves(analysis);
  return {
    kind: 'game review',
    title: name,
    summary: [outcomeOf(analysis), ...causeOfLoss(analysis)],
    rows: [
      ...(analysis.moves.length === 0 ? [] : [[chanceChart(analysis)]]),
      [sidesTable(analysis)],
      ...(worst.length === 0 ? [] : [[reviewTable('The worst moves', worst)]]),
      [reviewTable('Every move', analysis.moves)],
    ],
  };
}
