import { expect, test } from 'vitest';
import { createGame, formatReplay, Recorder } from '../../../env/index.js';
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
