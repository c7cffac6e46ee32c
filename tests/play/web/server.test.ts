import { once } from 'node:events';
import { request } from 'node:http';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { FOLD } from '../../../env/boss/actions.js';
import { parseReplay } from '../../../env/core/recording/format.js';
import { MAX_PAGES_PER_SEAT, RATE } from '../../../play/web/seat-connections.js';
import { DISPLACED } from '../../../play/web/protocol/messages.js';
import { MAX_REQUEST_BYTES } from '../../../play/web/protocol/requests.js';
import { MAX_PAYLOAD, WebServer } from '../../../play/web/server.js';
import { openGame, openPage } from './controllers.js';
import { connect } from './socket.js';

async function serveVersus() {
  const { controller, game } = await openGame('boss', { versus: true, seed: 1 });
  const server = await WebServer.start(controller, { language: 'en' });
  onTestFinished(() => server.close());
  return { server, links: server.links, game, controller };
}

/** `fetch` does not let a caller set the Host header. */
async function statusOf(url, options = {}) {
  const [response] = await once(request(url, { agent: false, ...options }).end(), 'response');
  return response.resume().statusCode;
}

const FIRST_MOVE = { type: 'move', step: 0, action: 0 };

describe('a link', () => {
  test('is on loopback, with 128 random bits for each seat', async () => {
    const [one, other] = [await serveVersus(), await serveVersus()];
    const links = [...one.links, ...other.links];
    for (const link of links) expect(link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{32}\/$/);
    expect(new Set(links.map((link) => new URL(link).pathname)).size).toBe(4);
    expect(one.server.isPublic).toBe(false);
  });

  test('serves the page, under a policy that allows nothing from elsewhere', async () => {
    const { links } = await serveVersus();
    const response = await fetch(links[0].slice(0, -1));
    expect([response.url, await response.text()]).toEqual([links[0], expect.stringContaining('id="app"')]);
    expect(response.headers.get('content-security-policy')).toMatch(
      /^default-src 'none'; script-src 'self';/,
    );
    expect(await statusOf(links[0], { headers: { range: 'bytes=9-2' } })).toBe(200);
  });

  test('is the only way in', async () => {
    const [link] = (await serveVersus()).links;
    const { origin, pathname } = new URL(link);
    const wrong = `${origin}/${'0'.repeat(32)}/`;
    for (const url of [origin, wrong, `${origin}/index.html`]) expect(await statusOf(url)).toBe(404);
    expect(await (await fetch(origin)).text()).toContain('Open the whole link');
    for (const path of ['../cli.js', '%2e%2e/cli.js', '%']) {
      expect(await statusOf(origin, { path: pathname + path })).toBe(404);
    }
    expect(await statusOf(link, { method: 'POST' })).toBe(405);
    await expect(connect(wrong)).rejects.toThrow('404');
  });

  test.each([
    [{ host: 'elsewhere.test' }, 403],
    [{ host: 'localhost.elsewhere.test' }, 403],
    [{ origin: 'http://elsewhere.test' }, 403],
    [{ origin: 'http://127.0.0.1:1' }, 403],
    [{ origin: 'null' }, 403],
    [{ host: 'localhost:8000', origin: 'http://localhost:8000' }, 200],
  ])('answers the headers %j with %i', async (headers, status) => {
    const [link] = (await serveVersus()).links;
    expect(await statusOf(link, { headers })).toBe(status);
    const outcome = await connect(link, { headers }).then(({ opened }) => opened.type, String);
    expect(outcome).toContain(status === 200 ? 'opened' : '403');
  });

  test('gives the replay only once the game is over', async () => {
    const { links, game, controller } = await serveVersus();
    expect(await statusOf(`${links[1]}replay?game=0`)).toBe(404);
    const pages = [openPage(controller, 0), openPage(controller, 1)];
    while (!game.over) pages[game.player].move(game.player === 0 ? 0 : FOLD);
    expect(parseReplay(await (await fetch(`${links[1]}replay?game=0`)).text())).toMatchObject({
      seed: 1,
      winner: 0,
    });
  });
});

describe('a message', () => {
  test.each([
    ['not JSON', '{"type"', 'malformed'],
    ['not text', Buffer.from([255, 0, 254]), 'malformed'],
    ['of no known type', { type: 'win' }, 'malformed'],
    ['for another seat', { ...FIRST_MOVE, seat: 1 }, 'malformed'],
    ['with a fraction', { ...FIRST_MOVE, action: 0.5 }, 'malformed'],
    ['for no action', { ...FIRST_MOVE, action: 11 }, 'illegal'],
    ['against the rules', { ...FIRST_MOVE, action: FOLD }, 'illegal'],
    ['early', { ...FIRST_MOVE, step: 1 }, 'stale'],
    ['oversized', JSON.stringify(FIRST_MOVE).padEnd(MAX_REQUEST_BYTES + 1), 'oversized'],
  ])('that is %s is refused, and the game goes on', async (_, message, reason) => {
    const { links, game } = await serveVersus();
    const page = await connect(links[0]);
    const before = game.save();
    expect(await page.ask(message)).toEqual({ type: 'refused', reason, text: expect.stringMatching(/\.$/) });
    expect(game.save()).toEqual(before);
    expect(await page.ask(FIRST_MOVE)).toMatchObject({ type: 'moved' });
  });

  test('that is out of turn, repeated or late is refused', async () => {
    const { links, game } = await serveVersus();
    const [player, boss] = [await connect(links[0]), await connect(links[1])];
    expect(await boss.ask(FIRST_MOVE)).toMatchObject({ reason: 'illegal', text: 'It is not your turn.' });
    await player.ask(FIRST_MOVE);
    expect(await player.ask(FIRST_MOVE)).toMatchObject({ reason: 'stale' });
    await boss.ask({ ...FIRST_MOVE, action: FOLD });
    await player.next();
    expect(await player.ask(FIRST_MOVE)).toMatchObject({ reason: 'stale' });
    expect(game.view(0).moves).toHaveLength(2);
    expect(await player.ask({ ...FIRST_MOVE, step: 1 })).toMatchObject({ type: 'moved' });
  });

  test('that is huge closes its socket, and the game resumes on the next', async () => {
    const { links } = await serveVersus();
    const page = await connect(links[0]);
    const { scene, log } = await page.ask(FIRST_MOVE);
    page.socket.send(' '.repeat(MAX_PAYLOAD + 1));
    expect(await page.closed).toBe(1009);
    expect((await connect(links[0])).opened).toMatchObject({ scene, log, status: { step: 1 } });
  });

  test('past the rate is refused until time has passed, and the other seat is not held up', async () => {
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => void vi.useRealTimers());
    const { links } = await serveVersus();
    const page = await connect(links[0]);
    for (let sent = 1; sent < RATE.burst; sent++) expect((await page.ask('')).reason).toBe('malformed');
    expect((await page.ask(FIRST_MOVE)).reason).toBe('tooFast');
    await expect(connect(links[0])).rejects.toThrow('429');
    expect((await connect(links[1])).opened.type).toBe('opened');
    vi.advanceTimersByTime(100);
    expect((await page.ask(FIRST_MOVE)).type).toBe('moved');
  });
});

test("one page too many takes the place of the seat's oldest", async () => {
  const { links } = await serveVersus();
  const pages = [];
  for (let count = 0; count <= MAX_PAGES_PER_SEAT; count++) pages.push(await connect(links[0]));
  expect(await pages[0].closed).toBe(DISPLACED);
  expect(await pages.at(-1).ask(FIRST_MOVE)).toEqual(await pages[1].next());
});
