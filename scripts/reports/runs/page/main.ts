import { compact, percent, threeDigits } from '../../numbers.js';
import type { Clock, Measure, Report } from '../data.js';
import { Chart, type ChartSpec } from './chart.js';
import { element } from './element.js';
import { opponentsOf, runsTable, settingsSection } from './tables.js';

const fromZero: ChartSpec['range'] = { min: { soft: 0, mode: 1 }, max: { pad: 0.1 } };

const MEASURE_CHARTS: Readonly<Record<Measure, Omit<ChartSpec, 'curves' | 'height'>>> = {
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

const { runs, verdicts }: Report = JSON.parse(document.querySelector('#runs')?.textContent ?? '');
const names = runs.map((run) => run.name);
const shown = runs.map(() => true);

const winCharts = opponentsOf(runs).map((bot) => {
  const curves = runs.map(({ winRates }) => (Object.hasOwn(winRates, bot) ? winRates[bot] : []));
  const title = `Against ${bot}`;
  return new Chart(
    { title, note: 'Games won, from both seats', curves, format: percent, range: [0, 1], height: 260 },
    names,
  );
});
const measureCharts = Object.entries(MEASURE_CHARTS).map(
  ([measure, spec]) =>
    new Chart({ ...spec, curves: runs.map((run) => run.curves[measure as Measure]), height: 190 }, names),
);
const charts = [...winCharts, ...measureCharts];

function drawAll(clock: Clock): void {
  const end = Math.max(...runs.map((run) => run[clock])) || 1;
  for (const chart of charts) chart.draw(clock, end, shown);
}

function show(run: number, isShown: boolean): void {
  shown[run] = isShown;
  for (const { plot } of charts) plot?.setSeries(run + 1, { show: isShown }, false);
}

function clockChoice(clock: Clock, label: string): HTMLElement {
  const radio = { type: 'radio', name: 'clock', checked: clock === 'steps', onchange: () => drawAll(clock) };
  return element('label', {}, element('input', radio), label);
}

const grid = (members: readonly Chart[]): HTMLElement =>
  element('div', { className: 'charts' }, ...members.map((chart) => chart.card));

const subject = runs.length === 1 ? names[0] : `${runs.length} runs`;
document.title = `${subject}: training report`;
const main = element(
  'main',
  {},
  element('header', {}, element('p', {}, 'kards-gym training report'), element('h1', {}, subject)),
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
    element('p', {}, 'Point to read a value. Drag to zoom, and double-click to go back.'),
  ),
  element('h2', {}, 'Win rates'),
  grid(winCharts),
  element('h2', {}, 'Learning'),
  grid(measureCharts),
  ...settingsSection(runs),
);
document.body.append(main);
drawAll('steps');
matchMedia('(prefers-color-scheme: dark)').onchange = () => charts.forEach(({ plot }) => plot?.redraw(false));
