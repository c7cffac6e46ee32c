import { quote, requireKnownKeys, suggest, UsageError } from '../../env/core/checks.js';
import {
  type CardSetOptions,
  checkCardSet,
  ownCards,
  withOwnCards,
} from '../../env/kards/language/checks/card-set.js';
import type { CardDefinition } from '../../env/kards/cards/definition.js';
import { MAX_CARDS } from '../../env/kards/cards/limits.js';
import { FieldError, type Path } from '../../env/kards/language/checks/field-error.js';
import { KARDS_OPTION_NAMES } from '../../env/kards/options.js';
import { type DataFile, readDataFile } from './data-file.js';

export const MAX_CARD_MEGABYTES = 10;
const FILE_FIELDS = ['cards', '$schema'];

/** A card as written, with where it was. */
interface Entry {
  readonly card: CardDefinition;
  readonly file: DataFile;
  readonly path: Path;
}

async function listEntries(file: DataFile): Promise<Entry[]> {
  const { value } = file;
  const advice = 'A card file is a list of cards, each starting with "- ", alone or under "cards:".';
  if (typeof value !== 'object' || value === null || 'id' in value) return file.refuse([], advice);
  const stray = Array.isArray(value)
    ? undefined
    : Object.keys(value).find((key) => !FILE_FIELDS.includes(key));
  if (stray !== undefined)
    return file.refuse([stray], `Unknown field ${quote(stray)}. ${suggest(stray, FILE_FIELDS)}`);
  const [cards, at] = 'cards' in value ? [value.cards, ['cards']] : [value, []];
  if (!Array.isArray(cards)) return file.refuse(at, advice);
  if (cards.length > MAX_CARDS)
    throw new UsageError(`${file.name}: Give at most ${MAX_CARDS} cards, not ${cards.length}.`);
  return cards.map((card, index) => ({ card, file, path: [...at, index] }));
}

/**
 * The checked cards of one or more YAML or JSON files. They may use the `plugins` of `options`, and name or
 * replace its `cards`, so a game's `ruleset.options` serves.
 */
export async function readCards(
  paths: string | readonly string[],
  options: CardSetOptions = {},
): Promise<readonly CardDefinition[]> {
  requireKnownKeys('option', options, KARDS_OPTION_NAMES);
  const cards = ownCards(options);
  const entries: Entry[] = [];
  for (const path of [paths].flat())
    entries.push(...(await listEntries(await readDataFile('card file', path, MAX_CARD_MEGABYTES))));
  const ids = new Set(entries.map(({ card }) => card?.id));
  const kept = cards.filter(({ id }) => !ids.has(id));
  try {
    const checked = checkCardSet(withOwnCards(options, [...kept, ...entries.map(({ card }) => card)])).cards;
    return kept.length === 0 ? checked : checked.slice(kept.length);
  } catch (error) {
    const entry = error instanceof FieldError ? entries[Number(error.path[0]) - kept.length] : undefined;
    if (!(error instanceof FieldError) || entry === undefined) throw error;
    return entry.file.refuse([...entry.path, ...error.path.slice(1)], error.message);
  }
}
