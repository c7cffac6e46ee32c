import { describe, expect, test } from 'vitest';
import { createGame, make } from '../../../env/index.js';
import { allDeals, fightWith, handsFrom, play } from './tree.js';

const hand = (game, player) => Object.values(game.view(player).hand);
const legal = (game) => game.legalActions().map((action) => game.describe(action));

describe('rule 1: the deal', () => {
  test.each([
    [undefined, 5, 12],
    [4, 5, 12],
    [7, 7, 16],
    [10, 9, 20],
  ])(
    'floor %s deals %i cards each, and the player leads the first of %i rounds',
    (floor, size, roundLimit) => {
      const view = createGame('boss', { floor }).view(0);
      expect(view).toMatchObject({ handSizes: [size, size], copies: size, roundLimit, round: 1, toMove: 0 });
    },
  );

  test('each deal comes as often as a shuffled deck gives it', () => {
    const options = { handSize: 3, copies: 3 };
    const game = createGame('boss', options);
    const counts = new Map();
    const games = 20_000;
    for (let seed = 0; seed < games; seed++) {
      game.reset(seed);
      const deal = `${hand(game, 0)} ${hand(game, 1)}`;
      counts.set(deal, (counts.get(deal) ?? 0) + 1);
    }
    const chiSquare = allDeals(options)
      .map(
        ({ player, boss, chance }) =>
          ((counts.get(`${player} ${boss}`) ?? 0) - games * chance) ** 2 / (games * chance),
      )
      .reduce((sum, term) => sum + term);
    expect(counts.size).toBe(55);
    expect(chiSquare).toBeLessThan(92); // The 99.9th percentile for 54 degrees of freedom.
  });

  test.each([
    [{ handSize: 8, copies: 5 }, /15 cards cannot deal two hands of 8.*copies to 6/],
    [{ handSize: 0 }, /handSize must be a whole number/],
    [{ copies: 86 }, /copies must be a whole number from 1 to 85/],
    [{ roundLimit: 1.5 }, /roundLimit must be a whole number/],
    [{ floor: 5 }, /floor must be one of 4, 7, 10/],
  ])('%j is refused', (options, message) => {
    expect(() => createGame('boss', options)).toThrow(message);
  });

  test('a fixed hand may be of any size, and the other is dealt from what remains', () => {
    for (let seed = 0; seed < 20; seed++) {
      const game = createGame('boss');
      game.reset(seed, { hands: { boss: [5, 3, 0] } });
      expect(game.view(0)).toMatchObject({ handSizes: [5, 8], hand: { good: 0 } });
      game.reset(seed, { hands: { player: [0, 0, 5] } });
      expect(game.view(1)).toMatchObject({ handSizes: [5, 5], hand: { neutral: 0 } });
    }
  });

  test.each([
    [{ player: [3, 0, 0], boss: [3, 0, 0] }, /take 6 good cards, but the deck has only 5/],
    [{ player: [5, 5, 1] }, /leaves 4 cards/],
    [{ boss: [0, 0, 0] }, /at least one card/],
    [{ boss: [1, 1] }, /three counts/],
    [{ boss: [1, -1, 1] }, /evil count of hands.boss/],
    [{ bos: [1, 1, 1] }, /Did you mean "boss"/],
  ])('the hands %j are refused, and the fight goes on', (hands, message) => {
    const game = createGame('boss');
    const before = game.save();
    expect(() => game.reset(0, { hands })).toThrow(message);
    expect(game.save()).toEqual(before);
  });
});

describe('rule 2: follow', () => {
  test('the leader puts down 1 to 3 cards under any claim', () => {
    const game = fightWith([5, 0, 0], [0, 3, 2]);
    expect(game.legalActions()).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8]);
    game.apply(1 * 3 + (2 - 1));
    expect(game.view(1)).toMatchObject({
      handSizes: [3, 5],
      pileSize: 2,
      claim: { type: 'evil', numCards: 2 },
      toMove: 1,
    });
  });

  test.each(['challenge', 'fold'])('the leader may not %s', (move) => {
    expect(() => play(fightWith([5, 0, 0], [0, 3, 2]), move)).toThrow(/must follow/);
  });

  test('later follows keep the claim', () => {
    const game = play(fightWith([5, 0, 0], [0, 3, 2]), 'follow 1 evil');
    expect(legal(game)).toEqual(['follow 1 evil', 'follow 2 evil', 'follow 3 evil', 'challenge', 'fold']);
    expect(() => play(game, 'follow 1 good')).toThrow(/claim is evil/);
  });

  test('a follow of more cards than the hand holds is refused', () => {
    expect(() => play(fightWith([1, 1, 0], [0, 3, 2]), 'follow 3 good')).toThrow(/only 2/);
  });
});

describe('rule 3: the engine picks the cards', () => {
  test.each([
    ['the claimed type first', [3, 1, 1], 'follow 2 good', [1, 1, 1]],
    ['then the scarcest', [1, 3, 2], 'follow 2 good', [0, 3, 1]],
    ['never a type that the hand lacks', [0, 0, 4], 'follow 2 good', [0, 0, 2]],
    ['good before evil', [2, 2, 0], 'follow 1 neutral', [1, 2, 0]],
    ['evil before neutral', [0, 2, 2], 'follow 3 good', [0, 0, 1]],
  ])('%s', (_, dealt, move, left) => {
    expect(hand(play(fightWith(dealt, [1, 1, 1]), move), 0)).toEqual(left);
  });

  test('every hand and follow agrees with picking one card at a time', () => {
    for (const dealt of [3, 4, 5, 6, 7, 8].flatMap((size) => handsFrom([4, 4, 4], size))) {
      for (let action = 0; action < 9; action++) {
        const claim = Math.floor(action / 3);
        const left = [...dealt];
        for (let card = 0; card <= action % 3; card++) {
          left[left[claim] > 0 ? claim : left.indexOf(Math.min(...left.filter((count) => count > 0)))]--;
        }
        const game = fightWith(dealt, [1, 1, 1]);
        game.apply(action);
        expect(hand(game, 0)).toEqual(left);
      }
    }
  });
});

describe('rule 4: challenge', () => {
  test('a bluffer takes the whole pile, and the challenger leads', () => {
    const game = play(fightWith([3, 1, 1], [1, 1, 3]), 'follow 2 good', 'follow 2 good', 'challenge');
    expect([hand(game, 0), hand(game, 1), game.player]).toEqual([[1, 1, 1], [3, 1, 3], 0]);
    expect(game.view(0)).toMatchObject({ round: 2, pileSize: 0, claim: null });
  });

  test('only the last follow counts, and a wrong challenger takes the pile', () => {
    const game = play(fightWith([0, 3, 2], [2, 1, 2]), 'follow 1 good', 'follow 2 good', 'challenge');
    expect([hand(game, 0), hand(game, 1), game.player]).toEqual([[2, 3, 2], [0, 1, 2], 1]);
  });

  test('both sides see the last follow, and only the loser sees the pile', () => {
    const game = play(fightWith([0, 3, 2], [2, 1, 2]), 'follow 1 good', 'follow 2 good', 'challenge');
    const seen = { player: 0, action: 'challenge', shown: { good: 2, evil: 0, neutral: 0 }, loser: 0 };
    expect(game.view(0).moves[2]).toEqual({ ...seen, pile: { good: 2, evil: 0, neutral: 1 } });
    expect(game.view(1).moves[2]).toEqual({ ...seen, pile: null });
  });

  test('a round that has ended cannot be challenged again', () => {
    const game = play(fightWith([3, 1, 1], [1, 1, 3]), 'follow 1 good', 'challenge');
    expect(() => play(game, 'challenge')).toThrow(/pile is empty/);
  });
});

describe('rule 5: fold', () => {
  test('the pile leaves the game, and the side that followed last leads', () => {
    const game = play(fightWith([3, 1, 1], [1, 1, 3]), 'follow 2 good', 'follow 2 good', 'fold');
    expect(game.view(0)).toMatchObject({ handSizes: [3, 3], pileSize: 0, round: 2, toMove: 1 });
    expect(() => play(game, 'fold')).toThrow(/pile is empty/);
  });

  test('the folded cards stay unseen', () => {
    const [bluffed, honest] = [
      [0, 2, 3],
      [2, 1, 2],
    ].map((boss) => play(fightWith([3, 1, 1], boss), 'follow 2 good', 'follow 2 good', 'fold'));
    expect([bluffed.view(0), bluffed.observation(0)]).toEqual([honest.view(0), honest.observation(0)]);
  });
});

describe('rule 6: an empty hand', () => {
  test('can only be challenged or folded to', () => {
    const game = play(fightWith([2, 0, 0], [3, 1, 1]), 'follow 2 good');
    expect([game.over, legal(game)]).toEqual([false, ['challenge', 'fold']]);
    expect(() => play(game, 'follow 1 good')).toThrow(/other hand is empty/);
  });
});

describe('rule 7: winning', () => {
  test.each(['challenge', 'fold'])('an honest last play wins after a %s', (answer) => {
    const game = play(fightWith([2, 0, 0], [3, 1, 1]), 'follow 2 good', answer);
    expect([game.over, game.winner, game.legalActions()]).toEqual([true, 0, []]);
    expect(() => play(game, 'follow 1 good')).toThrow(/game is over/);
  });

  test('an env offers no action after the last round', () => {
    const env = make('BossFight-v0', { opponent: 'self', roundLimit: 1 });
    env.reset({ seed: 0 });
    env.step(0);
    const [, , terminated, , { actionMask }] = env.step(10);
    expect([terminated, actionMask.includes(1)]).toEqual([true, false]);
  });

  test('a last play that is a bluff wins only if it goes unchallenged', () => {
    const lastPlay = () => play(fightWith([3, 1, 1], [0, 1, 0]), 'follow 1 good', 'follow 1 good');
    expect([play(lastPlay(), 'fold').winner, play(lastPlay(), 'challenge').over]).toEqual([1, false]);
  });

  test.each([
    ['the player with fewer cards', ['follow 2 good', 'follow 1 good', 'fold'], 0],
    ['the boss with fewer cards', ['follow 1 good', 'follow 2 good', 'fold'], 1],
    ['the boss on a tie', ['follow 1 good', 'follow 1 good', 'fold'], 1],
  ])('the last round goes to %s', (_, moves, winner) => {
    expect(play(fightWith([3, 1, 1], [1, 1, 3], { roundLimit: 1 }), ...moves).winner).toBe(winner);
    expect(play(fightWith([3, 1, 1], [1, 1, 3], { roundLimit: 2 }), ...moves).over).toBe(false);
  });

  test('a fight of 255 rounds is remembered move by move', () => {
    const game = fightWith([3, 0, 0], [0, 3, 0], { handSize: 3, copies: 3, roundLimit: 255 });
    while (!game.over) play(game, 'follow 1 neutral', 'challenge');
    expect(game.view(0)).toMatchObject({ round: 255, winner: 1, moves: { length: 255 * 2 } });
    expect(game.resample(0, 0).view(0)).toEqual(game.view(0));
  });
});
