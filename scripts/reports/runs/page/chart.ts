import uPlot from 'uplot';
import { compact } from '../../numbers.js';
import type { Clock, Point } from '../data.js';
import { element } from './element.js';
import { colourOf, duration, themeColour, timeUnit } from './look.js';

export interface ChartSpec {
  readonly title: string;
  readonly note: string;
  /** One for each run. */
  readonly curves: readonly (readonly Point[])[];
  readonly format: (value: number) => string;
  readonly range?: uPlot.Scale.Range;
  readonly height: number;
}

const FONT = '12px system-ui, sans-serif';
const MAX_DOTS = 24;
const tick = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 5 }).format;

function axis(label: (value: number) => string, more: uPlot.Axis): uPlot.Axis {
  return {
    font: FONT,
    stroke: () => themeColour('muted'),
    grid: { stroke: () => themeColour('grid'), width: 1 },
    ticks: { show: false },
    values: (_, splits) => splits.map(label),
    ...more,
  };
}

/** Runs log at different moments, so most rows of the joined table are blank for any one of them. */
function nearestLogged({ data }: uPlot, series: number, row: number): number {
  const values = data[series];
  for (let reach = 0; reach < values.length; reach++) {
    for (const near of [row - reach, row + reach]) if (values[near] !== undefined) return near;
  }
  return row;
}

/** The series under the pointer. Every chart reads off that run. */
let focused: number | null = null;

/** One measure of all the runs. Pointing reads off the nearest run, and dragging zooms every chart. */
export class Chart {
  readonly card: HTMLElement;
  plot: uPlot | undefined;
  private readonly readout: HTMLElement = element('output');
  private readonly area: HTMLElement = element('div', { role: 'img' });

  constructor(
    private readonly spec: ChartSpec,
    private readonly names: readonly string[],
  ) {
    const caption = element('figcaption', {}, element('h3', {}, spec.title), element('p', {}, spec.note));
    this.area.ariaLabel = spec.title;
    this.card = element('figure', {}, caption, this.readout, this.area);
    new ResizeObserver(() => this.plot?.setSize(this.size)).observe(this.area);
  }

  private get size(): { width: number; height: number } {
    return { width: this.area.clientWidth, height: this.spec.height };
  }

  /** `end` is the longest run's time by that clock. */
  draw(clock: Clock, end: number, shown: readonly boolean[]): void {
    const { curves, format, range } = this.spec;
    const unit = clock === 'steps' ? { size: 1, name: '' } : timeUnit(end);
    const tables = curves.map((curve): uPlot.AlignedData => [
      curve.map(([steps, seconds]) => ({ steps, seconds })[clock] / unit.size),
      curve.map(([, , value]) => value),
    ]);
    // A series that is never drawn gives every chart the same span.
    const span: uPlot.AlignedData = [
      [0, end / unit.size],
      [null, null],
    ];
    const when = (x: number): string => (clock === 'steps' ? `${compact(x)} steps` : duration(x * unit.size));
    const readOff = ({ data, cursor }: uPlot): void => {
      const row = focused === null ? undefined : cursor.idxs?.[focused];
      const value = focused === null || typeof row !== 'number' ? undefined : data[focused][row];
      this.readout.textContent =
        typeof value === 'number'
          ? `${this.names[focused! - 1]}: ${format(value)} at ${when(data[0][row!])}`
          : '';
    };
    const options: uPlot.Options = {
      ...this.size,
      padding: [8, 20, 0, 0],
      legend: { show: false },
      focus: { alpha: 0.35 },
      cursor: {
        y: false,
        dataIdx: nearestLogged,
        focus: { prox: Infinity },
        sync: { key: 'report', scales: ['x', null] },
      },
      scales: { x: { time: false }, y: range === undefined ? {} : { range } },
      axes: [
        axis((x) => `${tick(x)} ${unit.name}`.trim(), { size: 28, space: 70 }),
        axis((y) => format(y).replace('.0%', '%'), { size: 62 }),
      ],
      series: [
        {},
        ...curves.map((curve, run) => ({
          show: shown[run],
          stroke: colourOf(run),
          width: 1.5,
          points: { show: curve.length <= MAX_DOTS, size: 4, fill: colourOf(run) },
        })),
        { show: false },
      ],
      hooks: {
        setSeries: [
          (plot, series) => {
            if (plot.over.matches(':hover')) focused = series;
          },
        ],
        setCursor: [readOff],
      },
    };
    this.plot?.destroy();
    this.plot = new uPlot(options, uPlot.join([...tables, span]), this.area);
  }
}
