import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { createGame } from '../../env/index.js';

const PAGE = fileURLToPath(new URL('../../docs/environments.md', import.meta.url));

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
function tablesOf({ observation, zones }) {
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

test('the observation tables of docs/environments.md are current (`vitest -u` rewrites them)', async () => {
  let marked = 0;
  const page = readFileSync(PAGE, 'utf8').replace(
    /(<!-- generated: (\w+) -->)[^]*?(<!-- end -->)/g,
    (_, start, name, end) => {
      marked++;
      return [start, ...tablesOf(createGame(name).ruleset.encoding), end].join('\n\n');
    },
  );
  expect(marked).toBe(2);
  await expect(await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE })).toMatchFileSnapshot(
    PAGE,
  );
});
