import { once } from 'node:events';
import { createServer } from 'node:http';
import { Command } from 'commander';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { BossFight, createGame } from '../../../env/index.js';
import { addHintFlags, hintModelFromFlags } from '../../../scripts/play/hint-flags.js';
import { giveHint } from '../../../play/hints/hint.js';

const KEY = 'sk-test-0123456789';
const JSON_TYPE = { 'content-type': 'application/json' };

beforeEach(() => {
  vi.stubEnv('OPENAI_API_KEY', KEY);
  vi.stubEnv('OPENAI_BASE_URL', undefined);
});
afterEach(() => vi.unstubAllEnvs());

const json = (body) => (response) => response.writeHead(200, JSON_TYPE).end(JSON.stringify(body));
const reply = (content, more = {}) => json({ choices: [{ message: { content, ...more } }] });

const fail = (status) => (response) =>
  response
    .writeHead(status, { ...JSON_TYPE, 'retry-after-ms': '1', 'x-should-retry': 'true' })
    .end(JSON.stringify({ error: { message: `Incorrect API key provided: ${KEY}` } }));

/** A model on loopback that answers with `answer`, and the requests that it has had. */
async function mock(answer, seconds = 60) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    requests.push({ path: request.url, key: request.headers.authorization, headers: request.headers, body });
    answer(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { requests, model: { name: 'tiny', url: `http://127.0.0.1:${server.address().port}/v1`, seconds } };
}

const ask = (model, fight = new BossFight({ seed: 1 }), language = 'en') =>
  giveHint({ seat: fight.playerSeat, counter: fight, language, model });

describe('a language model', { timeout: 120_000 }, () => {
  test('gives the hint, in one request', async () => {
    const { model, requests } = await mock(reply('**Follow 1 evil**. It is safe.'));
    expect(await ask(model)).toEqual({ text: 'Hint from tiny: **Follow 1 evil**. It is safe.', action: 3 });
    expect(requests).toMatchObject([{ path: '/v1/chat/completions', key: `Bearer ${KEY}` }]);
    expect(JSON.parse(requests[0].body).model).toBe('tiny');
    expect(requests[0].body).toContain('Legal moves:\\nfollow 1 good');
  });

  test('needs no key on a local server', async () => {
    vi.stubEnv('OPENAI_API_KEY', undefined);
    const { model, requests } = await mock(reply('<think>Hmm.</think>\nchallenge.'));
    expect(await ask(model)).toEqual({ text: 'Hint from tiny: challenge.', action: null });
    expect(requests[0].key).toBeUndefined();
  });

  test("the environment's headers go only to the address that the environment names", async () => {
    const variables = ['OPENAI_ORG_ID', 'OPENAI_PROJECT_ID', 'OPENAI_ADMIN_KEY', 'OPENAI_WEBHOOK_SECRET'];
    for (const name of variables) vi.stubEnv(name, `secret-${name}`);
    vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'X-Gateway: secret-a\nAccept: secret-b\nUser-Agent: secret-c');
    const [gateway, other] = [await mock(reply('fold.')), await mock(reply('fold.'))];
    vi.stubEnv('OPENAI_BASE_URL', gateway.model.url);
    for (const { model } of [gateway, other]) expect((await ask(model)).text).toBe('Hint from tiny: fold.');
    expect(JSON.stringify(other.requests)).not.toMatch(/secret-|x-stainless/);
    expect(gateway.requests[0].headers).toMatchObject({
      'x-gateway': 'secret-a',
      'openai-organization': 'secret-OPENAI_ORG_ID',
      'openai-project': 'secret-OPENAI_PROJECT_ID',
    });
  });

  test.each([
    [
      [
        { type: 'text', text: 'follow 1 evil. ' },
        { type: 'text', text: 'Safe.' },
      ],
    ],
    [
      [
        { type: 'thinking', text: 'fold.' },
        { type: 'text', text: 'follow 1 evil. Safe.' },
      ],
    ],
    ['fold.</think>follow 1 evil. Safe.'],
    ['<think>fold.</think>follow 1 evil. Safe.<think>Or'],
  ])('the answer is read from %j', async (content) => {
    const { model } = await mock(reply(content));
    expect(await ask(model)).toEqual({ text: 'Hint from tiny: follow 1 evil. Safe.', action: 3 });
  });

  test.each([
    ['a refusal', reply(null, { refusal: 'No.' }), /declined to answer/],
    ['a refusal among parts', reply([{ type: 'refusal', refusal: 'No.' }]), /declined to answer/],
    ['a filtered reply', json({ choices: [{ message: {}, finish_reason: 'content_filter' }] }), /declined/],
    ['an error with status 200', json({ error: { message: KEY } }), /server reported an error/],
    ['an error code with status 200', json({ error: { code: 429 } }), /rate limit or quota/],
    [
      'an error in a choice',
      json({ choices: [{ message: { content: 'fo' }, error: { code: 502 } }] }),
      /502/,
    ],
    ['thinking that never ends', reply('<think>fold. Or maybe'), /stopped before it had finished thinking/],
    ['other JSON', json({ models: [] }), /could not be read/],
    ['401', fail(401), /refused the key \(401\)/],
    ['429', fail(429), /rate limit or quota.*429/],
    ['500', fail(500), /server failed \(500\)/],
    ['an empty reply', reply(' \n'), /reply was empty/],
    ['a reply with no content', reply(null), /reply was empty/],
    ['a web page', (response) => response.end('<html>'), /could not be read/],
    ['an oversized reply', reply('x'.repeat(2 ** 21)), /could not be read/],
    ['a redirect', (response) => response.writeHead(307, { location: '/v1/other' }).end(), /redirected/],
    ['a dropped connection', (response) => response.destroy(), /could not be reached/],
  ])(
    'after %s, the built-in hint is given with the cause, and nothing is retried',
    async (_, answer, cause) => {
      const { model, requests } = await mock(answer);
      const [builtIn, hint] = [await ask(undefined), await ask(model)];
      expect(hint.action).toBe(builtIn.action);
      expect(hint.text.startsWith(builtIn.text)).toBe(true);
      expect(hint.text).toMatch(cause);
      expect(hint.text).not.toContain(KEY);
      expect(requests).toHaveLength(1);
    },
  );

  test.each([
    ['never starts', () => {}],
    ['never ends', (response) => response.writeHead(200, JSON_TYPE).write('{')],
  ])('a reply that %s times out', async (_, answer) => {
    const { model, requests } = await mock(answer, 0.5);
    expect((await ask(model, undefined, 'zh')).text).toMatch(/^提示：.*等待0\.5秒后超时。$/);
    expect(requests.length).toBeLessThanOrEqual(1);
  });

  test.each([reply('fold.'), fail(500)])('the fourth hint of a fight makes no request', async (answer) => {
    const { model, requests } = await mock(answer);
    const fight = new BossFight({ seed: 1 });
    await Promise.all([ask(model, fight), ask(model, fight), ask(model, fight), ask(model, fight)]);
    expect((await ask(model, BossFight.restore(fight.save()))).text).toMatch(/used all 3 hints/);
    expect(requests).toHaveLength(3);
  });

  test("KARDS's fourth hint is the built-in one, and makes no request", async () => {
    const { model, requests } = await mock(reply('keep.'));
    const request = { seat: createGame('kards').seat(), counter: {}, language: 'en', model };
    for (let count = 0; count < 3; count++) expect((await giveHint(request)).action).toBe(0);
    expect((await giveHint(request)).text).toMatch(/^Hint: .*only 3 times a game\.$/);
    expect(requests).toHaveLength(3);
  });

  test.each(['kards', 'boss'])(
    'the %s prompt is the same bytes with the hidden cards resampled',
    async (name) => {
      const { model, requests } = await mock(reply('Pass.'));
      const game = createGame(name);
      game.reset(4);
      for (let step = 0; step < (name === 'kards' ? 30 : 2); step++) game.apply(game.seat().randomAction());
      const twin = game.resample(game.player, 5);
      expect(twin.view(1 - game.player)).not.toEqual(game.view(1 - game.player));
      for (const each of [game, twin])
        await giveHint({ seat: each.seat(), counter: {}, language: 'en', model });
      expect(requests).toHaveLength(2);
      expect(requests[1].body).toBe(requests[0].body);
    },
  );

  test('a reply becomes one short line, with no escapes and no key, and the client logs nothing', async () => {
    vi.stubEnv('OPENAI_LOG', 'debug');
    const logs = ['debug', 'info', 'warn', 'error'].map((level) => vi.spyOn(console, level));
    const { model } = await mock(reply(`\u001b[2J\u009b<b>a</b>\r\n\u202e${KEY} ${'长'.repeat(5000)}`));
    expect((await ask(model)).text).toMatch(/^Hint from tiny: �\[2J�<b>a<\/b> �\[key\] 长{700,800}…$/);
    for (const log of logs) expect(log).not.toHaveBeenCalled();
  });
});

describe('the flags', { timeout: 60_000 }, () => {
  const read = (...words) =>
    hintModelFromFlags(addHintFlags(new Command()).parse(words, { from: 'user' }).opts());

  test('a key and an address in the environment spend nothing', async () => {
    const { model, requests } = await mock(reply('fold.'));
    vi.stubEnv('OPENAI_BASE_URL', model.url);
    expect((await ask(read())).text).toMatch(/trained agent/);
    expect(requests).toEqual([]);
    expect(read('--hint-model', 'tiny', '--hint-timeout', '60')).toEqual(model);
  });

  test.each([
    ['--hint-url http://127.0.0.1/v1', /needs a model/],
    ['--hint-model m --hint-url localhost:8080', /must start with http/],
    ['--hint-model m --hint-url http://me:secret@127.0.0.1/v1', /^(?!.*secret).*no password/],
    ['--hint-model m --hint-timeout 1e9', /at most 240/],
    ['--hint-model m', /needs a key/],
  ])('%s is refused', (line, message) => {
    vi.stubEnv('OPENAI_API_KEY', undefined);
    expect(() => read(...line.split(' '))).toThrow(message);
  });
});
