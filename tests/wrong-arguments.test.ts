import { expect, test } from 'vitest';
import * as agents from '../scripts/entries/agents.js';
import * as env from '../env/index.js';
import * as play from '../play/index.js';

const JUNK = [undefined, null, 5, {}, []];

/** The calls that failed with anything but a `UsageError`. */
async function crashes(calls: Record<string, (junk) => unknown>, junks: unknown[] = JUNK) {
  const found = [];
  for (const [name, call] of Object.entries(calls)) {
    for (const junk of junks) {
      try {
        await call(junk);
      } catch (error) {
        if (!(error instanceof env.UsageError)) found.push(`${name}(${JSON.stringify(junk)}): ${error}`);
      }
    }
  }
  return found;
}

const functionsOf = (module) =>
  Object.fromEntries(
    Object.entries(module).filter(([name, value]) => /^[a-z]/.test(name) && typeof value === 'function'),
  );

test.each([
  ['kards-gym', env],
  ['kards-gym/agents', agents],
  ['kards-gym/play', play],
])('no function of %s crashes on a first argument of the wrong kind', async (_, module) => {
  expect(await crashes(functionsOf(module))).toEqual([]);
});

test('the boss loop refuses a wrong fight or io', async () => {
  const state = { inBossFight: true };
  const io = { read: async () => null, write() {} };
  const calls = {
    fight: (junk) => play.runBossFight(junk, state, io),
    io: (junk) => play.runBossFight(new env.BossFight(), state, junk ?? 'none'),
    text: (junk) => play.handleSystemCommand(junk, state),
    system: (junk) => play.handleSystemCommand('status', state, junk),
  };
  expect(await crashes(calls)).toEqual([]);
});

test.each(['kards', 'boss'])(
  'every %s agent asks for a seat when it is given anything else',
  async (name) => {
    const game = env.createGame(name);
    for (const agentName of [...Object.keys(game.ruleset.bots), 'ismcts', 'pretrained']) {
      const agent = await agents.loadAgent(agentName, game);
      expect(() => agent.act(game)).toThrow('An agent takes a seat, such as game.seat() gives');
      const calls = { policy: (junk) => agent.policy?.(junk), actBatch: (junk) => agent.actBatch?.(junk) };
      expect(await crashes({ ...calls, act: (junk) => agent.act(junk) }, [...JUNK, [null]])).toEqual([]);
    }
  },
);
