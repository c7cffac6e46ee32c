import { createGame } from '../../../../env/index.js';
import { place } from '../../../../env/kards/rules/battlefield.js';
import { addToHand } from '../../../../env/kards/rules/hand.js';
import { revealFromHand } from '../../../../env/kards/rules/piles.js';
import { setKredits } from '../../../../env/kards/rules/kredits.js';
import { finishAction } from '../../../../env/kards/rules/perform.js';
import { FRONT, Global, hqOf, Side, Stat } from '../../../../env/kards/state/cells.js';
import { lengthOf } from '../../../../env/kards/state/line.js';

/** Player 0 to move on turn 5. Each side is `{ hq, hand, support, front }`, and units are numbered in that order. */
export function position({ own = {}, enemy = {}, kredits = 5, seed = 0, ...options }) {
  const game = createGame('kards', { mulligan: false, ...options });
  game.reset(seed);
  const { state } = game;
  state.setGlobal(Global.Turn, 5);
  [own, enemy].forEach(({ hq = 20, hand = [], support = [], front = [] }, player) => {
    while (state.side(player, Side.HandSize) > 0) revealFromHand(state, player, 0);
    for (const id of hand) addToHand(state, player, state.table.card(id), 0);
    for (const [line, ids] of [
      [player, support],
      [FRONT, front],
    ]) {
      for (const id of ids) place(state, state.table.card(id), player, line, lengthOf(state.line(line)));
    }
    state.setStat(hqOf(player), Stat.Defense, hq);
    state.setSide(player, Side.Slots, 5);
    setKredits(state, player, kredits);
  });
  finishAction(state);
  game.updateLegalActions();
  return game;
}

export const unit = (id: string, type: string, cost: number, attack: number, defense: number) => ({
  id,
  name: id,
  nation: 'germany',
  type,
  cost,
  activationCost: 1,
  attack,
  defense,
});
