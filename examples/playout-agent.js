// An agent for either game. It imagines the hidden cards, and plays each legal action out at random.
// Any command takes it by its path: kards-gym arena boss examples/playout-agent.js honest

const PLAYOUTS = 8;

/** @type {import('kards-gym').Agent} */
export default {
  act(seat) {
    const actions = seat.legalActions();
    const totals = actions.map(() => 0);
    for (let round = 0; round < PLAYOUTS; round++) {
      // Chance that comes from the seat keeps games repeatable.
      const seed = seat.randomBelow(1_000_000);
      const imagined = seat.resample(seed);
      actions.forEach((action, index) => {
        const game = imagined.clone();
        game.apply(action);
        game.playout(seed);
        totals[index] += game.reward(seat.player);
      });
    }
    return actions[totals.indexOf(Math.max(...totals))];
  },
};
