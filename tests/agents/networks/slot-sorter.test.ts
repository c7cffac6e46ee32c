import { expect, test } from 'vitest';
import { createNetwork } from '../../../agents/networks/architecture.js';
import { countWeights } from '../../../agents/networks/network.js';
import { SlotSorter } from '../../../agents/networks/slot-sorter.js';
import { followAction } from '../../../env/boss/actions.js';
import { createGame } from '../../../env/games.js';

const { encoding } = createGame('boss').ruleset;
const sorter = new SlotSorter(encoding, encoding.symmetry);

/** The boss's sorted observation, after the player has claimed two cards of a type. */
function sorted(player, boss, claim) {
  const game = createGame('boss');
  game.reset(0, { hands: { player, boss } });
  game.apply(followAction(claim, 2));
  const out = new Uint8Array(sorter.fields.length);
  const order = sorter.sort(Uint8Array.from(game.observation(1)), 0, out, 0);
  const value = (name) => out[sorter.fields.findIndex((field) => field.name === name)];
  return { out, order, hand: ['good', 'evil', 'neutral'].map((type) => value(`hand.${type}`)) };
}

test('fights that differ only in the names of the types look the same, but for their order', () => {
  const [one, other] = [sorted([2, 2, 1], [1, 0, 4], 0), sorted([1, 2, 2], [4, 1, 0], 1)];
  expect(one.hand).toEqual([1, 4, 0]);
  expect(one.out.slice(0, -1)).toEqual(other.out.slice(0, -1));
  expect([one.order.slots, other.order.slots]).toEqual([
    [0, 2, 1],
    [1, 0, 2],
  ]);
  expect([one.out.at(-1), other.out.at(-1)]).toEqual([1, 2]);
  expect(other.order.actions[followAction(1, 3)]).toBe(followAction(0, 3));
});

test('equal types keep their order, which the rules use in a bluff', () => {
  expect(sorted([1, 1, 3], [2, 2, 1], 2).order.slots).toEqual([2, 0, 1]);
});

test('one sorted network fits fights of any size, and none fits KARDS', () => {
  const design = { network: 'sorted', width: 32 } as const;
  const sizes = [{}, { floor: 10 }, { handSize: 1, copies: 1, roundLimit: 1 }].map((options) =>
    countWeights(createNetwork(design, createGame('boss', options).ruleset.encoding)),
  );
  expect(new Set(sizes).size).toBe(1);
  expect(() => createNetwork(design, createGame('kards').ruleset.encoding)).toThrow('no slots to sort');
});
