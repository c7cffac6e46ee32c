import { type Floor, FLOORS } from '../../env/boss/options.js';
import { type Seed, seedToInteger } from '../../env/core/random.js';
import type { Localized } from '../../env/core/text/language.js';

/** The tower is the floors in order. A win climbs to the next, and a loss ends the climb. */

export const FIRST_FLOOR: Floor = FLOORS[0];

/** Null at the top. */
export const floorAbove = (floor: Floor): Floor | null => FLOORS[FLOORS.indexOf(floor) + 1] ?? null;

/** The climb's seed deals every floor, and no two alike. */
export const floorSeed = (seed: Seed, floor: Floor): number =>
  seedToInteger(`${seedToInteger(seed)} floor ${floor}`);

/** What a finished fight means for the climb. */
export function towerNews(floor: Floor, hasWon: boolean): Localized {
  const next = floorAbove(floor);
  if (!hasWon) return { en: `Your climb ends on floor ${floor}.`, zh: `你的登塔之旅止步于第${floor}层。` };
  if (next === null)
    return { en: 'All three bosses are beaten. The tower is yours!', zh: '三位BOSS全部击败，你登上了塔顶！' };
  return {
    en: `Floor ${floor} is cleared. You climb to floor ${next}.`,
    zh: `第${floor}层已通过，你登上了第${next}层。`,
  };
}
