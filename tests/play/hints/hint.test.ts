import { describe, expect, test } from 'vitest';
import { loadAgent } from '../../../agents/load-agent.js';
import { Seat } from '../../../env/core/seat.js';
import { BossFight, createGame } from '../../../env/index.js';
import { CardNames } from '../../../env/kards/language/checks/names.js';
import { Renderer } from '../../../env/kards/display/renderer.js';
import { BossExplainer } from '../../../play/hints/boss-explainer.js';
import { hintsLeft } from '../../../play/hints/hint-count.js';
import { giveHint } from '../../../play/hints/hint.js';
import { KardsExplainer } from '../../../play/hints/kards-explainer.js';
import { listEffects, mayBeCountered, sureEffects } from '../../../play/hints/kards-effects.js';
import { parseCommand } from '../../../play/text/kards/parse.js';
import { planMove } from '../../../play/text/kards/plan.js';

const SLOW = { timeout: 120_000 };
const hint = (game, language = 'en', more = {}) =>
  giveHint({ seat: game.seat(), language, counter: {}, ...more });
const uniform = (game) => game.ruleset.bots.random.policy(game.seat());

/** Every `gap`th position of a game between two of this bot. */
function* positions(game, seed, bot, gap) {
  game.reset(seed);
  for (let step = 0; !game.over; step++) {
    if (step % gap === 0) yield game;
    game.apply(game.ruleset.bots[bot].act(game.seat()));
  }
}

function fightAt(player, boss, actions, options = {}) {
  const game = createGame('boss', options);
  game.reset(0, { hands: { player, boss } });
  for (const action of actions) game.apply(action);
  return game;
}

describe.each([
  ['kards', 'greedy', 9],
  ['boss', 'boss10', 1],
])('%s', SLOW, (name, bot, gap) => {
  test('a hint is legal, changes nothing, and is the same with the hidden cards resampled', async () => {
    for (const game of positions(createGame(name), 1, bot, gap)) {
      const before = game.save();
      const [english, chinese] = [await hint(game), await hint(game, 'zh')];
      expect(game.save()).toEqual(before);
      expect(game.legalActions()).toContain(english.action);
      expect(english.text).toMatch(/^Hint: .+\. .+ plays this \d+% of the time.* win at \d+%\.$/);
      expect(english.text).not.toMatch(/[\p{Script=Han}。，]/u);
      expect(chinese).toEqual({
        ...english,
        text: expect.stringMatching(/^提示：.+。.+胜率为\d+%。$/),
      });
      expect(await hint(game.resample(game.player, 99))).toEqual(english);
    }
  });

  test("a seat that is not to move is refused, and it isn't counted", async () => {
    const game = createGame(name);
    const counter = { hintsUsed: 0 };
    const refusal = await hint(game, 'en', { seat: new Seat(game, 1), counter });
    expect([refusal, counter]).toEqual([
      { text: 'You have no move to make now.', action: null },
      { hintsUsed: 0 },
    ]);
  });
});

describe('the boss fight', SLOW, () => {
  test("the move and its odds are the trained agent's", async () => {
    const game = fightAt([2, 2, 1], [1, 2, 2], []);
    const { policy, value } = (await loadAgent('pretrained', game)).assess(game.seat());
    const { action, text } = await hint(game);
    const [played, wins] = text.match(/\d+(?=%)/g).map(Number);
    expect(policy[action]).toBe(Math.max(...policy));
    expect(Math.abs(played - 100 * policy[action])).toBeLessThanOrEqual(1);
    expect(Math.abs(wins - 50 * (Math.max(-1, Math.min(1, value)) + 1))).toBeLessThanOrEqual(1);
  });

  test.each([
    { handSize: 1, copies: 1, roundLimit: 1 },
    { handSize: 12, copies: 10, roundLimit: 40 },
  ])('the trained agent advises with %j too', async (options) => {
    expect((await hint(createGame('boss', options))).text).toMatch(/trained agent plays this \d+%/);
  });

  test('three hints are given, even when four are asked for at once', async () => {
    const fight = new BossFight({ seed: 1 });
    const hints = await Promise.all([1, 2, 3, 4].map(() => hint(fight.game, 'zh', { counter: fight })));
    expect(hints.map(({ action }) => action !== null)).toEqual([true, true, true, false]);
    expect(hints[3].text).toBe('你已经使用了3次提示，本场BOSS战无法再使用 hint 指令。');
    expect([fight.hintsUsed, hintsLeft(fight.game, fight), hintsLeft(createGame('kards'), fight)]).toEqual([
      3,
      0,
      null,
    ]);
  });

  test.each([
    [[2, 0, 0], [], 1, /last cards and the claim is true/],
    [[2, 1, 0], [], 1, /hold 2 of that type.* pile of 2\./],
    [[1, 1, 2], [], 1, /bluff, as you hold 1 .* sheds 1 good, 1 evil, .* pile of 2\./],
    [[3, 1, 1], [0, 2], 9, /100% of the hands .* pile of 4\./],
    [[3, 1, 1], [0, 2], 10, /100% of the hands .* would add 4/],
  ])('with %j after %j, the reason for action %i is true', (hand, moves, action, reason) => {
    const rated = new BossExplainer(fightAt(hand, [2, 2, 1], moves), 'en').moves(uniform);
    expect(rated.find((move) => move.action === action).reason()).toMatch(reason);
  });

  test('a fold that loses at once is never advised, and one that wins always is', async () => {
    expect(await hint(fightAt([2, 2, 1], [1, 0, 0], [0, 0]))).toMatchObject({
      action: 9,
      text: expect.stringContaining('A fold would lose the fight.'),
    });
    expect(await hint(fightAt([1, 1, 0], [2, 2, 1], [0, 0], { roundLimit: 1 }))).toMatchObject({
      action: 10,
      text: expect.stringContaining('a fold wins'),
    });
  });
});

describe('KARDS', SLOW, () => {
  test.each(['en', 'zh'])('in %s every move has a reason, and its command makes it', (language) => {
    const game = createGame('kards', { decks: ['britain', 'japan'] });
    const names = new CardNames();
    for (const _ of positions(game, 2, 'greedy', 7)) {
      const moves = new KardsExplainer(game, language).moves(uniform);
      expect(moves.reduce((sum, move) => sum + move.probability, 0)).toBeCloseTo(1);
      expect(moves.at(-1).reason()).toMatch(/[.。]$/);
      for (const { command, action } of moves) {
        const planned = planMove(
          game.view(game.player),
          parseCommand(command, () => false),
          names,
        );
        expect(planned).toContain(action);
      }
    }
  });

  test('what a reason says that a move does, it does in the true game', () => {
    let checked = 0;
    for (const game of positions(createGame('kards', { decks: ['soviet', 'germany'] }), 3, 'greedy', 2)) {
      const renderer = new Renderer(game.ruleset.table, 'en');
      const view = game.view(game.player);
      const action = game.legalActions().at(-1);
      const truth = game.clone();
      const { events } = truth.captureEvents(() => truth.apply(action));
      const isCountered = events.some(({ type }) => type === 'countermeasureFired');
      const said = sureEffects(game, [action], renderer);
      const happened = listEffects(events, view, renderer);
      expect(
        isCountered ? mayBeCountered(view, renderer) : said.every((each) => happened.includes(each)),
      ).toBe(true);
      checked += said.length;
    }
    expect(checked).toBeGreaterThan(15);
  });

  test('hints are not limited, and a card name stays text', async () => {
    const name = '<img src=x onerror=alert(1)>';
    const card = {
      id: 'x',
      name,
      nation: 'usa',
      type: 'tank',
      cost: 1,
      activationCost: 1,
      attack: 2,
      defense: 3,
    };
    const game = createGame('kards', {
      cards: [card],
      decks: [{ x: 20 }],
      deckRules: false,
      mulligan: false,
    });
    const [, deploy] = new KardsExplainer(game, 'en').moves(uniform);
    expect(deploy).toMatchObject({ words: `deploy ${name}`, command: 'deploy 1' });
    expect(deploy.reason()).toMatch(/2\/3.* It costs 1K of your 1K\.$/);
    const { text, action } = await hint(game, 'en', { counter: { hintsUsed: 50 }, typed: true });
    expect(action).not.toBeNull();
    expect(text).toMatch(/ \("(deploy|end).*"\)\. /);
  });
});
