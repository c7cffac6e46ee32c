import { describe, expect, test } from 'vitest';
import {
  artillery,
  attack,
  board,
  boost,
  castOn,
  deploy,
  fortify,
  FRIENDS,
  grant,
  on,
  pass,
  stats,
  tank,
} from '../board.js';

const words = (en) => ({ name: { en }, text: { en } });
const plugin = {
  name: 'extras',
  keywords: {
    veteran: { ...words('Veteran'), dealsDamage: (_, amount) => 2 * amount },
    exposed: { ...words('Exposed'), takesDamage: (_, amount) => amount + 1 },
    supplied: { ...words('Supplied'), abilities: [on('turnEnd', fortify())] },
  },
  triggers: {
    attacksWhileStrong: {
      moment: 'attack',
      of: 'self',
      when: (battle) => battle.defense(battle.hq(0)) > 20,
      text: { en: 'When {who} attacks' },
    },
  },
};
const boardWith = (lines) => board(lines, { plugins: [plugin] });

describe("a plug-in's keyword", () => {
  test('changes the combat damage that its unit deals or takes, before Heavy Armor', () => {
    const [battle, ours, theirs] = boardWith({
      front: [tank(2, 9, 'veteran', 'exposed')],
      enemy: [tank(2, 9, 'heavyArmor1')],
    });
    attack(battle, ours, theirs);
    expect(stats(battle, ours, theirs)).toBe('2/6 2/6');
  });

  test('brings its abilities for as long as the unit has it', () => {
    const [battle, id] = boardWith({ own: [tank(1, 1)] });
    const hqAfter = (effect) => castOn(battle, id, effect) && pass(battle, 2) && battle.hq(0);
    expect([grant('supplied'), { effect: 'removeKeyword', keyword: 'supplied' }].map(hqAfter)).toEqual([
      21, 21,
    ]);
  });

  test("leaves the unit's own aura in force", () => {
    const [battle, id] = boardWith({ own: [tank(1, 1, 'supplied', on('static', FRIENDS, boost(1, 0)))] });
    expect(stats(battle, id, deploy(battle, tank(1, 1)))).toBe('2/1 2/1');
  });
});

test("a plug-in's trigger fires only if its test holds", () => {
  const [battle, gun] = boardWith({ own: [artillery(1, 1, 'fury', on('attacksWhileStrong', fortify(5)))] });
  const hqAfterAttack = () => attack(battle, gun, 'hq') && battle.hq(0);
  expect(hqAfterAttack()).toBe(20);
  battle.debug.setHq(0, 21);
  expect(hqAfterAttack()).toBe(26);
});
