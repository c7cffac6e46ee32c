import { describe, expect, test } from 'vitest';
import {
  Action,
  attackAction,
  chooseAction,
  deployAction,
  markAction,
  moveAction,
  playAction,
} from '../../../../env/kards/rules/actions.js';
import { findRefusal } from '../../../../env/kards/rules/refusals.js';
import {
  arm,
  artillery,
  attack,
  board,
  bomber,
  cast,
  castOn,
  CHOICE,
  copies,
  countermeasure,
  deploy,
  DESTROY,
  does,
  ENEMIES,
  fighter,
  fortify,
  fullGame,
  infantry,
  on,
  order,
  PIN,
  play,
  tank,
} from '../board.js';

const rifles = infantry(1, 1);
const supplies = order(does(fortify()));
const trap = countermeasure(on('attacks', fortify()));
const DEAR = { cost: 2 };
const ACTIONS = Array.from({ length: Action.Count }, (_, action) => action);
const [FRONT, ENEMY] = [5, 10];

/** Each of these actions has this reason, and exactly the actions in the mask have none. */
function expectReasons({ game }, ...expected) {
  const reasonOf = (action) => findRefusal(game.state, action);
  expect(expected.map(([action]) => [action, reasonOf(action)])).toEqual(expected);
  expect(ACTIONS.filter((action) => reasonOf(action) === null)).toEqual(game.legalActions());
}

describe('4.7 a numbered action is refused by the first rule that it breaks', () => {
  test('in the mulligan', () => {
    const battle = fullGame(copies(9, rifles), copies(9, rifles), { mulligan: true });
    battle.game.apply(markAction(1));
    expectReasons(
      battle,
      [markAction(1), 'alreadyMarked'],
      [markAction(4), 'noSuchCard'],
      [deployAction(0, 0), 'mulliganPending'],
    );
  });

  test('in playing cards', () => {
    const [battle] = board();
    const strike = order(does({ ...ENEMIES, ...CHOICE }, DESTROY));
    const dear = [infantry(1, 1, DEAR), order(does(fortify()), DEAR)];
    battle.debug.setHand(0, [rifles, supplies, trap, trap, strike, ...dear]);
    arm(battle, trap.id);
    expectReasons(
      battle,
      [markAction(0), 'mulliganOver'],
      [chooseAction(0), 'noChoicePending'],
      [deployAction(0, 2), 'badPosition'],
      [deployAction(1, 0), 'notAUnit'],
      [deployAction(5, 0), 'notEnoughKredits'],
      [deployAction(7, 0), 'noSuchCard'],
      [playAction(0), 'notAnOrder'],
      [playAction(2), 'alreadyArmed'],
      [playAction(4), 'noValidTarget'],
      [playAction(6), 'notEnoughKredits'],
      [playAction(7), 'noSuchCard'],
    );
  });

  test('but an order whose choice has an answer is not', () => {
    const [battle] = board({ enemy: [rifles] });
    battle.debug.setHand(0, [order(does(CHOICE, DESTROY))]);
    expectReasons(battle, [playAction(0), null]);
  });

  test('while a choice is pending', () => {
    const [battle] = board({ own: [rifles], front: [rifles], enemy: [rifles] });
    cast(battle, CHOICE, DESTROY);
    expectReasons(battle, [Action.End, 'choicePending'], [chooseAction(0), 'invalidChoice']);
  });

  test('in moving', () => {
    const slow = [1, 2].map((activationCost) => tank(1, 1, { activationCost }));
    const [battle, pinned] = board({ own: [rifles, ...slow], front: [rifles] });
    castOn(battle, pinned, PIN);
    deploy(battle, rifles);
    expectReasons(
      battle,
      [moveAction(0, 0), 'noSuchUnit'],
      [moveAction(1, 0), 'pinned'],
      [moveAction(2, 2), 'badPosition'],
      [moveAction(3, 0), 'notEnoughKredits'],
      [moveAction(4, 0), 'justDeployed'],
    );
  });

  test('in moving to a front that is full, or held by the enemy', () => {
    expectReasons(board({ own: [rifles], front: copies(5, rifles) })[0], [moveAction(1, 0), 'lineFull']);
    expectReasons(board({ own: [rifles], enemyFront: [rifles] })[0], [moveAction(1, 0), 'enemyHoldsFront']);
  });

  test('in attacking', () => {
    const [battle, spent] = board({
      own: [artillery(1, 1), rifles, bomber(1, 1), artillery(1, 1, { activationCost: 2 })],
      front: [rifles],
      enemy: [tank(1, 1, 'guard'), fighter(1, 1), tank(1, 1, 'smokescreen')],
    });
    attack(battle, spent, 'hq');
    expectReasons(
      battle,
      [attackAction(1, ENEMY), 'alreadyActed'],
      [attackAction(2, ENEMY), 'outOfReach'],
      [attackAction(2, FRONT), 'noSuchTarget'],
      [attackAction(3, ENEMY), 'fighterCover'],
      [attackAction(4, ENEMY), 'notEnoughKredits'],
      [attackAction(FRONT, ENEMY), 'guarded'],
      [attackAction(FRONT, ENEMY + 3), 'smokescreen'],
      [attackAction(FRONT, ENEMY + 4), 'noSuchTarget'],
    );
  });

  test('at the action limit', () => {
    const [battle] = board({ own: [rifles] });
    for (const card of copies(200, supplies)) play(battle, card);
    expectReasons(battle, [moveAction(1, 0), 'actionLimit']);
  });

  test('once the game is over', () => {
    const [battle] = board();
    battle.debug.setHq(1, 0);
    expectReasons(battle, [Action.End, 'gameOver']);
  });
});

describe('4.8 abilities forbid and allow actions', () => {
  const forbid = (action, rest = {}) => ({ effect: 'forbid', action, ...rest });
  const itself = (effect) => on('static', 'self', effect);
  const allowed = (action) => itself({ effect: 'allow', action });

  test('moving, attacking and playing', () => {
    const jammer = infantry(
      1,
      1,
      on('static', { zone: 'hand', side: 'enemy', types: ['order', 'tank'] }, forbid('play')),
    );
    const [battle] = board({
      own: ['move', 'attack'].map((action) => artillery(1, 1, itself(forbid(action)))),
      enemy: [jammer],
    });
    battle.debug.setHand(0, [supplies, tank(1, 1), rifles, trap]);
    expectReasons(
      battle,
      [moveAction(1, 0), 'moveForbidden'],
      [attackAction(1, ENEMY), null],
      [moveAction(2, 0), null],
      [attackAction(2, ENEMY), 'attackForbidden'],
      [playAction(0), 'playForbidden'],
      [deployAction(1, 0), 'playForbidden'],
      [deployAction(2, 0), null],
      [playAction(3), null],
    );
  });

  test('attacking some targets, and being attacked by some units', () => {
    const [battle, gun, plane, shy] = board({
      own: [artillery(1, 1, itself(forbid('attack', { against: { kind: 'hq' } }))), fighter(1, 1)],
      enemyFront: [tank(1, 1, itself(forbid('beAttacked', { against: { types: ['fighter'] } })))],
    });
    expectReasons(
      battle,
      [attackAction(1, ENEMY), 'targetForbidden'],
      [attackAction(1, FRONT), null],
      [attackAction(2, ENEMY), null],
      [attackAction(2, FRONT), 'targetForbidden'],
    );
    expect([gun, plane].map((id) => battle.unit(id).offLimits)).toEqual([['hq'], [shy]]);
  });

  test('passing Guard, Smokescreen and the front line, each alone', () => {
    const [battle] = board({
      own: [
        fighter(1, 1, allowed('ignoreGuard')),
        fighter(1, 1, allowed('ignoreSmokescreen')),
        tank(1, 1, allowed('attackAnyLine')),
        bomber(1, 1, allowed('ignoreGuard')),
      ],
      enemy: [tank(1, 1, 'guard'), fighter(1, 1), tank(1, 1, 'smokescreen')],
    });
    expectReasons(
      battle,
      [attackAction(1, ENEMY), null],
      [attackAction(1, ENEMY + 3), 'smokescreen'],
      [attackAction(2, ENEMY), 'guarded'],
      [attackAction(2, ENEMY + 3), null],
      [attackAction(3, ENEMY), 'guarded'],
      [attackAction(3, ENEMY + 1), null],
      [attackAction(4, ENEMY), 'fighterCover'],
    );
  });

  test('moving and attacking in one phase', () => {
    const [battle, ...guns] = board({ own: [artillery(1, 1, allowed('moveAndAttack')), artillery(1, 1)] });
    for (const id of guns) attack(battle, id, 'hq');
    expectReasons(battle, [moveAction(1, 0), null], [moveAction(2, 0), 'alreadyActed']);
  });

  test('a card is paid for at its cost now', () => {
    const [battle] = board();
    battle.debug.setHand(0, [infantry(1, 1, DEAR), supplies]);
    cast(
      battle,
      { zone: 'hand', side: 'friendly' },
      { effect: 'modify', cost: { minus: [2, { times: [2, { stat: 'cost' }] }] } },
    );
    expectReasons(battle, [deployAction(0, 0), null], [playAction(1), 'notEnoughKredits']);
  });

  test('after endTurn, the phase can only be ended', () => {
    const [battle] = board({ own: [rifles] });
    cast(battle, { effect: 'endTurn' });
    expectReasons(battle, [moveAction(1, 0), 'actionLimit'], [Action.End, null]);
  });
});
