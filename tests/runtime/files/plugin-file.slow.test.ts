import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadPlugin, readKardsFiles } from '../../../runtime/files/kards-files.js';
import { createGame, make } from '../../../env/games.js';
import { unit } from '../../env/kards/checks/samples.js';
import { scratch } from '../../scratch.js';
import { cliJson, cliMistake } from '../../scripts/run-cli.js';

const plugin = ['entrenched', 'attacks-hq', 'pinned', 'bombard'].map((name) => `examples/plugins/${name}.js`);
const files = { plugin, cards: ['examples/plugins/cards.yaml'], decks: ['examples/plugins/deck.txt'] };
const options = await readKardsFiles(files);
const flags = Object.entries(files).flatMap(([flag, paths]) => paths.flatMap((path) => [`--${flag}`, path]));

test.each([
  ['export default {', 'failed to load: '],
  ['throw new Error("no ammo")', 'no ammo'],
  ['export const name = "a"', 'exports no plug-in'],
  [
    'export default { name: "a", keyword: {} }',
    'p.mjs: Plug-in "a", keyword: Unknown field. Did you mean "keywords"?',
  ],
])('the module %j is refused', async (code, message) => {
  await expect(loadPlugin(scratch({ 'p.mjs': code })('p.mjs'))).rejects.toThrow(message);
});

/** A game between two one-card decks, with a way to act by description. */
function duel(first, second, cards = []) {
  const decks = [first, second].map((id) => ({ [id]: 30 }));
  const game = createGame('kards', {
    ...options,
    cards: [...options.cards, ...cards],
    decks,
    deckRules: false,
    mulligan: false,
  });
  game.reset(0);
  const act = (...steps) => {
    for (const step of steps)
      game.apply(game.legalActions().find((action) => game.describe(action).match(step)));
  };
  // Six kredits each are enough for anything here.
  act(...Array(10).fill('end'));
  return {
    game,
    act,
    units: (player) =>
      [...game.view(player).own.support, ...game.view(player).front].filter(
        (it) => it.id !== 'hq' && it.owner === player,
      ),
  };
}

describe('the example', () => {
  test('keyword blunts a blow on the support line, and repairs', () => {
    const { act, units } = duel('trench-line', 'trial', [
      unit({ type: 'artillery', attack: 3, keywords: ['blitz'] }),
    ]);
    act('deploy', 'end', 'deploy', 'attack Trench');
    expect(units(0)[0].defense).toBe(2);
    act('end');
    expect(units(0)[0].defense).toBe(3);
  });

  test('trigger fires for an attack on an HQ, and on nothing else', () => {
    const { game, act } = duel('cossack-raiders', 'trial', [unit({ attack: 0, defense: 9 })]);
    act('deploy', 'deploy', 'end', 'deploy', 'end', 'move', 'move', 'end', 'end');
    const drawnBy = (attack) => game.view(0).own.deckSize - (act(attack), game.view(0).own.deckSize);
    expect([drawnBy('attack Trial'), drawnBy('attack the enemy HQ')]).toEqual([0, 1]);
  });

  test('selector picks only pinned units', () => {
    const { act, units } = duel('trial', 'close-the-pocket', [unit({ keywords: ['blitz'] })]);
    act('deploy', 'deploy', 'move', 'end', 'play');
    expect(units(0)).toHaveLength(2);
    act('play');
    expect(units(0).map(({ line }) => line)).toEqual(['support']);
  });

  test("effect takes its chance from the game's stream", () => {
    const { game, act } = duel('rocket-salvo', 'rocket-salvo');
    act('play');
    const choice = game.legalActions()[0];
    const damage = (copy) => (copy.apply(choice), 20 - copy.view(0).enemy.hq);
    expect(new Set(Array.from({ length: 60 }, (_, seed) => damage(game.resample(0, seed))))).toEqual(
      new Set([1, 2, 3, 4, 5]),
    );
    expect(damage(game.clone())).toBe(damage(game));
  });
});

describe('the examples together', () => {
  test('leave the sizes alone, and play in an env', () => {
    const env = make('Kards-v0', options);
    expect(env.observationSpace.shape).toEqual(make('Kards-v0').observationSpace.shape);
    env.reset({ seed: 0 });
    let step;
    do step = env.step(env.actionMasks().lastIndexOf(1));
    while (!step[2]);
    expect(Math.abs(step[1])).toBe(1);
  });

  test('survive clone and resample at every step', () => {
    const game = createGame('kards', options);
    game.reset(1);
    while (!game.over) {
      expect(game.resample(game.player, 1).view(game.player)).toEqual(game.view(game.player));
      const [copy, action] = [game.clone(), game.ruleset.bots.random.act(game.seat())];
      [game, copy].forEach((each) => each.apply(action));
      expect(copy.view(0)).toEqual(game.view(0));
    }
  });

  test('give the same arena result on two workers as on one', () => {
    const run = (workers) =>
      cliJson([
        'arena',
        'kards',
        'greedy',
        'random',
        '--games',
        '200',
        '--json',
        '--workers',
        workers,
        ...flags,
      ]).pairs;
    expect(run('2')).toEqual(run('1'));
  }, 60_000);

  test('train, and the run names them but never loads them', () => {
    const out = scratch()('run');
    const train = ['train', 'kards', '--steps', '2000', '--workers', '2', '--out', out, '--json'];
    expect(cliJson([...train, ...flags]).steps).toBeGreaterThanOrEqual(2000);
    expect(readFileSync(`${out}/checkpoint.bin`, 'latin1')).not.toContain('file://');
    expect(cliMistake([...train, '--resume'])).toContain(
      'needs the plug-ins "entrenched", "attacks-hq", "pinned", "bombard"',
    );
    expect(cliJson([...train, '--resume', ...flags]).steps).toBeGreaterThanOrEqual(2000);
    const pluginFlags = flags.filter((word, at) => word === '--plugin' || flags[at - 1] === '--plugin');
    expect(cliJson([...train, '--resume', ...pluginFlags]).steps).toBeGreaterThanOrEqual(2000);
  }, 120_000);

  test('search', () => {
    const match = ['arena', 'kards', 'ismcts:iterations=20', 'random', '--games', '6', '--json', ...flags];
    expect(cliJson(match).pairs[0].wins).toBeGreaterThanOrEqual(5);
  });
});
