import { expect, test } from 'vitest';
import { after, allDeals, walk } from './tree.js';

const deals = allDeals({ handSize: 3, copies: 3, roundLimit: 2 });

test('the small fight has 55 deals, 67,378 decision nodes and 28,192 information sets', () => {
  let nodes = 0;
  const views = new Set();
  for (const deal of deals) {
    walk(deal.game, (game) => {
      if (game.over) return;
      nodes++;
      views.add(JSON.stringify(game.view(game.player)));
    });
  }
  expect([deals.length, nodes, views.size]).toEqual([55, 67_378, 28_192]);
});

/** The best value for `player` against uniform play, over worlds that it cannot tell apart. */
function bestResponse(worlds, player) {
  const alike = new Map();
  for (const world of worlds) {
    const view = JSON.stringify(world.game.view(player));
    alike.set(view, [...(alike.get(view) ?? []), world]);
  }
  let value = 0;
  for (const group of alike.values()) {
    const { game } = group[0];
    const actions = game.legalActions();
    const share = game.player === player ? 1 : 1 / actions.length;
    const values = actions.map((action) =>
      bestResponse(
        group.map((world) => ({ game: after(world.game, action), chance: world.chance * share })),
        player,
      ),
    );
    if (game.over) value += group.reduce((sum, { chance }) => sum + chance * game.reward(player), 0);
    else value += game.player === player ? Math.max(...values) : values.reduce((sum, each) => sum + each);
  }
  return value;
}

test('uniform play in the small fight is exploitable by 0.90584', () => {
  expect((bestResponse(deals, 0) + bestResponse(deals, 1)) / 2).toBeCloseTo(0.90584, 5);
});
