import { percent, signedPoints, threeDigits, whole } from '../numbers.js';
import { Chart } from './chart.js';
import type { BarFigure, Figure, LineFigure, NumberFormat, ResultPage } from './data.js';
import { element, figure, pageData, showPage, table } from './element.js';
import { colourOf } from './look.js';

const FORMATS: Readonly<Record<NumberFormat, (value: number) => string>> = {
  percent,
  points: signedPoints,
  number: threeDigits,
};

function lines({ title, note, x, format, range, series }: LineFigure): HTMLElement {
  const chart = new Chart({ title, note, format: FORMATS[format], range, height: 280 });
  const places = series.flatMap(({ points }) => points.map(([place]) => place));
  const start = places.length === 0 ? 0 : Math.min(...places);
  const end = Math.max(start + 1, ...places);
  chart.draw(series, { range: [start, end], unit: '', describe: (place) => `${x} ${whole(place)}` });
  const keys = series.map(({ name }, index) => {
    const dot = element('span', { ariaHidden: 'true' }, '● ');
    dot.style.color = colourOf(index);
    return element('span', {}, dot, name);
  });
  if (keys.length > 1) chart.card.append(element('div', { className: 'legend' }, ...keys));
  return chart.card;
}

function bars(data: BarFigure): HTMLElement {
  const format = FORMATS[data.format];
  const ends = data.bars.flatMap(({ value, interval = [] }) => [value, ...interval]);
  const [low, high] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const stretch = (className: string, from: number, to: number): HTMLElement => {
    const made = element('div', { className });
    made.style.left = percent((Math.min(from, to) - low) / (high - low || 1));
    made.style.width = percent(Math.abs(to - from) / (high - low || 1));
    return made;
  };
  const list = element('div', { className: 'bars' });
  for (const { label, value, interval, marked } of data.bars) {
    const track = element('div', { className: 'track' }, stretch(marked ? 'bar marked' : 'bar', 0, value));
    if (interval !== undefined) {
      track.append(stretch('interval', ...interval));
      track.title = interval.map(format).join(' to ');
    }
    list.append(element('span', {}, label), track, element('span', {}, format(value)));
  }
  return figure(data, list);
}

function draw(data: Figure): HTMLElement {
  if (data.type === 'table') return figure(data, table(data.head, data.rows, data.textColumns));
  return data.type === 'lines' ? lines(data) : bars(data);
}

const { kind, title, summary, rows } = pageData<ResultPage>();
showPage(
  kind,
  title,
  ...summary.map((text) => element('p', { className: 'verdict' }, text)),
  ...rows.map((row) => element('div', { className: 'charts' }, ...row.map(draw))),
);
