import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { BossFight, createGame } from '../../../../env/index.js';
import { drawTable } from '../../../../play/text/boss/board.js';
import { fightLog } from '../../../../play/text/boss/moves.js';

test("the table shows one's own cards, the backs of the rest, and the claim", () => {
  const game = createGame('boss');
  game.reset(0, { hands: { player: [1, 4, 1], boss: [3, 0, 0] } });
  [1, 0].forEach((action) => game.apply(action));
  expect(drawTable(game.view(0), 'en').slice(1, -1)).toEqual([
    ' Boss   [?][?]',
    ' Pile   [?] [good] [neutral]',
    ' Claim  [good]',
    ' Player [evil]x4',
  ]);
});

test.each([{ floor: 10 }, { handSize: 127, copies: 85 }])('the table of %j fits 80 columns', (options) => {
  const game = createGame('boss', options);
  for (let seed = 0; seed < 10; seed++) {
    for (game.reset(seed); !game.over; game.apply(game.seat().randomAction())) {
      const lines = ['en', 'zh'].flatMap((language) => drawTable(game.view(0), language));
      expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
    }
  }
});

test('the log is what was told move by move', () => {
  const fight = new BossFight({ seed: 2 });
  const told = [];
  while (!fight.gameOver) {
    const result = fight.isPlayerTurn()
      ? fight.playerAction(fight.getHintContext().legalMoves[0])
      : fight.bossTurn();
    told.push(result.message);
  }
  expect(fightLog(fight.playerSeat.view(), 4, 'zh')).toEqual(told);
});
