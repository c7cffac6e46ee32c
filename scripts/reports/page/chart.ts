import uPlot from 'uplot';
import type { Series } from './data.js';
import { element, figure } from './element.js';
import { colourOf, themeColour } from './look.js';

export interface ChartSpec {
  readonly title: string;
  readonly note: string;
  readonly format: (value: number) => string;
  readonly range?: uPlot.Scale.Range;
  readonly height: number;
  /** Charts of one group share their cursor and their zoom. */
  readonly group?: string;
}

export interface HorizontalAxis {
  readonly range: readonly [start: number, end: number];
  /** What follows each number on the axis. */
  readonly unit: string;
  describe(x: number): string;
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

/** Series have their points at different places, so most rows of the joined table are blank for any one of them. */
function nearestRow({ data }: uPlot, series: number, row: number): number {
  const values = data[series];
  for (let reach = 0; reach < values.length; reach++) {
    for (const near of [row - reach, row + reach]) if (values[near] !== undefined) return near;
  }
  return row;
}

/** The series under the pointer. Every chart of the group reads off that one. */
let focused: number | null = null;

/** A line chart. Pointing reads off the nearest series, and dragging zooms. */
export class Chart {
  readonly card: HTMLElement;
  plot: uPlot | undefined;
  /** The top and bottom of each series' band. */
  private edges = new Map<number, [number, number]>();
  private readonly readout: HTMLElement = element('output');
  private readonly area: HTMLElement = element('div', { role: 'img' });

  constructor(private readonly spec: ChartSpec) {
    this.area.ariaLabel = spec.title;
    this.card = figure(spec, this.readout, this.area);
    new ResizeObserver(() => this.plot?.setSize(this.size)).observe(this.area);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.plot?.redraw(false));
  }

  private get size(): { width: number; height: number } {
    return { width: this.area.clientWidth, height: this.spec.height };
  }

  show(index: number, isShown: boolean): void {
    for (const part of [index + 1, ...(this.edges.get(index) ?? [])])
      this.plot?.setSeries(part, { show: isShown }, false);
  }

  draw(series: readonly Series[], horizontal: HorizontalAxis, shown: readonly boolean[] = []): void {
    const { format, range, group } = this.spec;
    const table = ({ points, margins }: Series, side: number): uPlot.AlignedData => [
      points.map(([x]) => x),
      points.map(([, y], at) => y + side * (margins?.[at] ?? 0)),
    ];
    const banded = series.flatMap(({ margins }, index) => (margins === undefined ? [] : [index]));
    // In uPlot's numbering, the x axis comes first, then the lines, and then the bands' edges.
    const firstEdge = 1 + series.length;
    this.edges = new Map(
      banded.map((index, band) => [index, [firstEdge + 2 * band, firstEdge + 2 * band + 1]]),
    );
    const tables = [
      ...series.map((one) => table(one, 0)),
      ...banded.flatMap((index) => [table(series[index], 1), table(series[index], -1)]),
    ];
    // A series that is never drawn gives every chart the same span.
    const span: uPlot.AlignedData = [[...horizontal.range], [null, null]];
    const readOff = ({ data, cursor }: uPlot): void => {
      const row = focused === null ? undefined : cursor.idxs?.[focused];
      const value = focused === null || typeof row !== 'number' ? undefined : data[focused][row];
      this.readout.textContent = '';
      if (typeof value !== 'number') return;
      const { name, points } = series[focused! - 1];
      const [x, , note] = points.find(([at]) => at === data[0][row!])!;
      this.readout.textContent = `${name}: ${format(value)} at ${horizontal.describe(x)}${note ? `. ${note}` : ''}`;
    };
    const options: uPlot.Options = {
      ...this.size,
      padding: [8, 20, 0, 0],
      legend: { show: false },
      focus: { alpha: 0.35 },
      cursor: {
        y: false,
        dataIdx: (plot, index, row) => (index < firstEdge ? nearestRow(plot, index, row) : null),
        focus: { prox: Infinity },
        ...(group && { sync: { key: group, scales: ['x', null] } }),
      },
      scales: { x: { time: false }, y: range === undefined ? {} : { range } },
      axes: [
        axis((x) => `${tick(x)} ${horizontal.unit}`.trim(), { size: 28, space: 70 }),
        axis((y) => format(y).replace('.0%', '%'), { size: 62 }),
      ],
      series: [
        {},
        ...series.map(({ points, dots = false }, index) => ({
          show: shown[index] ?? true,
          stroke: colourOf(index),
          width: dots ? 0 : 1.5,
          points: { show: dots || points.length <= MAX_DOTS, size: dots ? 9 : 4, fill: colourOf(index) },
        })),
        // The edges of a band have no line, and a wide band must not flatten the curves.
        ...banded.flatMap((index) => {
          const edge = { show: shown[index] ?? true, auto: false, width: 0, points: { show: false } };
          return [edge, { ...edge }];
        }),
        { show: false },
      ],
      bands: Array.from(this.edges, ([index, edges]) => ({
        series: edges,
        fill: `color-mix(in srgb, ${colourOf(index)} 18%, transparent)`,
      })),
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
