import { dirname, join, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { UsageError } from '../../env/core/checks.js';
import type { Language } from '../../env/core/text/language.js';
import type { MainNation, Nation } from '../../env/kards/cards/definition.js';
import type { DeckDefinition, DeckOption } from '../../env/kards/decks/deck-options.js';
import type { KardsGame } from '../../env/kards/game.js';
import {
  DEFAULT_DECK_MINUTES,
  DEFAULT_ROUND_MINUTES,
  DEFAULT_ROUNDS,
  DEFAULT_SWAPS,
  MAX_ROUNDS,
  MAX_SWAPS,
} from '../../evaluation/decks/defaults.js';
import { makeFolder, writeAtomic } from '../../runtime/files/write-file.js';
import {
  addOptions,
  cardLanguageOption,
  type DeckJobFlags,
  deckJobOptions,
  fieldNames,
  runDeckJob,
} from '../cli/deck-job.js';
import { jsonOption, wholeNumber } from '../cli/flags.js';
import { addGameFlags, readGameOptions } from '../cli/game-flags.js';
import { requireOutputFolder, requireOutputPath } from '../cli/output-path.js';
import type { DeckReports } from '../reports/decks.js';

interface DeckFlags extends DeckJobFlags {
  lang: Language;
  owned?: string;
  out?: string;
}

interface DeckSetup {
  readonly game: KardsGame;
  readonly owned: DeckDefinition['cards'] | undefined;
  /** The deck that the command names. */
  readonly deck: DeckOption;
  readonly reports: DeckReports;
  writeDeck(path: string | undefined, deck: DeckDefinition): void;
}

const FIELD = 'The field is the decks of --decks, or else the five starter decks.';

export function addDeckCommand(program: Command): void {
  const deck = program
    .command('deck')
    .summary('search for strong KARDS decks')
    .description('Search for strong KARDS decks.');
  const add = (usage: string, time: string, options: readonly Option[]): Command =>
    addGameFlags(
      addOptions(deck.command(usage), [
        ...options,
        new Option('--owned <file>', 'build only with the cards that this file lists, as in a deck file'),
        ...deckJobOptions(time),
        cardLanguageOption(),
        jsonOption(),
      ]),
      ['kards'],
    );
  const time = `how long to search and rate (default: ${DEFAULT_DECK_MINUTES})`;

  add('build', time, [
    new Option('--nation <nation>', 'the main nation (default: whichever does best)'),
    new Option('--ally <nation>', 'the ally (default: whichever does best)'),
    new Option('--out <file>', 'write the deck to this file'),
  ])
    .summary('find the best deck against a field')
    .description(`Search the legal decks for the one that wins most. ${FIELD} Ctrl-C gives the best so far.`)
    .action(runBuild);
  add('improve', time, [
    new Option('--swaps <count>', `the most swaps to propose (default: ${DEFAULT_SWAPS})`).argParser(
      wholeNumber(1, MAX_SWAPS),
    ),
    new Option('--out <file>', 'write the deck to this file, with the swaps made'),
  ])
    .argument('<deck>', "a deck file, or a starter deck's nation")
    .summary('propose a few swaps for a deck')
    .description(`Find the swaps that gain most, and measure each. ${FIELD} Ctrl-C gives the best so far.`)
    .action(runImprove);
  add('meta', `how long each round takes (default: ${DEFAULT_ROUND_MINUTES})`, [
    new Option('--rounds <count>', `the most rounds (default: ${DEFAULT_ROUNDS})`).argParser(
      wholeNumber(1, MAX_ROUNDS),
    ),
    new Option('--out <folder>', 'write the decks of the mix to this folder'),
  ])
    .summary('find a mix of decks that no new deck beats')
    .description(
      `Build decks against the field, and then against the best mix so far. ${FIELD} Ctrl-C gives that mix.`,
    )
    .action(runMeta);
}

async function readSetup(flags: DeckFlags, named: readonly string[] = []): Promise<DeckSetup> {
  if (flags.out !== undefined && flags.report !== undefined && resolve(flags.out) === resolve(flags.report))
    throw new UsageError('--out and --report name the same file. Give each its own.');
  const { createGame } = await import('../../env/games.js');
  const { readOwned } = await import('../../runtime/files/deck-file.js');
  const { DeckReports } = await import('../reports/decks.js');
  // Read together, since any of these decks may bring the expansion's cards.
  const options = await readGameOptions('kards', { ...flags, decks: [...named, ...fieldNames(flags)] });
  const decks = options.decks as DeckOption[];
  const game = createGame('kards', { ...options, decks: decks.slice(named.length) });
  const reports = new DeckReports(game.ruleset.options, flags.lang);
  return {
    game,
    owned: flags.owned === undefined ? undefined : await readOwned(flags.owned, game.ruleset.options),
    deck: decks[0],
    reports,
    writeDeck(path, deck) {
      if (path === undefined) return;
      makeFolder(dirname(path));
      writeAtomic(path, `${reports.listing(deck)}\n`);
    },
  };
}

async function runBuild(flags: DeckFlags & { nation?: string; ally?: string }): Promise<void> {
  if (flags.out !== undefined) requireOutputPath(flags.out, '--out', flags.force);
  const { game, owned, reports, writeDeck } = await readSetup(flags);
  const { buildDeck } = await import('../../evaluation/decks/build.js');
  const nations = {
    nation: flags.nation?.toLowerCase() as MainNation,
    ally: flags.ally?.toLowerCase() as Nation,
  };
  await runDeckJob(
    flags,
    (options) => buildDeck({ ...options, ...nations, game, owned }),
    (result) => reports.build(result),
    (result) => writeDeck(flags.out, result.deck),
  );
}

async function runImprove(named: string, flags: DeckFlags & { swaps?: number }): Promise<void> {
  if (flags.out !== undefined) requireOutputPath(flags.out, '--out', flags.force);
  const { game, owned, deck, reports, writeDeck } = await readSetup(flags, [named]);
  const { improveDeck } = await import('../../evaluation/decks/improve.js');
  await runDeckJob(
    flags,
    (options) => improveDeck({ ...options, game, owned, deck, swaps: flags.swaps }),
    (result) => reports.improve(result),
    (result) => writeDeck(flags.out, result.deck),
  );
}

async function runMeta(flags: DeckFlags & { rounds?: number }): Promise<void> {
  const { out } = flags;
  if (out !== undefined) requireOutputFolder(out, '--out', flags.force);
  const { game, owned, reports, writeDeck } = await readSetup(flags);
  const { findMeta } = await import('../../evaluation/decks/meta.js');
  await runDeckJob(
    flags,
    (options) => findMeta({ ...options, game, owned, rounds: flags.rounds }),
    (result) => reports.meta(result),
    // By place and nation, since the names of a user's decks may repeat, or be unfit for a file.
    ({ mix }) =>
      mix.forEach(({ deck, nation }, at) => writeDeck(out && join(out, `${at + 1}-${nation}.txt`), deck)),
  );
}
