import { type Command, Option } from 'commander';
import { UsageError } from '../../env/core/checks.js';
import type { Language } from '../../env/core/text/language.js';
import { DEFAULT_DECK_MINUTES } from '../../evaluation/decks/defaults.js';
import {
  addOptions,
  cardLanguageOption,
  type DeckJobFlags,
  deckJobOptions,
  fieldNames,
  runDeckJob,
} from '../cli/deck-job.js';
import { jsonOption } from '../cli/flags.js';
import { addGameFlags, readGameOptions } from '../cli/game-flags.js';
import { printJson } from '../cli/output.js';

interface CardsFlags extends DeckJobFlags {
  lang: Language;
  check?: boolean;
  schema?: boolean;
  rate?: boolean;
}

const RATING_OPTIONS = deckJobOptions(`how long to play (default: ${DEFAULT_DECK_MINUTES})`).map((option) =>
  option.helpGroup('With --rate:'),
);

export function addCardsCommand(program: Command): void {
  const command = program
    .command('cards')
    .summary('list, check and rate KARDS cards and decks')
    .description('List every card, show the cards that you name, or list the decks of --decks.')
    .argument('[cards...]', 'ids or names of cards to show in full, or to find the fair cost of')
    .addOption(
      new Option('--check', 'only check the files, and say what they hold').conflicts(['json', 'schema']),
    )
    .option('--schema', "print the JSON Schema of a card file, with the plug-ins' words")
    .addOption(
      new Option('--rate', "measure what each card adds to a deck's win rate").conflicts(['check', 'schema']),
    )
    .addOption(cardLanguageOption())
    .addOption(jsonOption());
  addGameFlags(addOptions(command, RATING_OPTIONS), ['kards']).action(runCards);
}

async function runCards(names: string[], flags: CardsFlags): Promise<void> {
  if (flags.rate) return runRate(names, flags);
  const stray = RATING_OPTIONS.find((option) => option.attributeName() in flags);
  if (stray !== undefined) throw new UsageError(`${stray.long} is for rating cards. Add --rate, or drop it.`);
  const { CardListing } = await import('../reports/cards.js');
  const listing = new CardListing(await readGameOptions('kards', flags), names, flags.lang);
  if (flags.schema) printJson(listing.schema());
  else if (flags.json) printJson(listing.cards);
  else console.log(flags.check ? listing.summary() : listing.format());
}

async function runRate(names: string[], flags: CardsFlags): Promise<void> {
  const { createGame } = await import('../../env/games.js');
  const { rateCards } = await import('../../evaluation/decks/rate-cards.js');
  const { CardListing } = await import('../reports/cards.js');
  const { DeckReports } = await import('../reports/decks.js');
  const options = await readGameOptions('kards', { ...flags, decks: fieldNames(flags) });
  const game = createGame('kards', options);
  const named = names.length === 0 ? undefined : new CardListing(options, names, flags.lang).cards;
  await runDeckJob(
    flags,
    (job) => rateCards({ ...job, game, cards: named?.map(({ id }) => id), fairCost: named !== undefined }),
    (result) => new DeckReports(options, flags.lang).rate(result),
  );
}
