import { expect, test } from 'vitest';
import { createGame, formatReplay, Recorder } from '../../../env/index.js';
import { newGame } from '../../../play/session/start.js';
import { readPositions } from '../../../runtime/files/position-file.js';
import { gameFromFlags } from '../../../scripts/cli/game-flags.js';
import { scratch } from '../../scratch.js';

const LIST = `
- game: kards
  seats: [{ hq: 3 }, {}]
- game: kards
  seats:
    - hand:
        - raider
    - {}
`;
const CARDS =
  '- { id: raider, name: Raider, nation: usa, type: infantry, cost: 1, activationCost: 1, attack: 1, defense: 1 }';

test("a file's positions may use the cards of the flags, and a mistake has its line", async () => {
  const path = scratch({
    'list.yaml': LIST,
    'cards.yaml': CARDS,
    'one.json': '{"game":"kards","seats":[{},{}]}',
  });
  const position = [path('list.yaml'), path('one.json')];
  const game = await gameFromFlags('kards', { cards: [path('cards.yaml')], position });
  game.reset(4);
  expect([game.ruleset.positions.length, game.view(0).own.hand[0].card.id]).toEqual([3, 'raider']);
  await expect(readPositions(position)).rejects.toThrow(/list\.yaml, line 7:.*Unknown card "raider"/);
});

test("a replay's step is a position, with the replay's options", async () => {
  const played = createGame('boss', { floor: 10 });
  const recorder = new Recorder(played);
  played.reset(1);
  played.apply(0);
  const view = played.view(1);
  played.playout(1);
  const path = scratch({ 'a.replay.json': formatReplay(recorder.replay()) })('a.replay.json');
  const position = await readPositions(`${path}:1`);
  expect([position[0].name, createGame('boss', { position }).view(1)]).toEqual(['a.replay.json:1', view]);
  await expect(readPositions(path)).rejects.toThrow('is a replay. Add the number of steps');
  await expect(readPositions(`${path}:999`)).rejects.toThrow('a.replay.json: The step must be');
});

test.each([
  ['', 'A position starts with "game: kards" or "game: boss".'],
  ['[]', 'Give 1 to 10000 positions, not 0.'],
  ['game: boss\noptions: { floor: 5 }', 'floor must be one of 4, 7, 10, not 5.'],
])('the file %j is refused', async (text, message) => {
  await expect(readPositions(scratch({ 'p.yaml': text })('p.yaml'))).rejects.toThrow(message);
});

test('a position with no name gets that of its file', async () => {
  const path = scratch({
    'two.yaml': '[{ game: boss }, { game: boss, name: Mine }]',
    'one.yaml': 'game: boss',
  });
  const positions = await readPositions([path('two.yaml'), path('one.yaml')]);
  expect(positions.map(({ name }) => name)).toEqual(['two.yaml #1', 'Mine', 'one.yaml']);
});

test('stored positions of version 1 start as they did', async () => {
  const game = createGame('kards', { position: await readPositions('tests/fixtures/v2/positions.json') });
  const starts = [0, 1].map((seed) => {
    game.reset(seed);
    const { own, enemy } = game.view(game.player);
    return `${game.player} ${own.hq} ${enemy.hq} ${own.hand.map(({ card }) => card.id)} ${game.legalActions()}`;
  });
  expect(starts).toMatchInlineSnapshot(`
    [
      "1 3 7 spearhead-orders,elastic-defense 0,66,155,156",
      "0 20 8 pincer-movement,tiger-company,pincer-movement,panzer-iii,sd-kfz-222 0",
    ]
  `);
});

test("a person takes a KARDS position's seat to move, and never the boss's", () => {
  const kards = createGame('kards', { position: { game: 'kards', toMove: 1, seats: [{}, {}] } });
  const boss = createGame('boss', { position: { game: 'boss', moves: ['follow 1 good'] } });
  const starts = [{ game: kards }, { game: kards, seat: 0 as const }, { game: boss }].map(newGame);
  expect(starts.map(({ settings }) => settings.seat)).toEqual([1, 0, 0]);
});

test('capitals, odd spaces and blank fields read like a clean file', async () => {
  const path = scratch({
    'a.yaml': 'game: KARDS\nname:\nseats:\n  - { hq: 3, front: }\n  - {}',
    'b.yaml': 'game: Boss\nmoves: [Follow\u00a02  good]',
  });
  const [[kards], position] = [await readPositions(path('a.yaml')), await readPositions(path('b.yaml'))];
  expect(kards).toEqual({ game: 'kards', name: 'a.yaml', seats: [{ hq: 3 }, {}] });
  expect(createGame('boss', { position }).view(1).moves).toMatchObject([{ numCards: 2 }]);
});
