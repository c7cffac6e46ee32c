import { expect, test, vi } from 'vitest';
import { BattleEngine, UsageError } from '../../../../env/index.js';
import { CardTable } from '../../../../env/kards/language/compiler/table.js';
import {
  artillery,
  attack,
  board,
  boost,
  cast,
  CHOICE,
  copies,
  DESTROY,
  does,
  ENEMIES,
  fortify,
  idsOn,
  infantry,
  on,
  order,
  OTHER_FRIENDS,
  pass,
  stats,
  tank,
} from '../board.js';

const rifles = infantry(1, 1);
const described = ({ game }) => game.legalActions().map((action) => game.describe(action));

test('a placed unit is free and ready, and sets nothing off', () => {
  const [battle] = board({ own: [tank(1, 1, 'alpine', on('unitDeployed', fortify()))] });
  const id = battle.debug.place(
    artillery(2, 2, 'alpine', on('deployed', fortify()), { cost: 9 }),
    0,
    'support',
    0,
  );
  attack(battle, id, 'hq');
  expect([battle.getKredits(0), battle.hq(0), battle.hq(1), idsOn(battle, 'support')[0]]).toEqual([
    1,
    20,
    18,
    id,
  ]);
});

test('auras are current after a placement or a change of HQ', () => {
  const lastStand = {
    ...on('static', OTHER_FRIENDS, boost(2, 0)),
    condition: { side: 'friendly', kind: 'hq', defense: { max: 5 } },
  };
  const [battle, id] = board({
    own: [rifles, tank(1, 1, on('static', OTHER_FRIENDS, boost(1, 1)), lastStand)],
  });
  expect(stats(battle, id)).toBe('2/2');
  battle.debug.setHq(0, 5);
  expect(stats(battle, id)).toBe('4/2');
});

test('legality is current after each call', () => {
  const [battle] = board();
  battle.debug.setHand(0, [order(does(fortify()), { cost: 3, name: 'Sandbags' })]);
  expect(described(battle)).toEqual(['end the turn']);
  battle.debug.setKredits(0, 3);
  expect(described(battle)).toEqual(['end the turn', 'play Sandbags (hand 0)']);
  battle.spendKredits(0, 1);
  battle.debug.place(tank(1, 1, { name: 'Panzer' }), 0, 'front');
  expect(described(battle)).toEqual(['end the turn', 'attack the enemy HQ with Panzer #1']);
});

test('a pending choice is asked again of the new position', () => {
  const [battle, first] = board({ enemy: [rifles] });
  cast(battle, { ...ENEMIES, ...CHOICE }, DESTROY);
  const second = battle.debug.place(rifles, 1);
  expect(battle.pendingChoice.targets.map(({ id }) => id)).toEqual([first, second]);
  battle.debug.place(tank(1, 1, on('static', ENEMIES, boost(0, -1))), 0);
  expect(battle.pendingChoice).toBe(null);
});

test('kredits may exceed slots, and slots decide the next refill', () => {
  const [battle] = board();
  battle.debug.setKredits(0, 24);
  battle.debug.setKreditSlots(1, 6);
  pass(battle);
  expect([battle.getKredits(0), battle.getKreditSlots(0), battle.getKredits(1)]).toEqual([24, 1, 7]);
});

test('an HQ set to 0 ends the game', () => {
  const [battle] = board();
  battle.debug.setHq(0, 0);
  expect([battle.winner, battle.game.legalActions()]).toEqual([1, []]);
});

test('a hand is replaced or added to, out of sight of the enemy', () => {
  const battle = new BattleEngine({ seed: 1, mulligan: false });
  battle.debug.setHand(1, [rifles]);
  battle.debug.addToHand(1, rifles.id);
  expect([battle.hand(1), battle.game.view(0).enemy.known]).toEqual([[rifles.id, rifles.id], {}]);
});

test('a card in a new hand may name one before it', () => {
  const [battle] = board();
  const call = order(does({ effect: 'addUnit', card: rifles.id }));
  battle.debug.setHand(0, [rifles, call]);
  expect(battle.hand(0)).toEqual([rifles.id, call.id]);
});

test.each([
  ['place', rifles, 0, 'support'],
  ['place', rifles, 1, 'front'],
  ['place', rifles, 1, 'middle'],
  ['place', rifles, 1, 'support', 2],
  ['place', rifles, 2, 'support'],
  ['place', tank(1, 0), 1, 'support'],
  ['place', 'nothing', 1, 'support'],
  ['place', order(does(fortify())), 1, 'support'],
  ['setKredits', 0, 25],
  ['setKredits', 0, -1],
  ['setKreditSlots', 0, 25],
  ['setDeck', 0, 'panzer-ii'],
  ['setDeck', 0, Array(61).fill('panzer-ii')],
  ['setDeck', 0, ['panzer-ii', 'nothing']],
  ['setHq', 0, NaN],
  ['setHand', 0, copies(10, rifles)],
  ['setHand', 0, [tank(1, 1), 'nothing']],
  ['setHand', 0, rifles],
  ['addToHand', 0, rifles],
])('%s throws on what cannot be, and changes nothing (%#)', (call, ...args) => {
  const [battle] = board({ own: copies(4, rifles), front: [rifles] });
  battle.debug.setHand(0, copies(9, rifles));
  const before = battle.game.save();
  expect(() => battle.debug[call](...args)).toThrow(UsageError);
  expect(battle.game.save()).toEqual(before);
});

test('a hand holds five cards at most in the mulligan', () => {
  expect(() => new BattleEngine().debug.addToHand(1, rifles)).toThrow('until the mulligan ends');
});

test("a sandbox's sides have the nations that their default names say", () => {
  const { own, enemy } = BattleEngine.sandbox().game.view(0);
  expect([own.name, own.nation, enemy.name, enemy.nation]).toEqual(['Germany', 'germany', 'USA', 'usa']);
});

test('a definition is compiled once, however it enters a battle', () => {
  const battle = BattleEngine.sandbox();
  const compile = vi.spyOn(CardTable.prototype, 'compile');
  const [first, second, third] = ['a', 'b', 'c'].map((id) => ({
    ...battle.game.ruleset.table.card('pak-38-crew').definition,
    id,
    cost: 0,
  }));
  battle.debug.place(first, 0);
  battle.debug.setHand(0, [second, second, first]);
  expect(battle.deployUnitToSupport(third, 0).success).toBe(true);
  expect(compile.mock.calls.map(([{ id }]) => id)).toEqual(['a', 'b', 'c']);
  expect(battle.hand(0)).toEqual(['b', 'b', 'a']);
  compile.mockRestore();
});
