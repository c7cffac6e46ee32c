import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeGame, readCheckpoint } from '../../agents/checkpoints/checkpoint.js';
import { resolveSettings } from '../../agents/checkpoints/settings.js';
import { gameForAgents } from '../../agents/game-for-agents.js';
import { HELD_OUT_CARDS, rulesOf } from '../../benchmarks/held-out-cards.js';
import { EXPANSION_CARDS } from '../../env/kards/cards/expansion/expansion.js';
import { STARTER_CARDS } from '../../env/kards/cards/starters/starters.js';
import unseen from '../../evaluation/suite/unseen-cards.json' with { type: 'json' };
import { RECIPES, shippedOptions } from '../../tools/retrain/recipes.js';
import { abilityShapes } from '../../tools/retrain/remade-cards.js';

const recipes = Object.fromEntries(Object.entries(RECIPES).map(([name, recipe]) => [name, { ...recipe }]));

const stepsBehind = (name) =>
  name === undefined ? 0 : recipes[name].steps + stepsBehind(recipes[name].from);

const widthOf = ({ width, from }) => (from === undefined ? width : widthOf(recipes[from]));

test.each(readdirSync('agents/pretrained').filter((name) => name in recipes))(
  '%s was trained by its recipe, to the end',
  async (name) => {
    const recipe = recipes[name];
    const { record } = readCheckpoint(`agents/pretrained/${name}`);
    const game = await gameForAgents(recipe.game, [], {}, { training: true });
    const described = describeGame(game);
    expect(record).toMatchObject({
      ...described,
      options: shippedOptions(described.options),
      settings: resolveSettings({ width: widthOf(recipe), ...recipe }, game.ruleset),
      opponents: recipe.opponent ?? ['league'],
      budget: { unit: 'steps', total: recipe.steps },
    });
    expect(record.steps).toBeGreaterThanOrEqual(recipe.steps);
    expect(record.origin?.from).toBe(recipe.from && `runs/pretrained-${recipe.from}`);
    expect((record.origin?.steps ?? 0) / 1e6).toBeCloseTo(stepsBehind(recipe.from) / 1e6);
  },
);

test('no training card is a remixed card, or has an ability of an unseen card', () => {
  const added = Object.values(recipes).flatMap(({ game }) => game.ruleset.options.cards ?? []);
  const trained = [...STARTER_CARDS, ...EXPANSION_CARDS, ...added.filter((card) => typeof card !== 'string')];
  expect(new Set(trained.map((card) => JSON.stringify(card))).size).toBeGreaterThan(4000);
  const [rules, shapes] = [new Set(trained.map(rulesOf)), new Set(trained.flatMap(abilityShapes))];
  expect(HELD_OUT_CARDS.filter((card) => rules.has(rulesOf(card)))).toEqual([]);
  expect(unseen.cards.filter((card) => abilityShapes(card).length === 0)).toEqual([]);
  expect(unseen.cards.flatMap(abilityShapes).filter((shape) => shapes.has(shape))).toEqual([]);
});
