import { quote, suggest } from '../../env/core/checks.js';
import { type CardSetOptions, checkCardSet } from '../../env/kards/cards/card-set.js';
import type { CardDefinition } from '../../env/kards/cards/definition.js';
import { FieldError, type Path } from '../../env/kards/cards/field-error.js';
import type { DataFile } from './data-file.js';
import { readTextFile } from './text-file.js';

const MOST_MEGABYTES = 10;
const FILE_FIELDS = ['cards', '$schema'];

/** A card as written, with where it was. */
interface Entry {
  readonly card: CardDefinition;
  readonly file: DataFile;
  readonly path: Path;
}

function listEntries(file: DataFile): Entry[] {
  const { value } = file;
  if (Array.isArray(value)) return value.map((card, index) => ({ card, file, path: [index] }));
  const advice = 'A card file is a list of cards, each starting with "- ", alone or under "cards:".';
  if (typeof value !== 'object' || value === null || 'id' in value) file.refuse([], advice);
  const stray = Object.keys(value).find((key) => !FILE_FIELDS.includes(key));
  if (stray !== undefined)
    file.refuse([stray], `Unknown field ${quote(stray)}. ${suggest(stray, FILE_FIELDS)}`);
  if (!('cards' in value) || !Array.isArray(value.cards)) file.refuse(['cards'], advice);
  return value.cards.map((card, index) => ({ card, file, path: ['cards', index] }));
}

/**
 * The checked cards of one or more YAML or JSON files. They may use the `plugins` of `options`, and name or
 * replace its `cards`, so a game's `ruleset.options` serves.
 */
export async function readCards(
  paths: string | readonly string[],
  { cards = [], plugins }: CardSetOptions = {},
): Promise<readonly CardDefinition[]> {
  const { DataFile } = await import('./data-file.js');
  const files: DataFile[] = [];
  for (const path of [paths].flat())
    files.push(new DataFile(path, await readTextFile('card file', path, MOST_MEGABYTES)));
  const entries = files.flatMap(listEntries);
  const ids = new Set(entries.map(({ card }) => card?.id));
  const kept = cards.filter(({ id }) => !ids.has(id));
  try {
    const checked = checkCardSet({ cards: [...kept, ...entries.map(({ card }) => card)], plugins }).cards;
    return kept.length === 0 ? checked : checked.slice(kept.length);
  } catch (error) {
    const entry = error instanceof FieldError ? entries[Number(error.path[0]) - kept.length] : undefined;
    if (!(error instanceof FieldError) || entry === undefined) throw error;
    return entry.file.refuse([...entry.path, ...error.path.slice(1)], error.message);
  }
}
