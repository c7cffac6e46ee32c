import { existsSync } from 'node:fs';
import { quote, suggest, UsageError } from '../../env/core/checks.js';
import { DECK_NAMES, type DeckName, type DeckOption } from '../../env/kards/decks/deck-options.js';
import type { KardsOptions } from '../../env/kards/options.js';
import { readCards } from './card-file.js';
import { readDeck } from './deck-file.js';
import { loadPlugin } from './plugin-file.js';
import { isFolder } from './text-file.js';

/** The KARDS options as a command line has them: paths in place of cards, decks and plug-ins. */
export interface KardsFiles extends Pick<KardsOptions, 'mulligan' | 'deckRules'> {
  decks?: readonly string[];
  cards?: readonly string[];
  plugin?: readonly string[];
}

const deckNamed = (text: string): DeckName | undefined =>
  DECK_NAMES.find((name) => name === text.toLowerCase());

/** PowerShell passes `a,b` as `a b`. A path may have spaces too, so the longest deck that exists is taken first. */
function splitAtSpaces(text: string): string[] {
  const ends = [...Array.from(text.matchAll(/ /g), ({ index }) => index), text.length];
  const first = ends
    .map((end) => text.slice(0, end))
    .findLast((deck) => deckNamed(deck) ?? (existsSync(deck) && !isFolder(deck)));
  return first === undefined || first === text
    ? [text]
    : [first, ...splitAtSpaces(text.slice(first.length).trim())];
}

/** A deck's name wins over a file of that name, which `./usa` reaches. */
async function findDeck(nameOrPath: string, options: KardsOptions): Promise<DeckOption> {
  const name = deckNamed(nameOrPath);
  if (name !== undefined) return name;
  if (/[./\\]/.test(nameOrPath) || existsSync(nameOrPath)) return readDeck(nameOrPath, options);
  throw new UsageError(
    `Unknown deck ${quote(nameOrPath)}. ${suggest(nameOrPath, DECK_NAMES)} A deck file's path also works.`,
  );
}

/** What was not given leaves no key. */
export async function readKardsFiles({ decks, cards, plugin, ...plain }: KardsFiles): Promise<KardsOptions> {
  const options: KardsOptions = plain;
  if (plugin !== undefined) options.plugins = await inTurn(plugin, loadPlugin);
  if (cards !== undefined) options.cards = await readCards(cards, options);
  if (decks !== undefined)
    options.decks = await inTurn(decks.flatMap(splitAtSpaces), (deck) => findDeck(deck, options));
  return options;
}

/** One at a time, so that the first mistake is the one reported. */
async function inTurn<T>(names: readonly string[], read: (name: string) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (const name of names) results.push(await read(name));
  return results;
}
