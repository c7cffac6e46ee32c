import { statSync } from 'node:fs';
import type { CardDefinition } from '../../env/kards/cards/definition.js';
import type { DeckDefinition } from '../../env/kards/decks/deck-options.js';
import { ownCards, replaceCards, withOwnCards } from '../../env/kards/language/checks/card-set.js';
import type { KardsOptions } from '../../env/kards/options.js';
import { MAX_CARD_MEGABYTES, readCards } from './card-file.js';
import { readDeck } from './deck-file.js';
import { readTextFile, requireFile } from './text-file.js';

/** Every card has an id, and no deck file has such a field. A pipe can be read only once, so it counts as cards. */
async function holdsCards(path: string): Promise<boolean> {
  if (/\.ya?ml$/i.test(path)) return true;
  const what = 'card or deck file';
  requireFile(what, path);
  if (!statSync(path).isFile()) return true;
  return /^[^#\n]*\bid["']? *:/m.test(await readTextFile(what, path, MAX_CARD_MEGABYTES));
}

/** The changed cards and decks in these files. The decks may hold those cards. */
export async function readVariant(
  paths: readonly string[],
  options: KardsOptions,
): Promise<(CardDefinition | DeckDefinition)[]> {
  const [cardPaths, deckPaths]: string[][] = [[], []];
  for (const path of paths) ((await holdsCards(path)) ? cardPaths : deckPaths).push(path);
  const cards = await readCards(cardPaths, options);
  const changed = withOwnCards(options, replaceCards(ownCards(options), cards));
  const decks: DeckDefinition[] = [];
  for (const path of deckPaths) decks.push(await readDeck(path, changed));
  return [...cards, ...decks];
}
