import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { NetworkAgent } from '../../../agents/networks/network-agent.js';
import { Finisher } from '../../../agents/search/finish.js';
import { createGame } from '../../../env/index.js';
import { Action } from '../../../env/kards/rules/actions.js';
import { loadOpponent } from '../../../play/session/opponent.js';
import { PacedAgent } from '../../../play/session/paced-agent.js';
import { playKards } from '../../../play/terminal/kards/loop.js';
import { plainScreen } from '../../../play/terminal/screen/io.js';
import { scratch } from '../../scratch.js';
import { sessionAt, sessionFor } from '../sessions.js';
import { openGame, openPage } from '../web/controllers.js';

const TURNS = 8;
const ONLY_COUNTERMEASURES = { decks: [{ 'proximity-fuze': 30 }], deckRules: false };

/** Time passes only while an agent thinks or waits. */
const clock = (globalThis.fakeClock = { ms: 0, hiddenMoves: 0 });

beforeEach(() => {
  vi.spyOn(performance, 'now').mockImplementation(() => clock.ms);
  vi.spyOn(Atomics, 'wait').mockImplementation((_, __, ___, ms) => void (clock.ms += Math.max(0, ms)));
});
afterEach(() => void vi.restoreAllMocks());

/** Each decision takes 100 ms. It makes up to `hidden` hidden moves, and then ends its turn. */
const slowAgent = (hidden) => `let made = 0;
  export default { act(seat) {
    fakeClock.ms += 100;
    const action = seat.legalActions().find((action) => action !== ${Action.End});
    if (action === undefined || made++ === ${hidden}) return (made = 0), ${Action.End};
    fakeClock.hiddenMoves++;
    return action;
  } };`;

async function timesInBrowser(agent, deck) {
  const { controller, game } = await openGame('kards', { agent, seed: 1, decks: [deck], deckRules: false });
  const page = openPage(controller, 0);
  const times = [];
  while (times.length < TURNS) {
    page.move(Action.End);
    await vi.waitUntil(() => game.player === 0, { interval: 5, timeout: 60_000 });
    times.push(clock.ms);
  }
  return times;
}

async function timesInTerminal(agent, deck) {
  const session = await sessionFor(`kards --agent ${agent} --seed 1 --decks ${deck} --no-deck-rules`);
  const [times, lines] = [[], Array(TURNS).fill('end')];
  await playKards(
    session,
    plainScreen({ read: async () => lines.pop() ?? null, write: () => times.push(clock.ms) }),
    () => '',
  );
  return times;
}

test.each([timesInBrowser, timesInTerminal])(
  '%o are the same, whatever hidden moves the agent makes',
  async (measure) => {
    const path = scratch({
      'open.mjs': slowAgent(0),
      'secretive.mjs': slowAgent(2),
      'deck.txt': '30 proximity-fuze',
    });
    Object.assign(clock, { ms: 0, hiddenMoves: 0 });
    const open = await measure(path('open.mjs'), path('deck.txt'));
    expect([clock.ms, clock.hiddenMoves]).toEqual([300 * TURNS, 0]);
    clock.ms = 0;
    expect(await measure(path('secretive.mjs'), path('deck.txt'))).toEqual(open);
    expect(clock.hiddenMoves).toBeGreaterThan(TURNS);
  },
);

/** How long each of the opponent's visible moves takes, and how many decisions it makes in all. */
function pausesOf(agent) {
  const game = createGame('kards', ONLY_COUNTERMEASURES);
  game.reset(1);
  const session = sessionAt(game, agent);
  const pauses = [];
  while (pauses.length < TURNS) {
    session.play(Action.End);
    const start = clock.ms;
    session.playOpponent();
    pauses.push(clock.ms - start);
  }
  return { pauses, decisions: session.history.length - 1 - TURNS };
}

test('a search that uses all of its time still moves after one second, however many cards it arms', () => {
  const search = (ms) => ({ act: (seat) => ((clock.ms += ms), seat.legalActions().at(-1)) });
  const { pauses, decisions } = pausesOf(PacedAgent.timed(search));
  expect(pauses).toEqual(Array(TURNS).fill(1000));
  expect(decisions).toBeGreaterThan(2 * TURNS);
});

test.each([
  [{ level: 'hard' }, 1000],
  [{ level: 'normal' }, 5],
  [{ agent: 'greedy' }, 5],
])('the opponent %j pauses for %i ms', async (opponent, ms) => {
  const game = createGame('kards');
  const { agent } = await loadOpponent(opponent, game);
  clock.ms = 0;
  while (game.player === 0) game.apply(agent.act(game.seat()));
  expect(clock.ms).toBe(ms);
});

test('the normal level searches once for each visible move, however many cards it arms', async () => {
  const search = vi.spyOn(Finisher.prototype, 'act');
  // The real network need not arm anything against an enemy with no units.
  vi.spyOn(NetworkAgent.prototype, 'act').mockImplementation((seat) => seat.legalActions().at(-1));
  const game = createGame('kards', { ...ONLY_COUNTERMEASURES, mulligan: false });
  const { agent } = await loadOpponent({ level: 'normal' }, game);
  const actions = [];
  for (
    game.reset(1);
    actions.filter((action) => action === Action.End).length < 2 * TURNS;
    game.apply(actions.at(-1))
  )
    actions.push(agent.act(game.seat()));
  expect(actions.length).toBeGreaterThan(2 * TURNS);
  expect(search).toHaveBeenCalledTimes(2 * TURNS);
});
