import { deepStrictEqual as same, ok } from 'node:assert/strict';
import { type BossGame, CardType } from '../../../env/index.js';

/** Every card dealt is in a hand, in the pile or folded away, and each side's bounds hold the truth. */
export function checkBossCards(game: BossGame) {
  const views = [game.view(0), game.view(1)];
  for (const type of Object.values(CardType)) {
    const folded = [0, 0];
    let staked = [0, 0];
    views[0].moves.forEach(({ player, action }, index) => {
      if (action === 'follow') return void (staked[player] += views[player].moves[index].cards[type]);
      if (action === 'fold') staked.forEach((count, side) => (folded[side] += count));
      staked = [0, 0];
    });
    const held = views.map(({ hand, stake }) => hand[type] + stake[type]);
    const dealt = views[0].dealt[type] + views[1].dealt[type];
    same(held[0] + held[1] + folded[0] + folded[1], dealt);
    ok(dealt <= views[0].copies);
    views.forEach(({ other, out, stake }, side) => {
      same(stake[type], staked[side]);
      ok(other.atLeast[type] <= held[1 - side] && held[1 - side] <= other.atMost[type], 'bounds hold');
      ok(folded[side] <= out[type] && out[type] <= folded[0] + folded[1], 'cards known to be out are out');
    });
  }
}
