import { expect, test } from 'vitest';
import { after, allDeals } from './tree.js';

/** The whole game tree, built once. A node's `view` is a number that stands for its mover's view. */
const viewIds = new Map();
const decisions = [];

function viewId(game, player) {
  const view = JSON.stringify(game.view(player));
  if (!viewIds.has(view)) viewIds.set(view, viewIds.size);
  return viewIds.get(view);
}

function expand(game) {
  if (game.over) return { rewards: [game.reward(0), game.reward(1)] };
  const children = game.legalActions().map((action) => expand(after(game, action)));
  const node = { mover: game.player, view: viewId(game, game.player), children };
  decisions.push(node);
  return node;
}

const deals = allDeals({ handSize: 3, copies: 3, roundLimit: 2 }).map(({ game, chance }) => ({
  node: expand(game),
  chance,
}));

test('the small fight has 55 deals, 67,378 decision nodes and 28,192 information sets', () => {
  expect([deals.length, decisions.length, viewIds.size]).toEqual([55, 67_378, 28_192]);
});

/** The best value for `player` against uniform play. It takes one action for all worlds with the same view. */
function bestResponse(worlds, player) {
  const byView = new Map();
  let value = 0;
  function advance({ node, chance }) {
    if (node.rewards) value += chance * node.rewards[player];
    else if (node.mover === player)
      byView.set(node.view, [...(byView.get(node.view) ?? []), { node, chance }]);
    else for (const child of node.children) advance({ node: child, chance: chance / node.children.length });
  }
  worlds.forEach(advance);
  for (const group of byView.values()) {
    const values = group[0].node.children.map((_, action) =>
      bestResponse(
        group.map(({ node, chance }) => ({ node: node.children[action], chance })),
        player,
      ),
    );
    value += Math.max(...values);
  }
  return value;
}

test('uniform play in the small fight is exploitable by 0.90584', () => {
  expect((bestResponse(deals, 0) + bestResponse(deals, 1)) / 2).toBeCloseTo(0.90584, 5);
});
