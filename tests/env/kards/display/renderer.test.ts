import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { wrap } from '../../../../env/core/text/columns.js';
import { Renderer } from '../../../../env/kards/display/renderer.js';
import { position, unit } from '../bots/position.js';

test('the board shows stats, keywords, states, costs and kredits', () => {
  const game = position({
    own: { hand: ['elastic-defense', 'pak-38-crew'], front: ['panzer-iii'] },
    enemy: { hq: 12, support: ['rifle-company', 'supply-convoy'] },
  });
  game.apply(game.legalActions().find((action) => game.describe(action).startsWith('arm')));
  expect(game.render(0)).toMatchInlineSnapshot(`
    "Turn 5: your move
    USA (enemy): HQ 12, kredits 5/5, hand 0, deck 34
    -- Enemy support --------------------------------------------------------------
    |HQ 12  |#2 2/3 1K                |#3 1/2 1K                |
    |guarded|Rifle Company            |Supply Convoy            |
    |       |infantry, Guard          |infantry, Smokescreen,   |
    |       |                         |ability, guarded         |
    -- Your front -----------------------------------------------------------------
    |#1 3/4 1K > can attack   |
    |Panzer III               |
    |tank, Blitz              |
    -- Your support ---------------------------------------------------------------
    |HQ 20  |
    -------------------------------------------------------------------------------
    Germany (you): HQ 20, kredits 3/5, hand 2, deck 35
     1) 2K  Elastic Defense <armed> [countermeasure] When a friendly unit is
                            attacked, give that unit +2/+2.
     2) 2K  Pak 38 Crew     2/2 artillery, 1K to act. Deployment: Deal 2 damage to
                            an enemy tank."
  `);
});

test.each(['en', 'zh'])(
  'in %s, the longest names stay within 80 columns and the borders line up',
  (language) => {
    const cards = [
      { ...unit('long', 'tank', 99, 99, 99), name: 'W'.repeat(64), chineseName: '长'.repeat(64) },
    ];
    const support = ['long', 'tiger-company', 'long', 'kradschutzen'];
    const game = position({
      cards,
      own: { hand: ['long', 'b-29-wing'], support },
      enemy: { hand: ['long'] },
    });
    const lines = new Renderer(game.ruleset.table, language).board(game.view(0)).split('\n');
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
    const rows = lines
      .slice(lines.findLastIndex((line) => line.startsWith('-- ')))
      .filter((line) => line.startsWith('|'));
    const widths = rows.map((row) =>
      row
        .slice(1, -1)
        .split('|')
        .map((cell) => stringWidth(cell))
        .join(),
    );
    expect(new Set(widths)).toEqual(new Set(['7,16,16,16,16']));
  },
);

test('wrapping keeps every character and fits the width', () => {
  const text = fc.string({ unit: fc.constantFrom(...'aä1 汉字，。（）“”'), maxLength: 90, size: 'max' });
  const property = fc.property(text, fc.integer({ min: 4, max: 30 }), (whole, width) => {
    const lines = wrap(whole, width);
    expect(lines.join('').replaceAll(' ', '')).toBe(whole.replaceAll(' ', ''));
    expect(lines.filter((line) => stringWidth(line) > width)).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
