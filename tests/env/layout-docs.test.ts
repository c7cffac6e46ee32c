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

test.each(GAME_NAMES)(
  'the tables of docs/%s-env.md are current (`vitest -u` rewrites them)',
  async (name) => {
    const filepath = fileURLToPath(new URL(`../../docs/${name}-env.md`, import.meta.url));
    const [start, end] = [`<!-- generated: ${name} -->`, '<!-- end -->'];
    const [before, , after] = readFileSync(filepath, 'utf8').split(new RegExp(`${start}|${end}`));
    const page = [before, start, ...tablesOf(createGame(name).ruleset.encoding), end, after].join('\n\n');
    await expect(await format(page, { ...(await resolveConfig(filepath)), filepath })).toMatchFileSnapshot(
      filepath,
    );
  },
);
