import type { ResultSetup } from '../../agents/game-for-agents.js';
import { plural } from '../../env/core/text/numbers.js';
import { oneLine } from '../../env/core/text/paint.js';

const MAX_NAMES_LISTED = 8;

/** A list's items are names, or decks, cards and positions that may have one. */
function describeValue(value: unknown): string {
  if (!Array.isArray(value)) return String(value);
  const names = value
    .slice(0, MAX_NAMES_LISTED)
    .map((item) => (typeof item === 'object' ? (item.id ?? item.name ?? 'unnamed') : item));
  const rest = value.length - names.length;
  return `${names.join(', ') || 'none'}${rest > 0 ? ` and ${plural(rest, 'other')}` : ''}`;
}

export const describeOptions = (options: object | undefined): string =>
  options === undefined
    ? 'options not recorded'
    : Object.entries(options)
        .map(([name, value]) => `${name} ${describeValue(value)}`)
        .join('; ');

/** Such as `kards-gym 0.2.0, boss: floor 7; handSize 7; copies 7; roundLimit 16.` */
export const describeSetup = ({
  version,
  game,
  options,
}: Omit<ResultSetup, 'options'> & { options?: object }): string =>
  oneLine(`kards-gym ${version}, ${game}: ${describeOptions(options)}.`);
