import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { createGame } from '../../../../env/index.js';
import { REFUSALS } from '../../../../env/kards/rules/refusals.js';
import { plainScreen } from '../../../../play/terminal/screen/io.js';
import { playKards } from '../../../../play/terminal/kards/loop.js';
import { KARDS_WORDS } from '../../../../play/text/kards/words.js';
import { position } from '../../../env/kards/bots/position.js';
import { sessionAt } from '../../sessions.js';
import { cliMistake, runCli } from '../../../scripts/run-cli.js';

/** `answer` gets what was last written. Returns all that was. */
async function converse(game, answer, language = 'en', height = Infinity) {
  const written = [];
  const io = { read: async () => answer(written.at(-1)) ?? null, write: (text) => written.push(text) };
  const session = sessionAt(game, game.ruleset.bots.greedy, language);
  await playKards(session, { ...plainScreen(io), height: () => height }, (path) => `saved ${path}`);
  return written.join('\n');
}

const type = (game, lines, language?) => converse(game, () => lines.shift(), language);

test.each(['en', 'zh'])(
  'in %s, whole games are played from the list of moves, within 80 columns',
  async (language) => {
    const game = createGame('kards', { decks: 'starters' });
    for (let seed = 0; seed < 6; seed++) {
      game.reset(seed);
      let reads = 0;
      const text = await converse(
        game,
        (last) => {
          if (reads++ % 2 === 0) return 'moves';
          const moves = last.match(/(?<=^ {2})\S+( \S+)*/gm);
          return reads < 2000 ? moves[Math.floor(game.seat().random() * moves.length)] : null;
        },
        language,
        seed % 2 === 0 ? Infinity : 23,
      );
      expect(game.over).toBe(true);
      expect(text).not.toMatch(/Not possible|无法|Usage|用法|undefined/);
      expect(text.split('\n').filter((line) => stringWidth(line) > 80)).toEqual([]);
    }
  },
);

describe('a refused move says why and changes nothing', () => {
  const own = {
    hand: ['tiger-company', 'pincer-movement', 'panzer-ii'],
    support: ['gebirgsjager'],
    front: ['panzer-iii'],
  };
  const enemy = { support: ['rifle-company', 'm7-priest'] };

  test.each([
    ['deploy 1', 'notEnoughKredits'],
    ['deploy 2', 'notAUnit'],
    ['deploy 0', 'noSuchCard'],
    ['deploy 10', 'noSuchCard'],
    ['deploy panther', 'noSuchCard'],
    ['deploy 3 0', 'badPosition'],
    ['deploy 3 4', 'badPosition'],
    ['deploy 3 6', 'badPosition'],
    ['play 2', 'noValidTarget'],
    ['arm 2', 'notACountermeasure'],
    ['move 2', 'alreadyAtFront'],
    ['move 3', 'notYourUnit'],
    ['move 9', 'noSuchUnit'],
    ['attack 1 3', 'outOfReach'],
    ['attack 2 hq', 'guarded'],
    ['attack 1 2', 'noSuchTarget'],
    ['attack 2 my hq', 'noSuchTarget'],
    ['choose 3', 'noChoicePending'],
    ['keep', 'mulliganOver'],
  ])('%s: %s', async (line, reason) => {
    const game = position({ own, enemy });
    const before = game.save();
    expect(await type(game, [line])).toContain(REFUSALS[reason]);
    expect(await type(game, [line], 'zh')).toContain(KARDS_WORDS.zh.refusal(reason));
    expect(game.save()).toEqual(before);
  });
});

test('a refusal for want of kredits gives the figures', async () => {
  const game = position({ kredits: 0, own: { hand: ['tiger-company'], support: ['panzer-iii'] } });
  expect(await type(game, ['deploy 1', 'move 1'])).toMatch(
    /costs 8, and you have 0[^]*costs 1, and you have 0/,
  );
});

test("on a short screen, the board and the enemy's plays are in sight together", async () => {
  const own = { hand: Array(7).fill('stuka-flight'), support: ['panzer-iii'] };
  const start = () => position({ own, enemy: { hand: ['m3-stuart'], support: ['m7-priest'] } });
  const lines = ['end'];
  const shown = (await converse(start(), () => lines.shift(), 'en', 23)).split('\n').slice(-23).join('\n');
  expect(shown).toMatch(/Turn 6: your move[^]* 8\) [^]*\n.*(The enemy|It) deployed M3\sStuart/);
  expect((await type(start(), ['end'])).match(/deployed M3 Stuart #3/g)).toHaveLength(1);
});

test('"log" tells it all again, and "hint" and "save" cost no move', async () => {
  const game = position({ own: { hand: ['panzer-iii'] } });
  const text = await type(game, ['log', 'deploy 1', 'hint', 'SAVE "My Game.json"', 'log']);
  expect(text).toMatch(
    /Nothing has happened[^]*\nHint: [^]*\nsaved My Game.json\nYou deployed Panzer III #1.$/,
  );
});

test('a mulligan with a wrong number marks nothing', async () => {
  const game = createGame('kards');
  game.reset(1);
  await type(game, ['mulligan 1 5']);
  expect(game.legalActions()).toHaveLength(5);
});

test('a card goes by either name, with or without its accents', async () => {
  const game = position({ kredits: 9, own: { hand: ['gebirgsjager', 'gebirgsjager', 'kradschutzen'] } });
  const { chineseName } = game.ruleset.table.card('kradschutzen').definition;
  await type(game, ['deploy GEBIRGSJAGER', 'play Gebirgsjäger', `部署${chineseName} 1`]);
  expect(game.view(0).own.support.map(({ id }) => id)).toEqual([3, 'hq', 1, 2]);
});

test('an order asks for its target, and a win is announced', async () => {
  const text = await type(position({ own: { hand: ['long-lance'] }, enemy: { hq: 3 } }), [
    'play 1',
    'end',
    'hq',
  ]);
  expect(text).toMatch(
    /Choices: the enemy HQ[^]*must be made first[^]*The enemy HQ took 3 damage[^]*You win!$/,
  );
});

test("the log shows the opponent's plays, but not what it draws or arms", async () => {
  const game = position({
    own: { support: ['bf-109-patrol'] },
    enemy: { hand: ['proximity-fuze', 'm3-stuart'] },
  });
  const log = (await type(game, ['end'])).match(/== Turn 5: the enemy[^]*== Turn 6/)[0];
  expect(game.view(1).own.hand[0]).toMatchObject({ armed: true });
  expect(log).toMatch(/The enemy drew a card[^]*The enemy deployed/);
  expect(log).not.toContain('Proximity Fuze');
});

test('"card" explains a card in hand, on the board or by name', async () => {
  const game = position({ own: { hand: ['panzer-iii'] }, enemy: { support: ['rifle-company'] } });
  expect(await type(game, ['card 1', 'card #1', 'card long lance', 'card 2'])).toMatch(
    /Panzer III \(3K\)[^]*Blitz: [^]*Rifle Company \(2K\)[^]*Guard: [^]*Long Lance \(2K\)[^]*no such card/,
  );
});

describe('play kards', () => {
  test('plays a whole game through a pipe, the same for a seed', () => {
    const play = () => runCli('play kards --seed 3 --lang en', { input: 'end\n'.repeat(60) });
    const { status, stdout } = play();
    expect(status).toBe(0);
    expect(stdout).toMatch(/You lose\.\n$/);
    expect(play().stdout).toBe(stdout);
  });

  test('gives the player the first deck in the second seat too, and exits 0 on quit', () => {
    const { status, stdout } = runCli('play kards --seat 1 --decks japan,soviet --lang zh', {
      input: '退出\n',
    });
    expect(status).toBe(0);
    expect(stdout).toMatch(/日本（你）.*手牌 5[^]*你离开了战场。\n$/);
  });

  test.each([
    ['kards --agent gredy', /Did you mean "greedy"/],
    ['kards --seat 2', /0, 1/],
    ['kards --campaign', /flag of boss/],
    ['boss --seat 1', /flag of kards/],
  ])('refuses %s', (flags, message) => {
    expect(cliMistake(`play ${flags}`)).toMatch(message);
  });
});

test('a choice offers only the answers that it takes', async () => {
  const game = position({ kredits: 9, own: { hand: ['offshore-salvo'] }, enemy: { support: ['m3-stuart'] } });
  expect(await type(game, ['play 1'])).toMatch(/Type one of: 1$/);
});
