import { LINE_SIZE } from '../../../env/kards/state/limits.js';
import type { Hq, KardsView, Unit } from '../../../env/kards/encoding/view.js';

/** Everything on the battlefield, by place: a gap for each position that is not taken. */
export function placesOf(view: KardsView): (Unit | Hq | undefined)[] {
  return [view.own.support, view.front, view.enemy.support].flatMap((line) =>
    Array.from({ length: LINE_SIZE }, (_, position) => line.at(position)),
  );
}

export const unitsIn = (view: KardsView): Unit[] =>
  placesOf(view).filter((thing): thing is Unit => thing !== undefined && thing.id !== 'hq');
