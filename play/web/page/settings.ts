// The page's settings are kept in its URL, so that a reload keeps them.
import { type Language, LANGUAGES } from '../../../env/core/text/language.js';
import type { ReviewPosition } from '../protocol/review.js';

export function writeSetting(name: string, value: string | null): void {
  const url = new URL(location.href);
  if (value === null) url.searchParams.delete(name);
  else url.searchParams.set(name, value);
  history.replaceState(null, '', url);
}

export const readSetting = (name: string): string | null => new URL(location.href).searchParams.get(name);

export const chosenLanguage = (): Language | null =>
  LANGUAGES.find((name) => name === readSetting('lang')) ?? null;

export function writePosition(at: ReviewPosition | null): void {
  writeSetting('review', at && [at.game, at.index, at.seat, +at.showsAll].join('-'));
}

export function readPosition(): ReviewPosition | null {
  const [, game, index, seat, all] =
    /^(\d{1,9})-(\d{1,9})-([01])-([01])$/.exec(readSetting('review') ?? '') ?? [];
  return game ? { game: +game, index: +index, seat: seat === '1' ? 1 : 0, showsAll: all === '1' } : null;
}
