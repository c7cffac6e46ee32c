import { gameForAgents } from '../../agents/game-for-agents.js';
import { BOSS_OPTION_NAMES } from '../../env/boss/options.js';
import { isContainer } from '../../env/core/json-data.js';
import { quote, requireKnownKeys, requireOneOf, UsageError } from '../../env/core/checks.js';
import type { EnvOptions } from '../../env/core/env-options.js';
import type { Game } from '../../env/core/game.js';
import { make } from '../../env/games.js';
import { KardsGame } from '../../env/kards/game.js';
import { KARDS_OPTION_NAMES } from '../../env/kards/options.js';
import { QUOTE_OR_WORD } from '../cli/flag-names.js';

/** Keyword arguments, as the client's user wrote them. */
export type Keywords = Readonly<Record<string, unknown>>;

const OPTION_NAMES: Readonly<Record<string, readonly string[]>> = {
  kards: KARDS_OPTION_NAMES,
  boss: BOSS_OPTION_NAMES,
};
const FILE_OPTIONS = ['decks', 'cards', 'plugins'];
const ENV_KEYWORDS = [
  'opponent',
  'seat',
  'max_episode_steps',
  'illegal_action',
  'observation',
  'record',
  'workers',
];

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

const KEYWORDS = new Map([
  ...Object.values(OPTION_NAMES).flatMap((names) => names.map((name) => [name, snakeCase(name)] as const)),
  ['maxSteps', 'max_episode_steps'],
]);

/** Turns option names in a message, such as `handSize`, into Python's `hand_size`. */
export const withKeywordNames = (message: string): string =>
  message.replace(QUOTE_OR_WORD, (word) => KEYWORDS.get(word) ?? word);

/** The game and its options, from an environment's id and keywords. `otherKeywords` are allowed and left out. */
export async function readGameOptions(
  id: unknown,
  keywords: Keywords,
  otherKeywords: readonly string[] = [],
): Promise<{ name: string; options: object }> {
  // Gymnasium's ids may name their module.
  const { name } = make(typeof id === 'string' ? id.replace(/^kards_gym:/, '') : (id as string)).game.ruleset;
  requireKnownKeys('option', keywords, [...OPTION_NAMES[name].map(snakeCase), ...otherKeywords]);
  const given = OPTION_NAMES[name].map((option) => [option, keywords[snakeCase(option)]]);
  const { position, ...plain } = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  const options = FILE_OPTIONS.some((key) => key in plain) ? await readFiles(plain) : plain;
  if (position === undefined) return { name, options };
  return { name, options: { ...options, position: await readPositionFiles(position, options) } };
}

interface OpenedEnv {
  readonly game: Game;
  /** All but the opponent. */
  readonly options: EnvOptions;
  readonly optionNames: readonly string[];
  /** The game's options, for `rate`. Plug-ins are code, so they stay as the client named them. */
  readonly gameOptions: Keywords;
}

export async function openEnv(id: unknown, keywords: Keywords): Promise<OpenedEnv> {
  const { name, options: given } = await readGameOptions(id, keywords, ENV_KEYWORDS);
  const game = await gameForAgents(name, [keywords.opponent].flat(), given);
  const illegalAction = requireOneOf('illegal_action', keywords.illegal_action ?? 'lose', ['lose', 'raise']);
  const options: EnvOptions = {
    seat: keywords.seat as EnvOptions['seat'],
    // In Gymnasium, -1 means no limit.
    maxSteps: keywords.max_episode_steps === -1 ? undefined : (keywords.max_episode_steps as number),
    illegalAction: illegalAction === 'raise' ? 'throw' : 'lose',
    observation: keywords.observation as EnvOptions['observation'],
    record: keywords.record === undefined ? undefined : await recorder(keywords.record),
  };
  const optionNames = [...OPTION_NAMES[name].map(snakeCase), ...ENV_KEYWORDS];
  // A model keeps these, to be rated with the same observation, on whole games of the same rules.
  const { plugins, observation } = keywords;
  const gameOptions = { ...game.ruleset.options, position: undefined, plugins, observation };
  return { game, options, optionNames, gameOptions };
}

/** The options of `reset`, with the position and decks that the client gave as files read. */
export async function readResetOptions(given: object | undefined, game: Game): Promise<object | undefined> {
  if (!isContainer(given) || Array.isArray(given)) return given;
  const options: Record<string, unknown> = { ...given };
  const { position, decks } = options;
  if (typeof position === 'string') {
    const positions = await readPositionFiles(position, game.ruleset.options);
    options.position = positions.length === 1 ? positions[0] : positions;
  }
  if (decks !== undefined && game instanceof KardsGame) {
    const { findDeck } = await import('../../runtime/files/kards-files.js');
    const found: unknown[] = [];
    for (const deck of [decks].flat())
      found.push(typeof deck === 'string' ? await findDeck(deck, game.ruleset.options) : deck);
    options.decks = found;
  }
  return options;
}

/** Each position is a path, or the data itself. */
async function readPositionFiles(given: unknown, options: object): Promise<unknown[]> {
  const { readPositions } = await import('../../runtime/files/position-file.js');
  const positions: unknown[][] = [];
  for (const one of [given].flat())
    positions.push(typeof one === 'string' ? await readPositions(one, options) : [one]);
  return positions.flat();
}

async function recorder(folder: unknown): Promise<EnvOptions['record']> {
  if (typeof folder !== 'string') throw new UsageError(`record takes a folder's path, not ${quote(folder)}.`);
  return (await import('../../runtime/files/replay-file.js')).recordTo(folder);
}

async function readFiles({ decks, cards, plugins, ...plain }: Keywords): Promise<object> {
  const { readKardsFiles } = await import('../../runtime/files/kards-files.js');
  return readKardsFiles({
    ...plain,
    decks: names('decks', decks),
    cards: names('cards', cards),
    plugin: names('plugins', plugins),
  });
}

function names(keyword: string, given: unknown): string[] | undefined {
  if (given === undefined) return undefined;
  const list = [given].flat();
  if (list.every((item) => typeof item === 'string')) return list;
  throw new UsageError(`${keyword} takes names or paths, as the command line does. Put the data in a file.`);
}
