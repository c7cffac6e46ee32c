import { expect, test, vi } from 'vitest';
import { loadAgent } from '../../../agents/load-agent.js';
import { Assessor } from '../../../agents/search/assessor.js';
import { observationKey, stateKey } from '../../../agents/search/keys.js';
import { createGame } from '../../../env/index.js';
import { Pile, Side } from '../../../env/kards/state/cells.js';

/** Every position of a game of random moves. */
function positions(decks, seed) {
  const game = createGame('kards', { decks });
  const seen = [];
  for (game.reset(seed); !game.over; game.apply(game.seat().randomAction())) seen.push(game.clone());
  return seen;
}

/** The default observation does not show what is left in the mover's deck. */
function withOtherDeck(game) {
  const other = game.clone();
  const { state, player } = other;
  for (let at = 1; at < state.side(player, Side.DeckSize); at++)
    state.putInPile(player, Pile.Deck, at, state.inPile(player, Pile.Deck, 0));
  return other;
}

function assessTogether(network, games, needsPolicy = true) {
  const assessor = new Assessor(network);
  const requests = games.map((game) => assessor.request(game, needsPolicy));
  assessor.flush();
  return requests.map(({ assessment }) => assessment);
}

const viewReader = {
  act: (seat) => seat.randomAction(),
  assess: (seat) => ({ policy: [], value: JSON.stringify(seat.view()).length }),
};

test.each(['pretrained', "a user's own"])(
  '%s network tells apart what the observation does not',
  async (name) => {
    const game = positions('starters', 1)[12];
    const games = [game, withOtherDeck(game)];
    const network = name === 'pretrained' ? await loadAgent(name, game) : viewReader;
    const values = games.map((each) => network.assess(each.seat()).value);
    expect(games[1].observation(game.player)).toEqual(game.observation(game.player));
    expect(values[1]).not.toBe(values[0]);
    expect(assessTogether(network, games).map(({ value }) => value)).toEqual(values);
  },
);

test.each([
  ['pretrained', 'starters'],
  ['pretrained', 'expansion'],
  ['pretrained-v1', 'expansion'],
])('%s gives through the cache what it gives alone, on %s', async (name, decks) => {
  const games = positions(decks, 2);
  const network = await loadAgent(name, games[0]);
  const alone = games.map((game) => network.assess(game.seat()));
  expect(assessTogether(network, games, false).map(({ value }) => value)).toEqual(
    alone.map(({ value }) => value),
  );
  assessTogether(network, games).forEach(({ policy, value, likeliest }, index) => {
    expect({ policy, value }).toEqual(alone[index]);
    expect(policy[likeliest]).toBe(Math.max(...policy));
  });
});

test.each(['pretrained', 'pretrained-v1'])(
  '%s runs once for all guesses at the hidden cards',
  async (name) => {
    const game = positions('starters', 1)[12];
    const network = await loadAgent(name, game);
    const assessBatch = vi.spyOn(network, 'assessBatch');
    assessTogether(network, [game, game.resample(game.player, 1), game.resample(game.player, 2)]);
    expect(assessBatch.mock.calls.map(([seats]) => seats.length)).toEqual([1]);
  },
);

test('a value alone is not taken for a policy', async () => {
  const game = positions('starters', 1)[12];
  const network = await loadAgent('pretrained-v1', game);
  const assessor = new Assessor(network);
  const [, request] = [assessor.request(game, false), assessor.request(game)];
  assessor.flush();
  expect(request.assessment.policy).toEqual(network.policy(game.seat()));
});

test("the last decision's results are reused, unless the network has changed since", () => {
  const [root, next] = positions('starters', 1).slice(12);
  let value = 0.25;
  const network = { act: () => 0, assess: vi.fn<() => object>(() => ({ policy: [1], value })) };
  const assessor = new Assessor(network);
  function decide() {
    assessor.moveOn(root);
    network.assess.mockClear();
    const requests = [root, next].map((game) => assessor.request(game));
    expect(requests.map(({ assessment }) => assessment)).toEqual([undefined, undefined]);
    assessor.flush();
    return { value: requests[1].assessment.value, runs: network.assess.mock.calls.length };
  }
  expect([decide(), decide()]).toEqual([
    { value: 0.25, runs: 2 },
    { value: 0.25, runs: 0 },
  ]);
  value = 0.5;
  expect(decide()).toEqual({ value: 0.5, runs: 2 });
});

test('a key changes with each bit of each cell, and not with what was hashed before', () => {
  const cells = new Int32Array(203);
  const first = stateKey(cells);
  const keys = new Set([first]);
  for (let bit = 0; bit < 32 * cells.length; bit++) {
    cells[bit >> 5] = 1 << bit;
    keys.add(stateKey(cells));
    cells.fill(0);
  }
  expect(keys.size).toBe(1 + 32 * cells.length);

  const game = positions('starters', 1)[12];
  const observed = observationKey(game);
  stateKey(new Int32Array(50_000).fill(-1));
  expect([stateKey(cells), observationKey(game)]).toEqual([first, observed]);
});
