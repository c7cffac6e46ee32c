import { describe, expect, test } from 'vitest';
import { Header } from '../../../../env/core/header.js';
import { createGame, KardsEnv } from '../../../../env/index.js';
import { position, unit } from './position.js';

const greedyAction = (game) => game.ruleset.bots.greedy.act(game.seat());
const firstPlay = (setup) => {
  const game = position(setup);
  return game.describe(greedyAction(game));
};

function playTurn(setup) {
  const game = position(setup);
  while (!game.over && game.player === 0) game.apply(greedyAction(game));
  return game;
}

const cardsOn = (line) => line.map((thing) => thing.card ?? 'hq');
const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);
const order = (id, abilities) => ({ id, name: id, nation: 'germany', type: 'order', cost: 1, abilities });

test('it is the default opponent', () => {
  expect(new KardsEnv().game.ruleset.defaultOpponent).toBe('greedy');
});

test('it beats random at least 95% of the time, with every deck and from both seats', () => {
  const game = createGame('kards', { decks: 'starters' });
  const { greedy, random } = game.ruleset.bots;
  let wins = 0;
  for (let seed = 0; seed < 200; seed++) {
    game.reset(seed);
    while (!game.over) game.apply((game.player === seed % 2 ? greedy : random).act(game.seat()));
    wins += +(game.winner === seed % 2);
  }
  expect(wins).toBeGreaterThanOrEqual(190);
});

test('neither hidden cards nor earlier calls change what it does', () => {
  const game = createGame('kards', { decks: 'starters' });
  for (let seed = 0; seed < 3; seed++) {
    const fresh = () => createGame('kards', { decks: 'starters' }).ruleset.bots.greedy;
    for (game.reset(seed); !game.over;) {
      const other = game.resample(game.player, seed);
      other.cells.set(game.cells.subarray(Header.SeatStreams, Header.Size), Header.SeatStreams);
      const action = greedyAction(game);
      expect((action % 7 === 0 ? fresh() : game.ruleset.bots.greedy).act(other.seat())).toBe(action);
      game.apply(action);
    }
  }
});

describe('winning', () => {
  test('it takes every one-move win that comes up in random games', () => {
    const game = createGame('kards', { decks: ['germany', 'japan', 'usa'] });
    const winsWith = (from, action) => {
      const next = from.clone();
      next.apply(action);
      if (next.over) return next.winner === from.player;
      return (
        next.view(0).pendingChoice !== null && next.legalActions().some((choice) => winsWith(next, choice))
      );
    };
    const surelyWins = (action) => SEEDS.every((seed) => winsWith(game.resample(game.player, seed), action));
    let chances = 0;
    for (let seed = 0; seed < 60; seed++) {
      for (game.reset(seed); !game.over; game.apply(game.seat().randomAction())) {
        if (game.view(game.player).enemy.hq > 7 || !game.legalActions().some(surelyWins)) continue;
        chances++;
        expect(surelyWins(greedyAction(game.clone()))).toBe(true);
      }
    }
    expect(chances).toBeGreaterThan(100);
  });

  test.each([
    [
      'an order and its choice',
      { own: { hand: ['long-lance'] }, enemy: { hq: 3, support: ['b-25-mitchell'] } },
    ],
    [
      'a deployment and its choice',
      { own: { hand: ['m7-priest'] }, enemy: { hq: 1, front: ['bicycle-infantry'] } },
    ],
    [
      'several attacks, with good trades on offer',
      {
        own: { front: ['panzer-iii', 'panzer-iii', 'panzer-iii'] },
        enemy: { hq: 9, support: ['knee-mortar-team'] },
      },
    ],
    ['a tank that deploys, drives up and fires', { own: { hand: ['panzer-iii'] }, enemy: { hq: 3 } }],
    [
      'clearing a Guard first',
      {
        own: { front: ['panzer-iv', 'm3-stuart'] },
        enemy: { hq: 5, support: ['rifle-company', 'm7-priest'] },
      },
    ],
    [
      'a bonus and then an attack',
      {
        own: { hand: ['spearhead-orders'], front: ['panzer-iii'] },
        enemy: { hq: 5, support: ['m7-priest'] },
      },
    ],
  ])('it wins by %s', (_, setup) => {
    expect(playTurn(setup).winner).toBe(0);
  });

  test('a countermeasure that may be armed does not hide a win', () => {
    const own = { hand: ['long-lance'], support: ['pak-38-crew'] };
    for (const seed of SEEDS) {
      expect(
        playTurn({ seed, own, kredits: 2, enemy: { hq: 3, hand: ['broken-cipher', 'broken-cipher'] } })
          .winner,
      ).toBe(0);
    }
  });

  test('it prefers a sure win to a lucky one', () => {
    const target = { side: 'enemy', kind: 'any', pick: 'random' };
    const cards = [order('stray-shell', [{ target, effects: [{ effect: 'damage', amount: 3 }] }])];
    const enemy = { hq: 3, support: ['tiger-company'] };
    for (const seed of SEEDS) {
      expect(firstPlay({ seed, cards, enemy, own: { hand: ['stray-shell', 'long-lance'] } })).toMatch(
        'Long Lance',
      );
    }
  });

  test('it does not destroy its own HQ', () => {
    expect(firstPlay({ own: { hq: 2, hand: ['night-destroyer-run'] } })).toBe('end the turn');
  });
});

describe('judgement', () => {
  const cards = [
    unit('two', 'infantry', 2, 2, 3),
    unit('three', 'infantry', 3, 3, 4),
    unit('four', 'infantry', 4, 5, 5),
  ];

  test('it destroys the most valuable unit that it can', () => {
    const enemy = { support: ['two', 'knee-mortar-team', 'four'] };
    expect(firstPlay({ cards, own: { front: ['three'] }, enemy })).toMatch('attack Knee Mortar Team');
  });

  test('it does not throw a unit at armor that it cannot dent', () => {
    expect(firstPlay({ cards, own: { support: ['two'] }, enemy: { front: ['tiger-company'] } })).toBe(
      'end the turn',
    );
  });

  test('it takes an empty front with infantry, and keeps artillery back', () => {
    const game = playTurn({ cards, own: { support: ['25-pounder-troop', 'two'] } });
    expect(cardsOn(game.view(0).front)).toEqual(['two']);
  });

  test('it spends five kredits on a two and a three, not on the four alone', () => {
    const game = playTurn({ cards, own: { hand: ['four', 'two', 'three'] } });
    expect(game.view(0).own.hand.map(({ card }) => card.id)).toEqual(['four']);
  });

  test('it puts a Guard between its HQ and its best unit', () => {
    const game = playTurn({ kredits: 2, own: { hand: ['rifle-company'], support: ['b-29-wing'] } });
    expect(cardsOn(game.view(0).own.support)).toEqual(['hq', 'rifle-company', 'b-29-wing']);
  });

  test('it stops an attack that would be lethal before it goes for the HQ', () => {
    const setup = {
      cards,
      own: { hq: 3, support: ['bf-109-patrol'] },
      enemy: { hq: 6, front: ['m3-stuart'] },
    };
    expect(firstPlay(setup)).toMatch('attack M3 Stuart');
  });

  test('it aims an order at the best target, and saves it when none is worth it', () => {
    const own = { hand: ['offshore-salvo'] };
    expect(
      playTurn({ own, enemy: { support: ['jeep-scouts', 'b-25-mitchell'] } }).view(0).enemy.discards,
    ).toEqual(['b-25-mitchell']);
    expect(firstPlay({ own, enemy: { support: ['fresh-recruits'] } })).toBe('end the turn');
  });

  test('it arms a countermeasure only if the enemy could set it off', () => {
    const own = { hand: ['proximity-fuze'] };
    expect(firstPlay({ own, enemy: { support: ['a6m-zero'] } })).toMatch('arm Proximity Fuze');
    expect(firstPlay({ own, enemy: { front: ['ha-go-tank'] } })).toBe('end the turn');
  });

  test("it uses a plug-in's effect for what it does", () => {
    const halve = {
      on: 'unit',
      apply: (battle, target) => battle.damage(target, battle.defense(target) >> 1),
      text: { en: () => 'halve it', zh: () => '减半' },
    };
    const game = playTurn({
      plugins: [{ name: 'halving', effects: { halve } }],
      cards: [order('halving', [{ target: { pick: 'choice' }, effects: [{ effect: 'halve' }] }])],
      kredits: 1,
      own: { hand: ['halving'], support: ['b-17-formation'] },
      enemy: { support: ['jeep-scouts', 'kv-1'] },
    });
    expect(game.view(0).enemy.support.map(({ defense }) => defense)).toEqual([20, 2, 3]);
  });

  test('its mulligan keeps early units and replaces late cards', () => {
    const game = createGame('kards', { decks: 'starters' });
    let replaced = 0;
    for (const seed of SEEDS) {
      game.reset(seed);
      for (let action; (action = greedyAction(game)) !== 0; replaced++) game.apply(action);
      const { hand } = game.view(0).own;
      expect(
        hand.filter(({ card, marked }) => (marked ? 'attack' in card && card.cost <= 3 : card.cost > 4)),
      ).toEqual([]);
    }
    expect(replaced).toBeGreaterThan(10);
  });
});
