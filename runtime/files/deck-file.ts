import { parse } from 'node:path';
import { requireKnownKeys, UsageError } from '../../env/core/checks.js';
import { checkCardSet } from '../../env/kards/language/checks/card-set.js';
import { MAX_NAME_LENGTH } from '../../env/kards/cards/limits.js';
import { type DeckDefinition, defineDeck } from '../../env/kards/decks/deck-options.js';
import { copyLimit } from '../../env/kards/decks/deck-rules.js';
import { KARDS_OPTION_NAMES, type KardsOptions } from '../../env/kards/options.js';
import { parseDeckText } from './deck-text.js';
import { readTextFile, showPath } from './text-file.js';

const MAX_MEGABYTES = 1;

/** The checked deck in a text file, named after the file. It may hold the `cards` of `options`. */
export async function readDeck(
  path: string,
  options: Pick<KardsOptions, 'cards' | 'plugins' | 'deckRules'> = {},
): Promise<DeckDefinition> {
  requireKnownKeys('option', options, KARDS_OPTION_NAMES);
  const text = await readTextFile('deck file', path, MAX_MEGABYTES);
  const copies = parseDeckText(
    text,
    showPath(path),
    checkCardSet(options),
    (options.deckRules ?? true) ? 'legal deck' : 'any deck',
  );
  return defineDeck(showPath(parse(path).name.trim().slice(0, MAX_NAME_LENGTH)) || 'deck', copies);
}

/** The cards that someone owns, from a file like a deck's: the copies of each id, up to what a deck may hold. */
export async function readOwned(
  path: string,
  options: Pick<KardsOptions, 'cards' | 'plugins'> = {},
): Promise<Record<string, number>> {
  requireKnownKeys('option', options, KARDS_OPTION_NAMES);
  const text = await readTextFile('list of owned cards', path, MAX_MEGABYTES);
  const copies = parseDeckText(text, showPath(path), checkCardSet(options), 'any cards');
  if (copies.size === 0)
    throw new UsageError(`${showPath(path)} lists no card. Write one on each line, as in "4 Name".`);
  return Object.fromEntries(Array.from(copies, ([card, held]) => [card.id, Math.min(held, copyLimit(card))]));
}
