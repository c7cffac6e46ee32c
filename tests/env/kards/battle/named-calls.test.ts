import { expect, test } from 'vitest';
import { BattleEngine } from '../../../../env/index.js';

test.each([1, 2, 3, 4, 5, 6])(
  'each numbered action has a named call that does the same, or is refused alike (seed %i)',
  (seed) => {
    const battle = new BattleEngine({ seed, decks: 'starters', mulligan: false });
    const twin = battle.game.clone();
    const calls = () => {
      const player = battle.activePlayer;
      const things = battle.battlefield.lines.flat();
      const places = [0, 1, 2, 3, 4];
      return [
        () => battle.endTurn(),
        ...things.map((thing) => () => battle.choose(thing)),
        ...battle
          .hand(player)
          .flatMap((card) => [
            () => battle.playOrder(card, player),
            () => battle.arm(card, player),
            ...places.map((at) => () => battle.deployUnitToSupport(card, player, at)),
          ]),
        ...things.flatMap(({ id }) => [
          ...places.map((at) => () => battle.moveUnit(id, ['front', at], player)),
          ...things.map((target) => () => battle.attackTarget(id, target, player)),
        ]),
      ];
    };
    const viewAfter = (game) => JSON.stringify(game.view(1 - twin.player));
    while (!twin.over) {
      const byNumber = twin.legalActions().map((action) => {
        const copy = twin.clone();
        copy.apply(action);
        return viewAfter(copy);
      });
      battle.game.copyFrom(twin);
      const byName = calls().flatMap((call) => {
        battle.game.copyFrom(twin);
        return call().success ? [viewAfter(battle.game)] : [];
      });
      expect([...new Set(byName)].sort().join() === [...new Set(byNumber)].sort().join()).toBe(true);
      twin.apply(twin.seat().randomAction());
    }
  },
);
