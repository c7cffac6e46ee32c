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

const tactic = (id, ...effects) => ({
  id,
  name: id,
  nation: 'germany',
  type: 'order',
  cost: 0,
  abilities: [{ effects }],
});

function act(game, start) {
  game.apply(game.legalActions().find((action) => game.describe(action).startsWith(start)));
}

test('a face-down unit shows only to its owner, and given abilities and changed cards are spelled out', () => {
  const cards = [
    { ...unit('spy', 'tank', 0, 4, 5), keywords: ['covert'] },
    tactic(
      'plan',
      { effect: 'modify', target: { zone: 'hand', side: 'friendly', kind: 'unit' }, attack: 2, cost: -1 },
      { effect: 'forbid', target: { side: 'enemy' }, action: 'attack', duration: 'enemyNextTurn' },
      { effect: 'addCounters', target: { side: 'enemy', kind: 'any' }, amount: 2 },
      { effect: 'later', at: 'yourTurnStart', effects: [{ effect: 'draw' }] },
    ),
  ];
  const game = position({
    cards,
    decks: ['germany', 'usa'],
    own: { hand: ['spy', 'plan', 'panzer-ii'] },
    enemy: { support: ['rifle-company', 'rifle-company'] },
  });
  act(game, 'deploy spy');
  act(game, 'play plan');
  expect(game.render(0)).toMatchInlineSnapshot(`
    "Turn 5: your move
    USA (enemy): HQ 20, kredits 5/5, hand 0, deck 34
    -- Enemy support --------------------------------------------------------------
    |HQ 20  |#1 2/3 1K                |#2 2/3 1K                |
    |guarded|Rifle Company            |Rifle Company            |
    |       |infantry, Guard, ability,|infantry, Guard, ability,|
    |       |restricted, 2 counters   |restricted, 2 counters   |
    -- Front (empty) --------------------------------------------------------------
    -- Your support ---------------------------------------------------------------
    |#3 4/5 1K                |HQ 20  |
    |spy                      |       |
    |tank, Covert, face down  |       |
    -------------------------------------------------------------------------------
    * the enemy HQ: 2 counters
    * #1, #2: Until the end of the next turn: This unit cannot attack.
    * your HQ: At the start of the turn after next: Draw a card.
    Germany (you): HQ 20, kredits 5/5, hand 1, deck 35
     1) 1K  Panzer II <seen by the enemy> 5/2 tank, 1K to act. Blitz."
  `);
  expect(game.render(1)).toMatch(/#3 \?\/\? 1K.*\n.*Face-down unit/);
  expect(game.render(1)).not.toMatch(/spy|tank|4\/5/);
});

test('each kind of choice is asked and described in words, and only its chooser sees the answers', () => {
  const cards = [
    tactic(
      'ask',
      {
        effect: 'chooseOne',
        target: 'friendlyHq',
        options: [{ effects: [{ effect: 'draw' }] }, { effects: [{ effect: 'damage', amount: 1 }] }],
      },
      {
        effect: 'addCard',
        copyOf: { zone: 'library', cards: ['panzer-iii', 'tiger-company'], pick: 'choice' },
      },
      { effect: 'discardCards', target: { zone: 'hand', side: 'friendly', pick: 'choice' } },
    ),
  ];
  const game = position({ cards, own: { hand: ['ask', 'panzer-ii'] } });
  const answersShown = (viewer) => game.render(viewer).split(/any\)\.\n?/)[1];
  act(game, 'play ask');
  const asked = [0, 1, 2].map(() => {
    const said = [answersShown(0), ...game.legalActions().map((action) => game.describe(action))];
    expect(answersShown(1)).toBe('');
    game.apply(game.legalActions().at(-1));
    return said;
  });
  expect(asked).toMatchInlineSnapshot(`
    [
      [
        " 1) Draw a card.
     2) Deal 1 damage to your HQ.",
        "choose option 0: Draw a card.",
        "choose option 1: Deal 1 damage to your HQ.",
      ],
      [
        " 1) 3K Panzer III: 3/4 tank, 1K to act. Blitz.
     2) 8K Tiger Company: 7/6 tank, 2K to act. Heavy Armor 3.",
        "choose Panzer III (offer 0)",
        "choose Tiger Company (offer 1)",
      ],
      [
        "Choices: 1) Panzer II, 2) Tiger Company",
        "choose Panzer II (hand 0)",
        "choose Tiger Company (hand 1)",
      ],
    ]
  `);
});
