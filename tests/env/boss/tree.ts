import { createGame } from '../../../env/index.js';

/** Every hand of `size` cards that `deck` can supply. */
export function handsFrom(deck, size) {
  const hands = [];
  for (let good = 0; good <= deck[0]; good++) {
    for (let evil = 0; evil <= deck[1]; evil++) {
      const neutral = size - good - evil;
      if (neutral >= 0 && neutral <= deck[2]) hands.push([good, evil, neutral]);
    }
  }
  return hands;
}

const choose = (from, count) => (count === 0 ? 1 : (choose(from - 1, count - 1) * from) / count);
const waysToDraw = (deck, hand) => hand.reduce((ways, count, type) => ways * choose(deck[type], count), 1);

/** A game for each distinct deal, with the chance of that deal. */
export function allDeals(options) {
  const model = createGame('boss', options);
  const { copies, handSize } = model.ruleset.options;
  const deck = [copies, copies, copies];
  const allWays = choose(3 * copies, handSize) * choose(3 * copies - handSize, handSize);
  return handsFrom(deck, handSize).flatMap((player) => {
    const rest = deck.map((count, type) => count - player[type]);
    return handsFrom(rest, handSize).map((boss) => {
      const game = model.clone();
      game.reset(0, { hands: { player, boss } });
      return { game, player, boss, chance: (waysToDraw(deck, player) * waysToDraw(rest, boss)) / allWays };
    });
  });
}

export function after(game, action) {
  const next = game.clone();
  next.apply(action);
  return next;
}

/** Calls `visit` on the game and on every game that can follow from it. */
export function walk(game, visit) {
  visit(game);
  for (const action of game.legalActions()) walk(after(game, action), visit);
}

/** Plays moves by their names, such as 'follow 2 good'. */
export function play(game, ...moves) {
  const names = game.ruleset.encoding.actions.map(({ name }) => name);
  for (const move of moves) game.apply(names.indexOf(move));
  return game;
}

/** A fight with both hands fixed, as [good, evil, neutral]. */
export function fightWith(player, boss, options = {}) {
  const game = createGame('boss', options);
  game.reset(0, { hands: { player, boss } });
  return game;
}
