import type { BossGame } from '../../env/boss/game.js';
import type { Floor } from '../../env/boss/options.js';
import { createGame } from '../../env/games.js';
import type { Beginning } from './beginning.js';
import { floorAbove, floorSeed } from './tower.js';

/** Null outside the tower. */
export const towerFloor = ({ game, setting }: Beginning): Floor | null =>
  setting.towerSeed === undefined ? null : (game as BossGame).ruleset.options.floor;

/** The fight that a win leads to. Null at the top of the tower, and outside it. */
export function fightAbove(below: Beginning): Beginning | null {
  const { setting, file } = below;
  const floorBelow = towerFloor(below);
  const floor = floorBelow && floorAbove(floorBelow);
  if (floor === null) return null;
  return {
    game: createGame('boss', { floor }),
    setting: { ...setting, hintsUsed: 0 },
    from: floorSeed(setting.towerSeed!, floor),
    file,
  };
}

/** This fight, and those above it. */
export function fightsFrom(first: Beginning): Beginning[] {
  const next = fightAbove(first);
  return next === null ? [first] : [first, ...fightsFrom(next)];
}
