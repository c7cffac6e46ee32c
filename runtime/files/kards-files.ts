import { pathToFileURL } from 'node:url';
import { existsSync } from 'node:fs';
import { quote, suggest, UsageError } from '../../env/core/checks.js';
import { EXPANSION, namesExpansionDeck } from '../../env/kards/cards/expansion/expansion.js';
import { withOwnCards } from '../../env/kards/language/checks/card-set.js';
import { isDeckCode } from '../../env/kards/decks/deck-code.js';
import { DECK_NAMES, type DeckName, type DeckOption } from '../../env/kards/decks/deck-options.js';
import type { KardsOptions } from '../../env/kards/options.js';
import { readCards } from './card-file.js';
import { readDeck } from './deck-file.js';
import { isFolder, requireFile, showPath } from './text-file.js';
import { describeThrown } from '../../env/core/describe-thrown.js';
import { parsePlugin } from '../../env/kards/language/checks/plugin.js';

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
    .findLast(
      (deck) =>
        deckNamed(deck) ?? (isDeckCode(deck) ? !deck.includes(' ') : existsSync(deck) && !isFolder(deck)),
    );
  return first === undefined || first === text
    ? [text]
    : [first, ...splitAtSpaces(text.slice(first.length).trim())];
}

/** A deck's name wins over a file of that name, which `./usa` reaches. */
export async function findDeck(nameOrPath: string, options: KardsOptions): Promise<DeckOption> {
  if (isDeckCode(nameOrPath)) return nameOrPath;
  const name = deckNamed(nameOrPath);
  if (name !== undefined) return name;
  if (/[./\\]/.test(nameOrPath) || existsSync(nameOrPath)) return readDeck(nameOrPath, options);
  throw new UsageError(
    `Unknown deck ${quote(nameOrPath)}. ${suggest(nameOrPath, DECK_NAMES)} A deck file's path also works.`,
  );
}

/** Reads the files. An option that was not given is absent from the result, unless a deck brings the expansion. */
export async function readKardsFiles({ decks, cards, plugin, ...plain }: KardsFiles): Promise<KardsOptions> {
  const options: KardsOptions = plain;
  const deckNames = decks?.flatMap(splitAtSpaces);
  const cardPaths = cards?.filter((path) => path.toLowerCase() !== EXPANSION);
  if (cardPaths?.length !== cards?.length || namesExpansionDeck(deckNames)) options.cards = [EXPANSION];
  if (plugin !== undefined) options.plugins = await inTurn(plugin, loadPlugin);
  if (cardPaths !== undefined)
    options.cards = withOwnCards(options, await readCards(cardPaths, options)).cards;
  if (deckNames !== undefined) options.decks = await inTurn(deckNames, (deck) => findDeck(deck, options));
  return options;
}

/** One at a time, so that the first mistake is the one reported. */
async function inTurn<T>(names: readonly string[], read: (name: string) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (const name of names) results.push(await read(name));
  return results;
}

import type { Plugin } from '../../env/kards/language/vocabulary/plugin.js';

/** Runs a module, and gives its default export with the `url` that worker threads load it from. */
export async function loadPlugin(path: string): Promise<Plugin> {
  requireFile('plug-in module', path);
  const url = pathToFileURL(path).href;
  const { default: exported } = await import(url).catch((cause: unknown) => {
    const advice = path.endsWith('.mjs') ? '' : '. A plug-in is an ES module, such as a .mjs file.';
    throw new UsageError(`The plug-in ${showPath(path)} failed to load: ${describeThrown(cause)}${advice}`, {
      cause,
    });
  });
  if (typeof exported !== 'object' || exported === null) {
    throw new UsageError(
      `${showPath(path)} exports no plug-in. End it with: export default { name, keywords, ... }`,
    );
  }
  try {
    return parsePlugin({ ...exported, url });
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${showPath(path)}: ${error.message}`) : error;
  }
}
