import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import * as bundle from '#dist/index.js';
import * as source from '../../../env/index.js';
import { randomOptions } from '../../../tools/generator/random-cards.js';

/** All that a seeded game gives out. */
function transcript({ createGame }, name, options, seed) {
  const game = createGame(name, options);
  const lines = [];
  game.listen?.('all', (event) => lines.push(event));
  game.reset(seed);
  for (let step = 0; step < 150 && !game.over; step++) {
    const { player } = game;
    const bot = game.ruleset.bots[step % 10 === 0 ? game.ruleset.defaultOpponent : 'random'];
    const action = bot.act(game.seat());
    lines.push(game.view(player), game.observation(player).join(), game.describe(action));
    lines.push(game.resample(player, step).save().join());
    game.apply(action);
  }
  return JSON.stringify([...lines, game.render(0), game.winner]);
}

function expectSameGame(...game) {
  expect(transcript(bundle, ...game)).toBe(transcript(source, ...game));
}

test.each([4, 7, 10])('the bundle plays floor %i as the source does', (floor) => {
  for (let seed = 0; seed < 20; seed++) expectSameGame('boss', { floor }, seed);
});

test('the bundle plays random cards as the source does', () => {
  for (let seed = 0; seed < 12; seed++)
    expectSameGame('kards', randomOptions(seed, { basic: seed % 2 === 0 }), seed);
}, 60_000);

test('inlining leaves every function short enough for V8 to optimize', () => {
  const MAX_OPTIMIZED_BYTES = 60 * 1024;
  const play = `
    const { makeVec } = await import('#dist/index.js');
    for (const [id, options] of [['Kards-v0', { decks: 'starters' }], ['BossFight-v0', {}]]) {
      const envs = makeVec(id, { ...options, count: 16 });
      envs.reset({ seed: 0 });
      for (let step = 0; step < 100; step++) envs.step(envs.sampleActions());
    }`;
  const listing = execFileSync(
    process.execPath,
    ['--print-bytecode', '--input-type=module', '--eval', play],
    {
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    },
  );
  const lengths = Array.from(listing.matchAll(/^Bytecode length: (\d+)/gm), ([, length]) => +length);
  expect(listing).toContain('function: perform');
  expect(Math.max(...lengths)).toBeLessThan(MAX_OPTIMIZED_BYTES);
}, 120_000);
