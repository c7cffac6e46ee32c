import { expect, test } from 'vitest';
import { BossFight, UsageError } from '../../../env/index.js';

const follow = (numCards, claim) => ({ action: 'follow', numCards, claim });
const always = (action) => ({ act: () => action });
const fightWith = (player, boss, options = {}) =>
  new BossFight({ hands: { player, boss }, seed: 1, ...options });

function playOn(fight) {
  const results = [];
  while (!fight.gameOver) {
    results.push(
      fight.isPlayerTurn() ? fight.playerAction(fight.getHintContext().legalMoves[0]) : fight.bossTurn(),
    );
  }
  return results;
}

test('a move is told in Chinese by default, and shows on the table', () => {
  const fight = fightWith([1, 3, 1], [2, 1, 2]);
  expect(fight.playerAction(follow(2, 'good'))).toEqual({
    success: true,
    message: '你宣称2张善，实际打出1张善、1张中立。',
    gameOver: false,
  });
  expect(fight.getDisplayState()).toEqual({
    playerHandCount: 3,
    bossHandCount: 5,
    tablePileCount: 2,
    lastClaim: 'good',
    currentTurn: 'boss',
  });
  expect(fight.bossTurn()).toMatchObject({
    message: '掌灯翁宣称2张善。',
    dialogue: expect.stringMatching(/^掌灯翁：/),
  });
});

test('the last move tells who won and why', () => {
  const fight = fightWith([2, 0, 0], [2, 1, 2], { language: 'en', floor: 7 });
  fight.playerAction(follow(2, 'good'));
  expect(fight.bossTurn()).toMatchObject({
    message:
      'Madam Abacus challenges: 2 good. The claim was true. Madam Abacus takes the pile. You have no cards left. You win!',
    gameOver: true,
  });
  expect([fight.winner, fight.gameOver, fight.isPlayerTurn()]).toEqual(['player', true, false]);
  expect([fight.bossTurn().success, fight.playerAction({ action: 'fold' }).success]).toEqual([false, false]);
});

test.each([
  [{ action: 'challenge' }, /must follow/],
  [follow(3, 'good'), /only 2/],
  [follow(4, 'good'), /1 to 3 cards/],
  [follow(0, 'evil'), /1 to 3 cards/],
  [follow('1', 'good'), /1 to 3 cards/],
  [follow(1, 'purple'), /good, evil or neutral/],
  [{ action: 'dance' }, /A move is/],
  [null, /A move is/],
])('%j is refused with what is allowed, and changes nothing', (command, message) => {
  const fight = fightWith([1, 1, 0], [2, 1, 2], { language: 'en' });
  const before = fight.save();
  expect(fight.playerAction(command)).toEqual({
    success: false,
    message: expect.stringMatching(message),
    gameOver: false,
  });
  expect(fight.save()).toEqual(before);
});

test('neither side can move out of turn', () => {
  const fight = new BossFight({ seed: 1 });
  expect(fight.bossTurn().success).toBe(false);
  fight.playerAction(follow(1, 'good'));
  expect(fight.playerAction({ action: 'fold' }).success).toBe(false);
});

test('any agent can be the boss, and an illegal move of its own is refused', () => {
  const [folding, cheating] = [10, 8].map((action) =>
    fightWith([1, 3, 1], [2, 1, 2], { boss: always(action) }),
  );
  for (const fight of [folding, cheating]) fight.playerAction(follow(1, 'good'));
  expect(folding.bossTurn().message).toContain('不跟');
  expect(() => cheating.bossTurn()).toThrow(UsageError);
});

test("nothing that the player is told depends on the boss's hidden cards", () => {
  const [honest, bluffing] = [
    [3, 1, 1],
    [0, 2, 3],
  ].map((boss) => {
    const fight = fightWith([1, 3, 1], boss, { boss: always(1), floor: 10 });
    const said = [fight.playerAction(follow(1, 'good')), fight.bossTurn()];
    return [said, fight.getHintContext(), fight.getDisplayState(), fight.playerAction({ action: 'fold' })];
  });
  expect(honest).toEqual(bluffing);
});

test.each([4, 7, 10])('floor %i speaks wholly in either language', (floor) => {
  for (let seed = 0; seed < 10; seed++) {
    const [en, zh] = ['en', 'zh'].map((language) => {
      const fight = new BossFight({ floor, seed, language, roundLimit: 1 + seed });
      return [fight.greeting, ...playOn(fight).flatMap(({ message, dialogue }) => [message, dialogue])].join(
        '',
      );
    });
    expect(en).toMatch(/^[ -~]+$/);
    expect(en).not.toMatch(/undefined|null/);
    expect(zh).not.toMatch(/[a-z]/);
  }
});

test('a fight restored from JSON keeps its hints, and plays on as the first does', () => {
  const fight = new BossFight({ floor: 10, roundLimit: 9, seed: 5 });
  fight.playerAction(follow(1, 'evil'));
  fight.hintsUsed = 2;
  const restored = BossFight.restore(JSON.parse(JSON.stringify(fight.save())));
  expect([restored.hintsUsed, restored.floor, new BossFight().hintsUsed]).toEqual([2, 10, 0]);
  expect(playOn(restored)).toEqual(playOn(fight));
});

test.each([
  [{ id: 'Kards-v0' }, /not a saved BossFight-v0/],
  [{ format: 2 }, /format/],
  [{ hintsUsed: -1 }, /hintsUsed/],
  [{ state: [1, 2] }, /not a whole saved state/],
  [{ options: { handSize: 4 } }, /other game options/],
])('a saved fight with %j is refused', (damage, message) => {
  expect(() => BossFight.restore({ ...new BossFight().save(), ...damage })).toThrow(message);
});

test.each([
  [{ flor: 7 }, /Did you mean "floor"/],
  [{ language: 'fr' }, /language must be one of/],
  [{ boss: 'onest' }, /Did you mean "honest"/],
  [{ boss: Promise.resolve() }, /Await it/],
])('the options %j are refused', (options, message) => {
  expect(() => new BossFight(options)).toThrow(message);
});
