import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { GAME_NAMES, type GameName } from '../../env/game-names.js';
import { repeatable, wholeNumber } from './flags.js';

/** The game flags, as commander hands them to an action. */
export interface GameFlags {
  floor?: number;
  handSize?: number;
  copies?: number;
  roundLimit?: number;
  decks?: string[];
  cards?: string[];
  plugin?: string[];
  mulligan?: boolean;
  deckRules?: boolean;
  /** Only in the commands that add `positionOption`. */
  position?: string[];
}

function parseDecks(text: string, earlier: readonly string[] = []): string[] {
  const decks = text.split(/[,，]/).map((deck) => deck.trim());
  if (!decks.includes('')) return [...earlier, ...decks];
  throw new InvalidArgumentError('Give decks with commas between them, such as germany,usa.');
}

const FLAGS: Readonly<Record<GameName, readonly Option[]>> = {
  kards: [
    new Option(
      '--decks <a,b>',
      'nations or deck files, "starters", "expansion", "random" or "own-cards"',
    ).argParser(parseDecks),
    new Option(
      '--cards <file>',
      'add the cards in a YAML or JSON file, or "expansion" (repeatable)',
    ).argParser(repeatable),
    new Option('--plugin <file>', 'add the rules in a plug-in module (repeatable)').argParser(repeatable),
    new Option('--no-mulligan', 'keep the opening hands'),
    new Option('--no-deck-rules', 'allow decks of any 1 to 60 cards'),
  ].map((option) => option.helpGroup('KARDS options:')),
  boss: [
    new Option('--floor <floor>', "4, 7 or 10 (default: that of the agent's run, or 4)"),
    new Option('--hand-size <cards>', "cards dealt to each side (default: the floor's)"),
    new Option('--copies <cards>', "cards of each type in the deck (default: the floor's)"),
    new Option('--round-limit <rounds>', "rounds before the smaller hand wins (default: the floor's)"),
  ].map((option) => option.argParser(wholeNumber(1)).helpGroup('Boss fight options:')),
};

export const gameArgument = (name: string = '<game>'): Argument =>
  new Argument(name, 'which game').choices(GAME_NAMES);

export const positionOption = (): Option =>
  new Option(
    '--position <file>',
    "start from the positions in a YAML or JSON file, or from a replay's step, as in game.replay.json:12 (repeatable)",
  ).argParser(repeatable);

export function addGameFlags(command: Command, games: readonly GameName[] = GAME_NAMES): Command {
  for (const game of games) for (const option of FLAGS[game]) command.addOption(option);
  return command;
}

/** The flags of this game that the user typed. Commander sets a `--no-` flag to true when it is absent. */
function typedFlags(game: GameName, flags: GameFlags): Option[] {
  return FLAGS[game].filter((option) => (flags[option.attributeName() as keyof GameFlags] ?? true) !== true);
}

/** The game flags again, as the words of a command. */
export function gameFlagWords(flags: GameFlags): string[] {
  const typed = GAME_NAMES.flatMap((game) => typedFlags(game, flags));
  return [...typed, ...(flags.position ? [positionOption()] : [])].flatMap((option) => {
    const value = flags[option.attributeName() as keyof GameFlags];
    const values = Array.isArray(value) && option.parseArg === repeatable ? value : [String(value)];
    return option.negate ? [`${option.long}`] : values.flatMap((one) => [`${option.long}`, one]);
  });
}

/** The game flags again as text, to label a result with. */
export const formatGameFlags = (flags: GameFlags): string => gameFlagWords(flags).join(' ');

function refuseOtherGamesFlags(name: GameName, flags: GameFlags): void {
  const other = name === 'kards' ? 'boss' : 'kards';
  const [stray] = typedFlags(other, flags);
  if (stray === undefined) return;
  const own = FLAGS[name].map((option) => option.long).join(', ');
  throw new UsageError(`${stray.long} is a flag of ${other}, not of ${name}. Drop it; ${name} takes ${own}.`);
}

/** The options of `createGame` that this game's flags give. Flags that were not typed leave no key. */
export async function readGameOptions(name: GameName, flags: GameFlags): Promise<Record<string, unknown>> {
  const keys = typedFlags(name, flags).map((option) => option.attributeName() as keyof GameFlags);
  const options: Record<string, unknown> = Object.fromEntries(keys.map((key) => [key, flags[key]]));
  if (name !== 'kards' || keys.length === 0) return options;
  const { readKardsFiles } = await import('../../runtime/files/kards-files.js');
  return { ...(await readKardsFiles(options)) };
}

/** The game for a command's `<game>` argument, its game flags and the agents that it names. See `gameForAgents`. */
export async function gameFromFlags(
  name: GameName,
  flags: GameFlags,
  agents: readonly unknown[] = [],
  purpose?: { training: boolean },
): Promise<Game> {
  refuseOtherGamesFlags(name, flags);
  const { gameForAgents } = await import('../../agents/game-for-agents.js');
  return gameForAgents(
    name,
    agents,
    await withPositionFlag(await readGameOptions(name, flags), flags),
    purpose,
  );
}

/** These game options, with the positions that `--position` names. */
export async function withPositionFlag(options: object, { position }: GameFlags): Promise<object> {
  if (position === undefined) return options;
  const { readPositions } = await import('../../runtime/files/position-file.js');
  return { ...options, position: await readPositions(position, options) };
}
