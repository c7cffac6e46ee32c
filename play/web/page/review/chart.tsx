import type { VNode } from 'preact';
import type { Review } from '../../protocol/messages.js';
import type { Series } from '../../protocol/review.js';
import { useWords } from '../words.js';
import { percent, VERDICT_SIGNS } from './figures.js';

/** At most this many turns are numbered. */
const MAX_TICKS = 10;

/** The latest figure up to this position. */
export const chanceAt = (chances: Series, index: number): number | undefined =>
  (chances.findLast(([at]) => at <= index) ?? chances.at(0))?.[1];

interface ChartProps {
  review: Review;
  index: number;
  go(index: number): void;
}

/** The watched seat's chance to win over the game, with its mistakes. It is also the slider. */
export function Chart({ review, index, go }: ChartProps): VNode {
  const words = useWords().review;
  const { chances, turns, length, report, scene } = review;
  const place = (at: number, chance: number = 0): Record<string, number> => ({
    '--x': at / length,
    '--y': chance,
  });
  const points = chances.map(([at, chance]) => `${at},${1 - chance}`).join(' ');
  const spacing = Math.ceil(turns.length / MAX_TICKS);
  return (
    <div class="chart">
      <div class="y-axis" aria-hidden="true">
        {[1, 0.5, 0].map((chance) => (
          <span key={chance}>{percent(chance)}</span>
        ))}
      </div>
      <div class="plot">
        <svg viewBox={`0 0 ${length} 1`} preserveAspectRatio="none" aria-hidden="true">
          {chances.length > 0 && <polygon points={`${chances[0][0]},1 ${points} ${chances.at(-1)![0]},1`} />}
          <line x2={length} y1={0.5} y2={0.5} />
          <polyline points={points} />
        </svg>
        <input
          type="range"
          max={length}
          value={index}
          aria-label={words.position}
          onInput={({ currentTarget }) => go(currentTarget.valueAsNumber)}
        />
        {report?.mistakes.map(({ index: at, verdict, text }) => (
          <button
            key={at}
            class={`sign-of ${verdict}`}
            style={place(at, chanceAt(chances, at))}
            title={words.rated(words.verdicts[verdict], text)}
            aria-label={words.rated(words.verdicts[verdict], text)}
            aria-current={at === index}
            onClick={() => go(at)}
          >
            {VERDICT_SIGNS[verdict]}
          </button>
        ))}
      </div>
      <span class="axis-name" aria-hidden="true">
        {words.axis[scene.game]}
      </span>
      <div class="x-axis" aria-hidden="true">
        {turns
          .filter((_, rank) => rank % spacing === 0)
          .map(([at, turn]) => (
            <span key={at} style={place(at)}>
              {turn}
            </span>
          ))}
      </div>
    </div>
  );
}
