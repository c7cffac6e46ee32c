import { type Command, Option } from 'commander';
import { type Language, LANGUAGES } from '../../env/core/text/language.js';
import { jsonOption } from '../cli/flags.js';
import { addGameFlags, type GameFlags, readGameOptions } from '../cli/game-flags.js';
import { printJson } from '../cli/output.js';

interface CardsFlags extends GameFlags {
  lang: Language;
  check?: boolean;
  schema?: boolean;
  json?: boolean;
}

export function addCardsCommand(program: Command): void {
  const command = program
    .command('cards')
    .summary('list, show and check KARDS cards and decks')
    .description('List every card, show the cards that you name, or list the decks of --decks.')
    .argument('[cards...]', 'ids or names of cards to show in full')
    .addOption(
      new Option('--check', 'only check the files, and say what they hold').conflicts(['json', 'schema']),
    )
    .option('--schema', "print the JSON Schema of a card file, with the plug-ins' words")
    .addOption(new Option('--lang <language>', 'language of names and text').choices(LANGUAGES).default('en'))
    .addOption(jsonOption());
  addGameFlags(command, ['kards']).action(runCards);
}

async function runCards(names: string[], flags: CardsFlags): Promise<void> {
  const { CardListing } = await import('../reports/cards.js');
  const listing = new CardListing(await readGameOptions('kards', flags), names, flags.lang);
  if (flags.schema) printJson(listing.schema());
  else if (flags.json) printJson(listing.cards);
  else console.log(flags.check ? listing.summary() : listing.format());
}
