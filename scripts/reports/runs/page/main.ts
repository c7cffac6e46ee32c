import { compact, percent, threeDigits } from '../../numbers.js';
import { Chart, type ChartSpec } from '../../page/chart.js';
import { element, pageData, showPage } from '../../page/element.js';
import { duration, timeUnit } from '../../page/look.js';
import type { Clock, Measure, Point, Report } from '../data.js';
import { opponentsOf, runsTable, settingsSection } from './tables.js';

const fromZero: ChartSpec['range'] = { min: { soft: 0, mode: 1 }, max: { pad: 0.1 } };

const MEASURE_CHARTS: Readonly<Record<Measure, Omit<ChartSpec, 'height'>>> = {
  policyLoss: { title: 'Policy loss', note: "PPO's clipped objective, negated", format: threeDigits },
  valueLoss: { title: 'Value loss', note: "The critic's error", format: threeDigits },
  entropy: { title: 'Entropy', note: 'Of the policy over legal moves, in nats', format: threeDigits },
  kl: {
    title: 'KL divergence',
    note: 'How far an iteration moves the policy',
    format: threeDigits,
    range: fromZero,
  },
  clipFraction: {
    title: 'Clipped',
    note: 'Decisions whose update was cut short',
    format: percent,
    range: fromZero,
  },
  stepsPerSecond: { title: 'Throughput', note: 'Steps a second', format: compact, range: fromZero },
};

const { runs, verdicts } = pageData<Report>();
const shown = runs.map(() => true);
/** Each chart's curve for each run. */
const charts = new Map<Chart, readonly (readonly Point[])[]>();

function addChart(spec: ChartSpec, curves: readonly (readonly Point[])[]): Chart {
  const chart = new Chart({ ...spec, group: 'runs' });
  charts.set(chart, curves);
  return chart;
}

const winCharts = opponentsOf(runs).map((bot) =>
  addChart(
    {
      title: `Against ${bot}`,
      note: 'Games won, from both seats',
      format: percent,
      range: [0, 1],
      height: 260,
    },
    runs.map(({ winRates }) => (Object.hasOwn(winRates, bot) ? winRates[bot] : [])),
  ),
);
const measureCharts = Object.entries(MEASURE_CHARTS).map(([measure, spec]) =>
  addChart(
    { ...spec, height: 190 },
    runs.map((run) => run.curves[measure as Measure]),
  ),
);

function drawAll(clock: Clock): void {
  const end = Math.max(...runs.map((run) => run[clock])) || 1;
  const { size, name: unit } = clock === 'steps' ? { size: 1, name: '' } : timeUnit(end);
  const describe = (x: number): string => (clock === 'steps' ? `${compact(x)} steps` : duration(x * size));
  for (const [chart, curves] of charts) {
    const series = curves.map((curve, run) => ({
      name: runs[run].name,
      points: curve.map(([steps, seconds, value]) => [{ steps, seconds }[clock] / size, value] as const),
      margins: runs[run].seeds === undefined ? undefined : curve.map(([, , , margin = 0]) => margin),
    }));
    chart.draw(series, { range: [0, end / size], unit, describe }, shown);
  }
}

function show(run: number, isShown: boolean): void {
  shown[run] = isShown;
  for (const chart of charts.keys()) chart.show(run, isShown);
}

function clockChoice(clock: Clock, label: string): HTMLElement {
  const radio = { type: 'radio', name: 'clock', checked: clock === 'steps', onchange: () => drawAll(clock) };
  return element('label', {}, element('input', radio), label);
}

const grid = (members: readonly Chart[]): HTMLElement =>
  element('div', { className: 'charts' }, ...members.map((chart) => chart.card));

const bandNote = runs.some((run) => run.seeds) ? 'A band is the 95% interval across seeds. ' : '';

showPage(
  'training report',
  runs.length === 1 ? runs[0].name : `${runs.length} runs`,
  runsTable(runs, show),
  element('p', { className: 'verdict' }, verdicts.join(' ')),
  element(
    'nav',
    {},
    element(
      'div',
      { role: 'radiogroup', ariaLabel: 'Horizontal axis' },
      clockChoice('steps', 'By steps'),
      clockChoice('seconds', 'By time'),
    ),
    element('p', {}, bandNote, 'Point to read a value. Drag to zoom, and double-click to go back.'),
  ),
  element('h2', {}, 'Win rates'),
  grid(winCharts),
  element('h2', {}, 'Learning'),
  grid(measureCharts),
  ...settingsSection(runs),
);
drawAll('steps');
