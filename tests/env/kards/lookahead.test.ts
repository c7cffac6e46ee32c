import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { createGame, make } from '../../../env/index.js';
import { randomOptions } from '../../../tools/generator/random-cards.js';
import { board, CHOICE, copies, damage, does, ENEMIES, fullGame, infantry, order } from './board.js';

const { observation: FIELDS, actions: ACTIONS } = createGame('kards').encodingOf('lookahead');

/** The values that are not 0, for each action that the lookahead lists. */
function listed(game) {
  const rows = {};
  game.observation(game.player, 'lookahead').forEach((value, at) => {
    const [, action, name] = (value > 0 && /^action\[(\d+)]\.(.+)/.exec(FIELDS[at].name)) || [];
    if (name !== undefined) (rows[action] ??= { kind: ACTIONS[action].kind })[name] = value;
  });
  return rows;
}

const ofKind = (game, kind) => Object.values(listed(game)).filter((row) => row.kind === kind);

function* positions(options, games, stride) {
  const game = createGame('kards', options);
  for (let seed = 0; seed < games; seed++) {
    game.reset(seed);
    for (let step = 0; !game.over && step < 90; step++) {
      if (step % stride === 0) yield game;
      game.apply(game.seat().randomAction());
    }
  }
}

test('an attack says what dies and what it costs', () => {
  const [battle] = board({ front: [infantry(3, 4, { activationCost: 1 })], enemy: [infantry(2, 3)] });
  const [kill] = ofKind(battle.game, 'attack').filter((row) => row['down.enemy.support']);
  expect(kill).toMatchObject({
    spent: 1,
    'down.enemy.attack': 2,
    'down.enemy.defense': 3,
    'down.own.defense': 2,
  });
  expect(kill['down.own.front']).toBeUndefined();
});

test('an attack that destroys the HQ wins, and is preferred', () => {
  const [battle] = board({ front: [infantry(20, 1)], enemy: [infantry(1, 1)] });
  expect(ofKind(battle.game, 'attack').filter(({ wins }) => wins)).toMatchObject([
    { preference: 100, startsWin: 1 },
  ]);
});

test('an order is rated with its best target, and its copies are listed once', () => {
  const shot = order(does({ ...ENEMIES, ...CHOICE }, damage(3)));
  const battle = fullGame(copies(20, shot));
  for (const each of [infantry(1, 9), infantry(5, 3)])
    battle.debug.place(each, 1 - battle.activePlayer, 'support');
  expect(ofKind(battle.game, 'play')).toMatchObject([
    { asks: 1, 'down.enemy.attack': 5, 'down.own.hand': 1 },
  ]);
});

test.each([
  ['random decks', () => [{ decks: 'random' }]],
  ['the expansion', () => [{ decks: 'expansion' }]],
  ['generated cards', () => [1, 2, 3].map((seed) => randomOptions(seed))],
])('with %s, it is in range, lists legal actions, keeps secrets and changes nothing', (_, optionsOf) => {
  const highs = Uint8Array.from(FIELDS, ({ high }) => high);
  const preferences = ACTIONS.map((__, action) =>
    FIELDS.findIndex(({ name }) => name === `action[${action}].preference`),
  );
  let count = 0;
  for (const game of optionsOf().flatMap((options) =>
    Array.from(positions(options, 2, 5), (one) => one.clone()),
  )) {
    const saved = game.save();
    const bytes = game.observation(game.player, 'lookahead');
    const actions = [...preferences.keys()].filter((action) => bytes[preferences[action]] > 0);
    expect(bytes.findIndex((value, at) => value > highs[at])).toBe(-1);
    expect(actions.length).toBeGreaterThan(0);
    expect(game.legalActions()).toEqual(expect.arrayContaining(actions));
    expect(
      Buffer.compare(game.resample(game.player, count++).observation(game.player, 'lookahead'), bytes),
    ).toBe(0);
    expect(Buffer.compare(game.save(), saved)).toBe(0);
  }
  expect(count).toBeGreaterThan(20);
});

test('the waiting player gets the default observation alone', () => {
  const game = Array.from(positions({}, 1, 30), (one) => one.clone())[1];
  const [plain, bytes] = ['default', 'lookahead'].map((kind) => game.observation(1 - game.player, kind));
  expect(bytes.slice(0, plain.length)).toEqual(plain);
  expect(bytes.slice(plain.length).some(Boolean)).toBe(false);
});

test('an env gives it, and the boss fight has none', () => {
  const env = make('Kards-v0', { observation: 'lookahead' });
  const [observation] = env.reset({ seed: 3 });
  expect(Buffer.compare(observation, env.game.observation(env.game.player, 'lookahead'))).toBe(0);
  expect(() => make('BossFight-v0', { observation: 'lookahead' })).toThrow('only the default observation');
});

// Stored networks read these values. That includes those that come from greedy's evaluation.
test('its values do not change', () => {
  const hashes = ['starters', 'random', 'expansion'].map((decks) => {
    const hash = createHash('sha256');
    for (const game of positions({ decks }, 8, 2)) hash.update(game.observation(game.player, 'lookahead'));
    return hash.digest('hex').slice(0, 16);
  });
  expect(hashes).toMatchInlineSnapshot(`
    [
      "e4e722e4b98ed2e2",
      "d76ced316bb9f499",
      "4fdb9eb816f8069a",
    ]
  `);
});
