import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createActionSet, RUN_LENGTH } from '../../../env/core/action-set.js';
import { GAME_NAMES } from '../../../env/game-names.js';
import { createGame, VectorEnv } from '../../../env/index.js';
import { ScriptedGame } from '../../scripted-game.js';
import { Stones } from '../../third-game.js';

describe.each(GAME_NAMES)('%s', (name) => {
  const seeded = (seed) => {
    const game = createGame(name);
    game.reset(seed);
    return game;
  };

  test('seeds that differ only in their high bits, or as text and number, give different games', () => {
    const seeds = [1, 1 + 2 ** 32, 1 + 2 ** 52, '1'];
    expect(new Set(seeds.map((seed) => seeded(seed).save().join())).size).toBe(seeds.length);
  });

  test('a playout ends the game, and its seed decides the picks', () => {
    const ending = (seed) => {
      const game = seeded(0);
      return [game.playout(seed), game.over, game.playout(seed), game.save()];
    };
    expect(ending(1)).toEqual([expect.any(Number), true, 0, ending(1)[3]]);
    expect(ending(1)).not.toEqual(ending(2));
  });

  test('a cut-off or damaged state is refused, and the game stays as it was', () => {
    const game = seeded(0);
    const [before, bytes] = [game.save(), seeded(1).save()];
    expect(() => game.restore(bytes.slice(4))).toThrow(/not a whole saved state/);
    expect(() => game.restore(bytes.with(40, bytes[40] ^ 1))).toThrow(/damaged/);
    expect(game.save()).toEqual(before);
  });

  test('a seat holds no way to the game, and no actions while the other side moves', () => {
    const game = seeded(0);
    const seat = game.seat();
    expect(Reflect.ownKeys(seat)).toEqual([]);
    expect([seat.legalActions(), seat.view(), seat.observation()]).toEqual([
      game.legalActions(),
      game.view(0),
      game.observation(0),
    ]);
    while (game.player === 0) game.apply(seat.randomAction());
    expect(seat.legalActions()).toEqual([]);
  });

  test('a resample into a used game equals a fresh one', () => {
    const [game, used] = [seeded(0), seeded(0).clone()];
    const sameRules = game.clone();
    sameRules.playout(1);
    expect(game.resample(0, 5, sameRules)).toBe(sameRules);
    expect(sameRules.save()).toEqual(game.resample(0, 5, used).save());
  });

  test('a player or action out of range is refused', () => {
    const game = seeded(0);
    for (const call of [() => game.view(2), () => game.observation(), () => game.resample('0', 1)]) {
      expect(call).toThrow(/player must be one of 0, 1/);
    }
    expect(() => game.describe(game.actionCount)).toThrow(/action must be/);
  });
});

describe('any game', () => {
  function started(script, seed = 0) {
    const game = new ScriptedGame({ movers: [0, 1], winner: 0, ...script });
    game.reset(seed);
    return game;
  }

  test.each([0, 1])('has no winner until player %i wins, which a late forfeit does not change', (winner) => {
    const game = started({ winner });
    expect([game.winner, game.playout(0), game.winner]).toEqual([null, 2, winner]);
    game.forfeit();
    expect(game.winner).toBe(winner);
  });

  test('tells an illegal action from no action, and from one that comes too late', () => {
    const game = started({ forced: [1] });
    expect([-1, 0, 1, 2].map((action) => game.isAction(action))).toEqual([false, true, true, false]);
    expect(game.legalActions()).toEqual([0]);
    expect(() => game.apply(1)).toThrow(/^Action 1 .* is illegal/);
    expect(() => game.apply(2)).toThrow('from 0 to 1, not 2');
    game.playout(0);
    expect(game.legalActions()).toEqual([]);
    expect(() => game.apply(0)).toThrow('The game is over');
  });

  test('gives each seat random numbers of its own, which the seed decides', () => {
    const draws = [0, 1].flatMap((mover) =>
      [0, 1].map((seed) =>
        started({ movers: [mover] }, seed)
          .seat()
          .random(),
      ),
    );
    expect(new Set(draws).size).toBe(4);
  });

  test('is cloned as it stands, and shown as text', () => {
    const game = started();
    game.apply(0);
    expect([game.clone().save(), game.render(0)]).toEqual([game.save(), '2']);
  });

  test('has no reset options, events or glossary unless it adds them', () => {
    const game = started();
    expect(() => game.reset(0, { hands: 1 })).toThrow('Unknown reset option "hands"');
    expect([game.captureEvents(() => game.apply(0)), game.move]).toEqual([{ events: [] }, 2]);
    expect(game.glossary(new Set())).toEqual({});
  });

  test("leaves nothing of a row's last observation in its next, or in its final one", () => {
    const envs = new VectorEnv(new Stones(), { count: 2, opponent: 'self', maxSteps: 2 });
    const stonesIn = (rows) => [0, 13].map((at) => rows.slice(at, at + 12).filter(Boolean).length);
    envs.reset({ seed: 0 });
    for (let step = 0; step < 12; step++) envs.step([0, 0]);
    expect([stonesIn(envs.observations), stonesIn(envs.finalObservations)]).toEqual([
      [1, 1],
      [1, 1],
    ]);
  });
});

test.each([
  [256, 12, 5, RUN_LENGTH],
  [RUN_LENGTH, 2, 1, 5],
  [11, 2, 1, 4],
  [14, 2, 2, 5],
  [3, 1, 1, 2],
])('a set of %i actions lists, ranks, tests and masks its runs', (actionCount, runCount, gap, width) => {
  const run = fc.record({ gap: fc.nat(gap), members: fc.oneof(fc.constant(0), fc.nat(2 ** width - 1)) });
  const legal = createActionSet(actionCount);
  const property = fc.property(fc.array(run, { maxLength: runCount }), (runs) => {
    const expected = [];
    legal.clear();
    for (const { gap, members } of runs) {
      const first = (expected.at(-1) ?? -1) + 1 + gap;
      legal.add(first, members);
      for (let bit = 0; bit < RUN_LENGTH; bit++) if ((members >> bit) & 1) expected.push(first + bit);
    }
    const [list, mask] = [[], new Uint8Array(actionCount)];
    legal.writeMask(new DataView(mask.buffer), 0);
    expect(legal.writeList(list, 0)).toBe(expected.length);
    expect([list, expected.map((_, rank) => legal.nth(rank))]).toEqual([expected, expected]);
    expect([...mask.keys()].filter((action) => mask[action])).toEqual(expected);
    expect([-32, -1, ...mask.keys()].filter((action) => legal.has(action))).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});
