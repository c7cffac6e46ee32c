import { describe, expect, test } from 'vitest';
import { BattleEngine, createGame } from '../../env/index.js';
import { giveHint } from '../../play/hints/hint.js';
import { KardsExplainer } from '../../play/hints/kards-explainer.js';
import { loadAgent } from '../../agents/load-agent.js';
import { playKards } from '../../play/terminal/kards/loop.js';
import { plainScreen } from '../../play/terminal/screen/io.js';
import { gamePresenters } from '../../play/web/presenters/select.js';
import { Reviewer } from '../../play/web/review/reviewer.js';
import { MECHANICS } from './mechanics.js';
import { sessionAt, versus } from './sessions.js';
import { openGame, openPage } from './web/controllers.js';

function newGame() {
  const game = createGame('kards', MECHANICS);
  game.reset(1);
  return game;
}

/** Types these lines as seat 0. Returns what was written after each. */
async function type(game, lines, language = 'en') {
  const replies = [];
  const read = async () => (replies.push(''), lines[replies.length - 1] ?? null);
  const write = (text) => replies.length > 0 && (replies[replies.length - 1] += text);
  const session = sessionAt(game, game.ruleset.bots.greedy, language);
  await playKards(session, plainScreen({ read, write }), () => '');
  return replies;
}

const handOf = (game) => game.view(0).own.hand.map(({ card }) => card.id);

describe('the terminal', () => {
  test('takes an option by its number, and a card by its number or its name', async () => {
    const game = newGame();
    const replies = await type(game, [
      'play dilemma',
      '3',
      'moves',
      '2',
      'play levy',
      'choose anvil',
      'choose 3',
    ]);
    expect(replies[0]).toContain('1, 2');
    expect(replies[2]).toMatch(/choose 2 +option 2 \(Deal 2 damage to the enemy HQ\)/);
    for (const refused of [1, 5]) expect(replies[refused]).toContain('Not possible');
    expect([game.view(0).enemy.hq, handOf(game).at(-1)]).toEqual([18, 'charlie']);

    await type(game, ['使用改装', '选择丙队'], 'zh');
    expect(game.view(0).own.hand.at(-1).cost).toBe(5);
    expect((await type(game, ['deploy charlie']))[0]).toContain('That costs 5, and you have 1.');
  });

  test('explains a pincer and a delayed ability', async () => {
    const battle = new BattleEngine({ ...MECHANICS, seed: 1, decks: MECHANICS.decks.toReversed() });
    battle.debug.setHand(0, ['anvil', 'hammer', 'vigil']);
    const replies = await type(battle.game, [
      'deploy anvil',
      'deploy hammer',
      '1',
      'play vigil',
      'card #1',
      'card my hq',
    ]);
    expect(replies[4]).toMatch(/Pincer with Hammer #2: .*3 defense/s);
    expect(replies[5]).toMatch(/From Vigil: .*2 damage/s);
  });

  test("says nothing of the enemy's face-down unit", async () => {
    const battle = new BattleEngine({ ...MECHANICS, seed: 1, decks: MECHANICS.decks.toReversed() });
    battle.endTurn();
    battle.debug.setKredits(1, 4);
    battle.debug.setHand(1, ['phantom']);
    battle.deployUnitToSupport('phantom', 1);
    battle.endTurn();
    const replies = await type(battle.game, ['card #1', 'board', 'moves']);
    expect(replies[0]).toContain('Face down');
    expect(replies.join()).not.toMatch(/Phantom|3\/4 1K/);
  });
});

describe('hints and the trained opponent', () => {
  test('the network sees the cards that a choice offers, and the hint describes its pick', async () => {
    const game = newGame();
    await type(game, ['play levy']);
    const hint = await giveHint({ seat: game.seat(), language: 'en', counter: {}, typed: true });
    expect(hint.text).toMatch(/^Hint: choose (\w+) \("choose \d"\)\. \1: .* The trained agent plays this/);
    const policy = (await loadAgent('pretrained', game)).policy(game.seat());
    expect(policy[hint.action]).toBe(Math.max(...policy));
    expect(policy[hint.action]).toBeGreaterThan(1.2 / game.legal.size);
  });

  test('a reason names the answer that follows, unless luck decides what is offered', () => {
    const cards = [
      ...MECHANICS.cards,
      { ...MECHANICS.cards.at(-1), id: 'delta', name: 'Delta', chineseName: '丁队' },
    ];
    const game = createGame('kards', { ...MECHANICS, cards });
    game.reset(1);
    const moves = new KardsExplainer(game, 'en').moves((at) => at.ruleset.bots.random.policy(at.seat()));
    const reasonFor = (name) => moves.find(({ words }) => words === `play ${name}`).reason();
    expect(reasonFor('Dilemma')).toMatch(/Then choose option 2 \(.*\)\. It deals 2 damage to the enemy HQ/);
    expect(reasonFor('Refit')).toContain('Then choose Phantom.');
    expect(reasonFor('Levy')).not.toContain('Then choose');
  });
});

describe('the browser', () => {
  test('a review shows face-down units and offers only to their player, or with all cards shown', () => {
    const { game, session } = versus(createGame('kards', MECHANICS), 1);
    for (const move of [/play Refit/, /choose Phantom/, /deploy Phantom.*1$/, /play Levy/])
      session.play(game.legalActions().find((action) => move.test(game.describe(action))));
    const reviewer = new Reviewer(session.replay(false));
    const seen = (seat, showsAll) => {
      const { scene } = reviewer.review({ index: 4, seat, showsAll }, 'en');
      const { unit } = scene[seat === 0 ? 'own' : 'enemy'].support[1];
      return [unit.card.name, unit.card.stats?.attack, ...scene.choice.offers.map(({ card }) => card.name)];
    };
    const truth = ['Phantom', 5, 'Alpha', 'Bravo', 'Charlie'];
    expect([seen(0, false), seen(1, true), seen(1, false)]).toEqual([
      truth,
      truth,
      ['Face-down unit', undefined],
    ]);
  });

  test('a card in hand shows its cost and stats as they are now', async () => {
    const game = newGame();
    await type(game, ['play refit', 'phantom']);
    const { hand } = gamePresenters(game).zh.scene({ view: game.view(0) }).own;
    expect(hand.find(({ card }) => card.id === 'phantom').card).toMatchObject({
      cost: 0,
      stats: { attack: 5 },
      printed: { cost: 4, stats: { attack: 3 } },
      label: expect.stringContaining('幻影 (0K)：5/4'),
    });
  });

  test("the menu's expansion decks bring their cards, for those games only", async () => {
    const { controller } = await openGame('kards', { agent: 'greedy' });
    const page = openPage(controller, 0);
    expect(page.latest('menu').decks).toContainEqual({ value: 'france', label: 'USA with France' });
    const start = async (ownDeck) => {
      const last = controller.session;
      page.ask({ type: 'new', setup: { game: 'kards', ownDeck } });
      await expect.poll(() => controller.session !== last).toBe(true);
      return controller.session.game.ruleset.options;
    };
    expect(await start('anzac')).toMatchObject({ decks: ['anzac', 'usa'], cards: ['expansion'] });
    expect(await start('japan')).toMatchObject({ decks: ['japan', 'usa'], cards: [] });
  });
});
