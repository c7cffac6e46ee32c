import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { HEADER_SIZE, Kind } from '../../../agents/python/messages.js';
import { makeVec } from '../../../env/games.js';
import manifest from '../../../package.json' with { type: 'json' };
import { MAX_REQUEST_SIZE } from '../../../scripts/bridge/channel.js';
import { serve } from '../../../scripts/bridge/serve.js';
import { FUZZ } from '../../fuzz.js';
import { runCli } from '../run-cli.js';

const words = (...values) => Buffer.from(Int32Array.from(values).buffer);
const message = (kind, body) => Buffer.concat([words(kind, body.length), body]);
const call = (name, fields = {}) =>
  message(Kind.Json, Buffer.from(JSON.stringify({ call: name, ...fields })));
const actions = (...values) => message(Kind.Actions, words(...values));
const open = (fields = {}) =>
  call('open', { id: 'BossFight-v0', count: 2, autoreset: 'NextStep', options: {}, ...fields });

function split(output) {
  const replies = [];
  for (let at = 0; at < output.length;) {
    const end = at + HEADER_SIZE + output.readUInt32LE(at + 4);
    expect(end).toBeLessThanOrEqual(output.length);
    replies.push({ kind: output.readUInt32LE(at), body: output.subarray(at + HEADER_SIZE, end) });
    at = end;
  }
  return replies;
}

/** Serves these requests through streams that move at most `chunk` bytes at a time. */
async function converse(requests, chunk = Infinity) {
  const input = Buffer.concat(requests);
  const output = [];
  let taken = 0;
  await serve({
    read(bytes, at) {
      const count = input.copy(bytes, at, taken, Math.min(input.length, taken + chunk));
      taken += count;
      return count;
    },
    write(bytes, at, length) {
      output.push(Buffer.from(bytes.subarray(at, at + Math.min(length, chunk))));
      return Math.min(length, chunk);
    },
  });
  return split(Buffer.concat(output));
}

describe('the bridge', () => {
  it.each([1, 13, Infinity])("sends a vector env's buffers, %s bytes at a time", async (chunk) => {
    const envs = makeVec('BossFight-v0', { count: 2, illegalAction: 'lose' });
    envs.reset({ seed: 3 });
    const requests = [open({ autoreset: 'SameStep' }), call('reset', { seed: 3 })];
    const expected = [];
    for (let step = 0; step < 40; step++) {
      const chosen = envs.sampleActions();
      envs.step(chosen);
      requests.push(actions(...chosen));
      const { terminated, truncated, illegalActions, players, observations, actionMasks } = envs;
      const rewards = new Uint8Array(envs.rewards.buffer);
      const current = [rewards, terminated, truncated, illegalActions, players, observations, actionMasks];
      const finals = [0, 1]
        .filter((row) => terminated[row])
        .flatMap((row) =>
          [envs.finalObservations, envs.finalActionMasks, envs.finalPlayers].map((column) =>
            column.subarray((row * column.length) / 2, ((row + 1) * column.length) / 2),
          ),
        );
      expected.push({ kind: Kind.Arrays, body: Buffer.concat([...current, ...finals]) });
    }
    expect(new Set(expected.map(({ body }) => body.length)).size).toBeGreaterThan(1);
    expect((await converse(requests, chunk)).slice(2)).toEqual(expected);
  });

  it('spends the step after an ending on the next deal, whatever the action', async () => {
    const options = { opponent: 'self', max_episode_steps: 1, illegal_action: 'raise' };
    const [, , ended, restarted, , dealt] = await converse([
      open({ options }),
      call('reset', { seed: 0, options: { hands: { player: [1, 1, 1] } } }),
      actions(0, 0),
      actions(-5, 99),
      call('reset', { seed: 0 }),
      call('reset'),
    ]);
    expect([...ended.body.subarray(8, 12)]).toEqual([0, 0, 1, 1]);
    expect(restarted).toEqual(dealt);
  });

  it.each([
    [open({ id: 'Kards-v0', options: { cards: 'my/handSize/a.yaml' } }), 'at my/handSize/a.yaml.'],
    [
      open({ id: 'Kards-v0', options: { decks: 'tests/scripts/bridge/small-deck.txt' } }),
      'deck_rules: false',
    ],
    [open({ id: 'kards_gym:BossFight-v0', options: { hand_size: 8 } }), 'Lower hand_size,'],
    [
      call('rate', { id: 'BossFight-v0', agent: 'random', opponent: 5, options: {} }),
      "opponent must be an agent's name",
    ],
  ])("refuses with Python's option names, and leaves the user's text alone (%#)", async (request, reason) => {
    const [{ kind, body }] = await converse([request]);
    expect([kind, String(body)]).toEqual([Kind.UsageError, expect.stringContaining(reason)]);
  });

  it('ends at a message past the limit, without waiting for it', async () => {
    await expect(converse([words(Kind.Json, MAX_REQUEST_SIZE + 1)])).rejects.toThrow(
      /may have 536870912 bytes/,
    );
  });

  it('greets with its version, and exits at the end of input', () => {
    const { status, stdout } = runCli('bridge', { input: open(), encoding: 'buffer' });
    const greeting = `kards-gym ${manifest.version}\n`;
    expect([status, stdout.toString('utf8', 0, greeting.length)]).toEqual([0, greeting]);
    expect(JSON.parse(split(stdout.subarray(greeting.length))[0].body)).toMatchObject({ actionCount: 11 });
  });
});

describe('fuzzed requests', { timeout: 1200 * FUZZ.numRuns }, () => {
  const anything = fc.oneof(
    fc.integer({ min: -1, max: 12 }),
    fc.constantFrom('random', 'self', 'usa', 'lose'),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const some = (...keys) => fc.dictionary(fc.constantFrom(...keys), anything, { maxKeys: 2 });
  const options = some(
    'opponent',
    'seat',
    'max_episode_steps',
    'illegal_action',
    'floor',
    'hand_size',
    'decks',
    'cards',
    'mulligan',
    'player_names',
    '__proto__',
  );
  const request = fc.oneof(
    fc.tuple(fc.nat(8), fc.uint8Array()).map(([kind, body]) => message(kind, body)),
    fc
      .array(fc.integer({ min: -1, max: 11 }), { minLength: 1, maxLength: 3 })
      .map((list) => actions(...list)),
    fc
      .record({
        id: fc.constantFrom('BossFight-v0', 'Kards-v0', null, {}),
        count: fc.constantFrom(0, 1, 2, 1e9, '2'),
        autoreset: fc.constantFrom('Disabled', 'SameStep', 'NextStep'),
        options,
      })
      .map(open),
    fc
      .tuple(
        fc.constantFrom(
          'reset',
          'view',
          'render',
          'state',
          'describe',
          'position',
          'save',
          'setOpponent',
          'games',
          'rate',
          'constructor',
        ),
        some('seed', 'options', 'each', 'index', 'player', 'action', 'opponent'),
      )
      .map(([name, fields]) => call(name, { index: 0, ...fields })),
  );

  it('each get one answer and cause no fault, and a refused one changes nothing', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.array(request, { maxLength: 12 }),
        fc.integer({ min: 1, max: 5000 }),
        async (fuzzed, chunk) => {
          // Text is much quicker to compare than buffers.
          const answer = async (list) =>
            (await converse(list, chunk)).map(({ kind, body }) => ({ kind, body: body.toString('latin1') }));
          const requests = [open(), call('reset', { seed: 1 }), ...fuzzed];
          const replies = await answer(requests);
          expect(replies).toHaveLength(requests.length);
          expect(replies.filter(({ kind }) => kind === Kind.Failure)).toEqual([]);

          // A second `open` starts from a seed of its own, so only the requests before it can be repeated.
          const reopened = requests.findIndex(
            (one, at) => at > 0 && one.includes('"open"') && replies[at].kind === Kind.Json,
          );
          const isKept = (_, at) => replies[at].kind !== Kind.UsageError && (reopened < 0 || at < reopened);
          expect(await answer(requests.filter(isKept))).toEqual(replies.filter(isKept));
        },
      ),
      FUZZ,
    );
  });

  it('end the conversation when they are cut off or are noise', async () => {
    const whole = Buffer.concat([open(), call('reset'), actions(0, 0)]);
    await fc.assert(
      fc.asyncProperty(fc.nat(whole.length), fc.uint8Array(), async (length, noise) => {
        const outcome = await converse([whole.subarray(0, length), noise]).catch((error) => error);
        expect(
          Array.isArray(outcome)
            ? outcome.some(({ kind }) => kind === Kind.Failure)
            : outcome.name !== 'UsageError',
        ).toBe(false);
      }),
      FUZZ,
    );
  });
});
