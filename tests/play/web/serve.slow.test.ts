import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readReplay } from '../../../runtime/files/replay-file.js';
import { scratch } from '../../scratch.js';
import { cliMistake, runCli } from '../../scripts/run-cli.js';
import { serveCli } from './serve-cli.js';
import { connect } from './socket.js';

test('Ctrl-C saves the game, and --resume goes on with it', async () => {
  const saves = scratch()();
  const first = await serveCli('play boss --seed 1 --agent honest --lang zh', saves);
  const page = await connect(first.links[0]);
  await page.ask({ type: 'move', step: 0, action: 0 });
  const { scene } = await page.next();
  expect(await first.stop()).toEqual({
    status: 0,
    stderr: expect.stringMatching(/play boss --resume --web\n$/),
  });

  const second = await serveCli('play boss --resume', saves);
  expect((await connect(second.links[0])).opened.scene).toMatchObject({ hand: scene.hand, news: scene.news });
});

test("an agent that fails leaves the game saved, with the player's last move", async () => {
  const path = scratch({ 'broken.mjs': 'export default { act: () => 99 };' });
  const { links, ended } = await serveCli(
    `play boss --agent ${path('broken.mjs')} --record ${path('g.json')}`,
  );
  await (await connect(links[0])).ask({ type: 'move', step: 0, action: 0 });
  expect((await ended).status).toBe(1);
  expect((await readReplay(path('g.json'))).steps).toMatchObject([{ action: 0 }]);
});

test('--versus prints a labelled link for each seat, and a port that is taken is refused', async () => {
  const { links, stop } = await serveCli('play kards --versus');
  const pages = await Promise.all(links.map((link) => connect(link)));
  expect(pages.map(({ opened }) => opened.scene.own.name)).toEqual(['Germany', 'USA']);
  const path = scratch();
  const taken = `play boss --web --port ${new URL(links[0]).port} --record ${path('g.json')}`;
  expect(cliMistake(taken)).toMatch(/Port \d+ is taken/);
  expect(readdirSync(path()), 'nothing is in the way of a second try').toEqual([]);
  expect(await stop()).toEqual({
    status: 0,
    stderr: expect.stringMatching(/moves first:\n.*moves second:\n/),
  });
});

test('--host moves the server', async () => {
  const { links } = await serveCli('replay tests/fixtures/v1/boss.replay.json --host localhost');
  expect(new URL(links[0]).hostname).toBe('localhost');
  expect((await connect(links[0])).opened.review.showsAll).toBe(true);
});

test.each([
  ['play kards --versus', '--versus is for the browser. Add --web.'],
  ['play kards --port 80', '--port is for the browser'],
  ['play kards --web --port 70000', 'from 0 to 65535'],
  ['play kards --web --host=', '--host is empty'],
  ['play boss --web --versus --campaign', 'cannot be used with'],
  ['play boss --web --agent nobody', 'Unknown boss agent'],
  ['replay tests/fixtures/v1/boss.replay.json --web --verify', 'cannot be used with'],
])('%s is refused', (args, reason) => {
  expect(cliMistake(args)).toContain(reason);
});

test('play loads no server without --web', () => {
  const path = scratch({
    'hooks.mjs': `export function resolve(name, context, next) {
      if (/^(ws|sirv|node:http)$/.test(name)) throw new Error('loaded ' + name);
      return next(name, context);
    }`,
    'register.mjs': "import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);",
  });
  const env = { ...process.env, NODE_OPTIONS: `--import ${path('register.mjs')}` };
  expect(runCli('play kards', { env }).status).toBe(0);
  expect(runCli('play kards --web', { env, timeout: 60_000 }).stderr).toContain('loaded');
});
