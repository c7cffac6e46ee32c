import type { Decision, MoveOption, Verdict } from '../../protocol/review.js';

export const percent = (chance: number): string => `${Math.round(100 * chance)}%`;

/** A change of a chance, in percentage points. */
export function points(change: number): string {
  const rounded = Math.round(100 * change);
  return rounded < 0 ? `−${-rounded}` : rounded > 0 ? `+${rounded}` : '0';
}

/** As chess writes them. Only the mistakes have one. */
export const VERDICT_SIGNS: Readonly<Partial<Record<Verdict, string>>> = {
  inaccuracy: '?!',
  mistake: '?',
  blunder: '??',
};

/** The move to draw on the board: the one that was picked, the better one after a mistake, or the one that was made. */
export function shownOption({ options, verdict }: Decision, picked: number | null): MoveOption | undefined {
  const isMistake = verdict !== null && verdict in VERDICT_SIGNS;
  return (
    options.find(({ action }) => action === picked) ?? options.find(({ isPlayed }) => isMistake || isPlayed)
  );
}
