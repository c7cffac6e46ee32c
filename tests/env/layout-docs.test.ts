import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { GAME_NAMES } from '../../env/game-names.js';
import { createGame } from '../../env/games.js';

const table = (heads, rows) =>
  [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

const fieldTable = (fields, head) =>
  table(
    [head, 'Name', 'Range', 'Meaning'],
    fields.map(({ name, low, high, description }, at) => [
      at,
      `\`${name}\``,
      `${low} to ${high}`,
      description,
    ]),
  );

/** The values before the card zones, the zones, and each kind of slot once. */
function tablesOf({ observation, zones: allZones }) {
  // A zone whose slots are interleaved is listed value by value.
  const zones = allZones
    .filter(({ slots: [first] }) => first[1] === first[0] + 1)
    .map(({ name, slots }) => ({ name, offset: slots[0][0], slots: slots.length, width: slots[0].length }));
  const tables = [fieldTable(observation.slice(0, zones[0]?.offset), 'Index')];
  if (zones.length === 0) return tables;
  const rows = zones.map(({ name, offset, slots, width }) => [`\`${name}\``, offset, slots, width]);
  tables.push(table(['Zone', 'First index', 'Slots', 'Values in a slot'], rows));

  const zonesBySlot = new Map();
  for (const { name, offset, width } of zones) {
    const fields = observation
      .slice(offset, offset + width)
      .map((field) => ({ ...field, name: field.name.replace(`${name}[0].`, '') }));
    const slot = fieldTable(fields, 'Offset');
    zonesBySlot.set(slot, [...(zonesBySlot.get(slot) ?? []), `\`${name}\``]);
  }
  for (const [slot, names] of zonesBySlot) tables.push(`A slot of ${names.join(', ')}:`, slot);
  return tables;
}

const short = (name) => `\`${name.replace(/\[\d+\]$/, '[i]')}\``;

/** By name alone, with a run of fields that share their meaning in one row. */
function meaningTable(fields, prefix) {
  const rows = [];
  for (const { name, high, description, categories } of fields) {
    const cells = [categories === undefined ? `0 to ${high}` : 'Word', description];
    const own = short(name.replace(prefix, ''));
    if (rows.at(-1)?.cells.join() === cells.join()) rows.at(-1).names.add(own);
    else rows.push({ names: new Set([own]), cells });
  }
  const list = (names) =>
    names.length > 5 ? `${names[0]} to ${names.at(-1)} (${names.length})` : names.join(', ');
  return table(
    ['Name', 'Range', 'Meaning'],
    rows.map(({ names, cells }) => [list([...names]), ...cells]),
  );
}

/** What the full observation adds, and the words of each category in their order. */
function fullTablesOf({ observation, zones }, defaultSize) {
  const added = (slot) => slot.filter((at) => at >= defaultSize);
  const fieldsOf = (zone) =>
    added(zones.find(({ name }) => name === zone).slots[0]).map((at) => observation[at]);
  const starts = zones.map(({ name, slots }) => [
    `\`${name}\``,
    added(slots[0])[0],
    slots.length,
    added(slots[0]).length,
  ]);
  starts.sort((one, other) => one[1] - other[1]);
  const row = fieldsOf('cards');
  const slotTable = (zone, title = `\`${zone}\``) => [
    `A slot of ${title}:`,
    meaningTable(fieldsOf(zone), `${zone}[0].`),
  ];
  const wordLists = new Map();
  for (const { name, categories } of observation.filter((field) => field.categories))
    wordLists.set(
      categories.join(', '),
      (wordLists.get(categories.join(', ')) ?? new Set()).add(short(name.split('.').at(-1))),
    );
  return [
    `It is a \`Box\` of ${observation.length.toLocaleString('en')} bytes. From index ${defaultSize} on:`,
    meaningTable(observation.slice(defaultSize, starts[0][1]), ''),
    table(['Zone', 'First index', 'Slots', 'Values added to a slot'], starts),
    'A row of `cards` starts with:',
    meaningTable(
      row.filter(({ name }) => !name.includes('clause[')),
      'cards[0].',
    ),
    'Then comes each of its clauses:',
    meaningTable(
      row.filter(({ name }) => name.includes('clause[0]')),
      'cards[0].clause[0].',
    ),
    ...slotTable('support', '`support`, `front`, `enemySupport`'),
    ...slotTable('hand'),
    ...slotTable('given'),
    'A slot of any other zone is one `row`:',
    table(
      ['Zone', 'Row'],
      zones
        .filter(({ slots }) => added(slots[0]).length === 1)
        .map(({ name }) => [`\`${name}\``, fieldsOf(name)[0].description]),
    ),
    'The words, numbered from 1:',
    [...wordLists].map(([words, names]) => `- ${[...names].join(', ')}: ${words}`).join('\n'),
  ];
}

const withGenerated = (page, name, blocks) =>
  page.replace(new RegExp(`(<!-- generated: ${name} -->).*?(<!-- end -->)`, 's'), (_, start, end) =>
    [start, ...blocks, end].join('\n\n'),
  );

test.each(GAME_NAMES)(
  'the tables of docs/%s-env.md are current (`vitest -u` rewrites them)',
  async (name) => {
    const filepath = fileURLToPath(new URL(`../../docs/${name}-env.md`, import.meta.url));
    const { encoding, fullEncoding } = createGame(name).ruleset;
    const full = fullEncoding ? fullTablesOf(fullEncoding(), encoding.observation.length) : [];
    const page = withGenerated(
      withGenerated(readFileSync(filepath, 'utf8'), name, tablesOf(encoding)),
      'full',
      full,
    );
    await expect(await format(page, { ...(await resolveConfig(filepath)), filepath })).toMatchFileSnapshot(
      filepath,
    );
  },
);
