import { expect, test } from 'vitest';
import { PLAYERS } from '../../../../env/core/header.js';
import { createGame } from '../../../../env/index.js';
import {
  Change,
  Global,
  GLOBALS,
  GROUP_COUNT,
  Pile,
  QUEUE,
  RECORDS,
  Side,
  Stat,
} from '../../../../env/kards/state/cells.js';
import { requireFit } from '../../../../env/kards/state/enums.js';
import {
  armorIn,
  KEYWORDS,
  keywordsByName,
  MAX_PLUGIN_KEYWORDS,
  nameKeywords,
} from '../../../../env/kards/state/keywords.js';

const upTo = (count) => Array.from({ length: count }, (_, index) => index);

test('every field of the state has a cell of its own, and no cell is left over', () => {
  const { state, cells } = createGame('kards');
  cells.fill(0);
  for (const cell of upTo(Global.Count)) state.addToGlobal(cell, 1);
  for (const line of upTo(3)) state.setLine(line, state.line(line) + 1);
  for (const group of upTo(GROUP_COUNT)) state.setGroup(group, state.group(group) + 1);
  for (const player of PLAYERS) {
    for (const cell of upTo(Side.Count)) state.addToSide(player, cell, 1);
    for (const at of upTo(2)) cells[state.drawStream(player) + at]++;
    for (const at of upTo(Pile.Count)) state.putInPile(player, 0, at, state.inPile(player, 0, at) + 1);
  }
  for (const unit of upTo(RECORDS)) {
    for (const stat of upTo(Stat.Count)) state.addToStat(unit, stat, 1);
    for (const change of upTo(Change.Count)) state.addToChange(unit, change, 1);
  }
  expect([...cells]).toEqual([...cells].map((_, at) => +(at >= GLOBALS && at < QUEUE)));
});

test('no keyword is mistaken for another, with the most that plug-ins may add', () => {
  const pluginNames = upTo(MAX_PLUGIN_KEYWORDS).map((index) => `extra${index}`);
  const byName = keywordsByName(pluginNames);
  expect([...byName.keys()]).toEqual([...KEYWORDS, ...pluginNames]);
  for (const [name, { keywords, pluginKeywords }] of byName) {
    expect(nameKeywords(keywords, pluginKeywords, pluginNames)).toEqual([name]);
    expect(armorIn(keywords)).toBe(Number(/^heavyArmor(\d)$/.exec(name)?.[1] ?? 0));
  }
});

test('a declaration that outgrows a cell is an error', () => {
  expect(() => requireFit('the flags', 31)).not.toThrow();
  expect(() => requireFit('the flags', 32)).toThrow('No room for the flags: 32 needed, 31 available.');
});
