import { beforeEach, describe, expect, test, vi } from 'vitest';
import { commandFor } from '../../../../env/boss/actions.js';
import { BossFight } from '../../../../env/index.js';
import { handleSystemCommand, parseBattleCommand, runBossFight } from '../../../../play/index.js';

// Test files share their modules, and one that is already loaded would not see the spy.
vi.hoisted(() => vi.resetModules());
vi.mock('../../../../play/terminal/boss/system.js', { spy: true });
beforeEach(() => void vi.mocked(handleSystemCommand).mockReset());

const IN_FIGHT = { inBossFight: true };
const NO_HINTS = '你已经使用了3次提示，本场BOSS战无法再使用 hint 指令。';
const UNKNOWN =
  '无效指令。请使用战斗指令（follow/跟牌/跟、challenge/质疑/疑、fold/不跟/弃）或系统指令（HELP/PACK/STATUS/HINT/QUIT）。';

async function run(fight, lines, gameState = IN_FIGHT) {
  const shown = [];
  const io = { read: async () => lines.shift() ?? null, write: (text) => shown.push(...text.split('\n')) };
  return { result: await runBossFight(fight, gameState, io), shown };
}

/** The sides take turns, and the fight ends after `moves` moves. */
function mockFight(moves = 99, winner = 'player') {
  let made = 0;
  const move = (message) => () => {
    if (++made === moves) Object.assign(fight, { gameOver: true, winner });
    return { success: true, message, dialogue: `${message}!`, gameOver: fight.gameOver };
  };
  const fight = {
    gameOver: false,
    winner: null,
    isPlayerTurn: () => made % 2 === 0,
    playerAction: vi.fn<() => object>(move('player moved')),
    bossTurn: vi.fn<() => object>(move('boss moved')),
    getDisplayState: () => ({
      playerHandCount: 5,
      bossHandCount: 4,
      tablePileCount: made,
      lastClaim: made > 0 ? 'evil' : null,
      currentTurn: made % 2 === 0 ? 'player' : 'boss',
    }),
  };
  return fight;
}

const realFight = (options = {}) =>
  new BossFight({ seed: 1, hands: { player: [1, 3, 1], boss: [2, 1, 2] }, ...options });

describe('with a mocked fight', () => {
  test('the status comes before each move, and the message and dialogue after it', async () => {
    expect(await run(mockFight(2, 'boss'), ['跟 2 恶'])).toEqual({
      result: 'boss',
      shown: [
        '玩家手牌：5张，BOSS手牌：4张，桌面牌堆：0张',
        '当前轮到：你',
        'player moved',
        'player moved!',
        '玩家手牌：5张，BOSS手牌：4张，桌面牌堆：1张',
        '上一轮宣称：恶',
        '当前轮到：BOSS',
        'boss moved',
        'boss moved!',
      ],
    });
  });

  test('the sides alternate until one wins', async () => {
    const fight = mockFight(3);
    expect((await run(fight, ['follow 1 good', '疑', 'never read'])).result).toBe('player');
    expect(fight.playerAction.mock.calls).toEqual([
      [{ action: 'follow', numCards: 1, claim: 'good' }],
      [{ action: 'challenge' }],
    ]);
    expect(fight.bossTurn).toHaveBeenCalledTimes(1);
  });

  test('system commands are tried before battle commands', async () => {
    const fight = mockFight();
    vi.mocked(handleSystemCommand).mockResolvedValueOnce({ output: 'handled', shouldQuit: false });
    expect((await run(fight, [' fold '])).shown).toContain('handled');
    expect(handleSystemCommand).toHaveBeenCalledExactlyOnceWith('fold', IN_FIGHT, fight);
    expect(fight.playerAction).not.toHaveBeenCalled();
  });

  test('an empty line, a system command, a hint and an unknown command cost no turn', async () => {
    const fight = mockFight();
    const { shown } = await run(fight, ['', 'help', 'PACK', 'status', 'hint', 'follow 9 good']);
    expect(shown.filter((line) => line === UNKNOWN)).toHaveLength(1);
    expect([fight.playerAction.mock.calls, fight.bossTurn.mock.calls]).toEqual([[], []]);
  });

  test.each([
    ['follow 4 good', true],
    ['跟 善', true],
    ['dance', false],
  ])('after %j, whether the form of a move is explained is %s', async (line, isExplained) => {
    const { shown } = await run(mockFight(), [line]);
    expect(shown.includes('只能质疑、不跟，或者跟1到3张善、恶或中立。')).toBe(isExplained);
  });

  test.each([[['quit', 'fold']], [['QUIT', 'fold']], [['退出', 'fold']], [[]]])(
    'the input %j quits',
    async (lines) => {
      const fight = mockFight();
      expect((await run(fight, lines)).result).toBe('quit');
      expect(fight.playerAction).not.toHaveBeenCalled();
    },
  );
});

describe('hints', () => {
  async function hintedMove(fight) {
    const { output } = await handleSystemCommand('hint', IN_FIGHT, fight);
    return parseBattleCommand(output.match(/^(?:Hint: |提示：)(.+?)[.。].{10,}\n/)[1]);
  }

  const hintsIn = (shown) =>
    shown.filter((line) => line.startsWith('提示：') || line === NO_HINTS).map((line) => line !== NO_HINTS);

  test.each([mockFight, realFight])(
    'three are given and the fourth refused, in each fight',
    async (create) => {
      for (const fight of [create(), create()]) {
        expect(hintsIn((await run(fight, ['hint', 'H', '提示', '？'])).shown)).toEqual([
          true,
          true,
          true,
          false,
        ]);
      }
    },
  );

  test('the count survives leaving the loop, and a save', async () => {
    const fight = realFight();
    await handleSystemCommand('HINT', IN_FIGHT, fight);
    await run(fight, ['?', 'quit']);
    expect(hintsIn((await run(BossFight.restore(fight.save()), ['h', 'h'])).shown)).toEqual([true, false]);
  });

  test('a hint changes nothing in the fight, and does not depend on hidden cards', async () => {
    const outputs = [];
    for (const boss of [
      [2, 2, 1],
      [0, 2, 3],
    ]) {
      const fight = realFight({ hands: { player: [3, 1, 1], boss }, boss: { act: () => 2 } });
      fight.playerAction(parseBattleCommand('follow 1 good'));
      fight.bossTurn();
      const before = fight.game.save();
      outputs.push((await handleSystemCommand('hint', IN_FIGHT, fight)).output);
      expect(fight.game.save()).toEqual(before);
    }
    expect(outputs[0]).toBe(outputs[1]);
    expect(outputs[0]).toMatch(/^提示：.*胜率/);
  });

  test.each(['en', 'zh'])('in %s a hint is a legal move as typed, with a reason', async (language) => {
    for (let seed = 0; seed < 5; seed++) {
      const fight = new BossFight({ seed, language });
      while (!fight.gameOver) {
        fight.hintsUsed = 0;
        const result = fight.isPlayerTurn() ? fight.playerAction(await hintedMove(fight)) : fight.bossTurn();
        expect(result.success).toBe(true);
      }
    }
  });

  test('following them wins far more often than random play does', async () => {
    async function winsBy(choose) {
      let wins = 0;
      for (let seed = 0; seed < 60; seed++) {
        const fight = new BossFight({ seed });
        while (!fight.gameOver) {
          fight.hintsUsed = 0;
          if (fight.isPlayerTurn()) fight.playerAction(await choose(fight));
          else fight.bossTurn();
        }
        wins += +(fight.winner === 'player');
      }
      return wins;
    }
    const byChance = await winsBy((fight) => commandFor(fight.playerSeat.randomAction()));
    const hinted = await winsBy(hintedMove);
    expect(hinted).toBeGreaterThan(byChance + 15);
  });
});

describe('with a real fight', () => {
  test('a refused move says what is allowed, and costs no turn', async () => {
    const fight = realFight();
    expect((await run(fight, ['疑'])).shown).toContain('牌堆是空的，你必须跟牌，类型任选。');
    expect(fight.getHintContext().moves).toEqual([]);
  });

  test("the loop speaks the fight's language", async () => {
    const fight = realFight({ language: 'en', hands: { player: [2, 0, 0] } });
    const { result, shown } = await run(fight, ['help', 'pack', 'status', 'hint', 'what', 'follow 2 good']);
    expect(result).toBe('player');
    expect(shown).toEqual(
      expect.arrayContaining(['Your cards: 2 good', 'Round 1 of 12', 'Last claim: good', 'Turn: boss']),
    );
    expect(shown.join('')).toMatch(/^[ -~]+$/);
  });

  test('handleSystemCommand has no output for other text, and needs a fight to show one', async () => {
    for (const text of ['', 'follow 1 good', 'help me', 'toString']) {
      expect(await handleSystemCommand(text, IN_FIGHT, realFight())).toEqual({
        output: '',
        shouldQuit: false,
      });
    }
    const { output } = await handleSystemCommand('hint', { inBossFight: false, language: 'en' });
    expect(output).toMatch(/only during a boss fight/);
  });
});

test.each([
  [undefined, 'gameState must be an object'],
  [{ ...IN_FIGHT, language: 'cn' }, 'language must be one of'],
])('the game state %j is refused', async (gameState, message) => {
  await expect(
    runBossFight(new BossFight(), gameState, { read: async () => null, write() {} }),
  ).rejects.toThrow(message);
});
