/** What the page of a command's result is given. All its strings are shown as text. */
export interface ResultPage {
  /** Such as "deck report". */
  readonly kind: string;
  readonly title: string;
  /** Paragraphs under the title. */
  readonly summary: readonly string[];
  /** The figures of a row share the page's width. */
  readonly rows: readonly (readonly Figure[])[];
}

export type Figure = LineFigure | BarFigure | TableFigure;

/** `percent` and `points` are for shares from 0 to 1, as in 52.0% and +2.0. */
export type NumberFormat = 'percent' | 'points' | 'number';

interface Caption {
  readonly title: string;
  readonly note: string;
}

export interface Series {
  readonly name: string;
  /** In the order of x, with no x twice. A note is shown while the pointer is near its point. */
  readonly points: readonly (readonly [x: number, y: number, note?: string])[];
  /** For each point, how far a band reaches above and below it. */
  readonly margins?: readonly number[];
  /** Large dots and no line, to mark places on another series. */
  readonly dots?: boolean;
}

export interface LineFigure extends Caption {
  readonly type: 'lines';
  /** What x counts, as in "at move 12". */
  readonly x: string;
  readonly format: NumberFormat;
  readonly range?: [low: number, high: number];
  readonly series: readonly Series[];
}

export interface Bar {
  readonly label: string;
  readonly value: number;
  readonly interval?: readonly [low: number, high: number];
  /** It gets another colour. */
  readonly marked?: boolean;
}

export interface BarFigure extends Caption {
  readonly type: 'bars';
  readonly format: NumberFormat;
  readonly bars: readonly Bar[];
}

export interface TableFigure extends Caption {
  readonly type: 'table';
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** How many columns hold text and sit left. The default is 1. */
  readonly textColumns?: number;
}
