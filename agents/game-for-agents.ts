import { existsSync } from 'node:fs';
import { quote, UsageError } from '../env/core/checks.js';
import type { Env } from '../env/core/env.js';
import type { Game } from '../env/core/game.js';
import { isSameJson } from '../env/core/json-data.js';
import { positionOf } from '../env/core/position.js';
import { pluginNames } from '../env/core/recording/transcribe.js';
import { createGame } from '../env/games.js';
import { BattleGame } from '../env/kards/battle/battle-game.js';
import { ALL_NATIONS, NATIONS } from '../env/kards/cards/definition.js';
import { idsInPlay } from '../env/kards/decks/cards-in-play.js';
import { KardsGame } from '../env/kards/game.js';
import { hasExpansion, ownCards } from '../env/kards/language/checks/card-set.js';
import manifest from '../package.json' with { type: 'json' };
import { isFolder } from '../runtime/files/text-file.js';
import { namesSearch, searchSettings, SOLUTION_EXTENSION, withoutPrefix } from './agent-name.js';
import { isRunFolder } from './checkpoints/folder.js';

/** A game, or anything that holds one: an env, a vector env, a battle. */
export type GameOrEnv<View = unknown> =
  Game<View> | { readonly game: Game<View> } | { readonly games: readonly Game<View>[] };

export function gameOf<View>(holder: GameOrEnv<View>): Game<View> {
  if (typeof holder === 'object' && holder !== null) {
    if ('ruleset' in holder) return holder;
    if ('games' in holder) return holder.games[0];
    if ('game' in holder) return gameOf(holder.game);
  }
  throw new UsageError(`Expected a game or an env, such as createGame gives, not ${quote(holder)}.`);
}

type Options = Record<string, unknown>;

/** An agent that trains on one pair of decks is easy to beat, so training draws from many. */
const TRAINING_DECKS = {
  starterCards: [...NATIONS, 'random', 'random'],
  expansion: [...ALL_NATIONS, 'random', 'random', 'random', 'random'],
  ownCards: ['own-cards', 'own-cards', 'own-cards', 'random'],
};

export const areTrainingDecks = (decks: unknown): boolean =>
  Object.values(TRAINING_DECKS).some((usual) => isSameJson(usual, decks));

/**
 * The game in which to use these agents. A game or env is used as it is. A game's name gets the `given`
 * options, and takes the rest from the runs and solutions among the agents. With `training`, the default
 * KARDS decks are those of `train`.
 */
export async function gameForAgents(
  game: string | GameOrEnv,
  agents: readonly unknown[],
  given: object = {},
  { training = false } = {},
): Promise<Game> {
  const kind = (game as Partial<Env> | undefined)?.observationKind ?? 'default';
  if (training && kind !== 'default') {
    throw new UsageError(
      `In train, the network chooses its observation. Give it an env without observation: '${kind}'.`,
    );
  }
  if (typeof game !== 'string') return withBattlePosition(gameOf(game));
  const options = await inheritOptions(game, agents, given as Options);
  const choosesDecks = training && game === 'kards' && !('decks' in options || 'position' in options);
  return createGame(game, choosesDecks ? { ...options, decks: trainingDecks(options) } : options);
}

function trainingDecks(options: Options): readonly string[] {
  if (ownCards(options).length > 0) return TRAINING_DECKS.ownCards;
  return hasExpansion(options) ? TRAINING_DECKS.expansion : TRAINING_DECKS.starterCards;
}

/** A `BattleEngine` is there to set up a position, so games start where it stands. Any other game gives only its options. */
function withBattlePosition(game: Game): Game {
  return game instanceof BattleGame && !game.isAsDealt ? gameFromBattle(game) : game;
}

/** An ordinary game that starts where the battle stands. */
export function gameFromBattle(battle: BattleGame): Game {
  const position = positionOf(battle);
  return createGame('kards', { ...battle.ruleset.options, ...position.options, position });
}

/** What every result states about how it was made. */
export interface ResultSetup {
  /** The version of kards-gym. */
  readonly version: string;
  readonly game: string;
  /** The game's options, with any plug-ins by name. */
  readonly options: Readonly<Options>;
}

export function setupOf(game: Game): ResultSetup {
  const { name, options } = game.ruleset;
  const plugins = 'plugins' in options ? { plugins: pluginNames(game) } : {};
  return {
    version: manifest.version,
    game: name,
    options: JSON.parse(JSON.stringify({ ...options, ...plugins })),
  };
}

/** Refuses a game whose results would say nothing about the cards that its user added. */
export function requireOwnCardsInPlay(game: Game): void {
  if (!(game instanceof KardsGame) || game.ruleset.positions !== undefined) return;
  const cards = ownCards(game.ruleset.options);
  const inPlay = idsInPlay(game);
  if (cards.length === 0 || cards.some(({ id }) => inPlay.has(id))) return;
  throw new UsageError(
    `No deck holds any of your cards, such as ${quote(cards[0].id)}. Give decks that do, or the deck "own-cards".`,
  );
}

async function inheritOptions(game: string, agents: readonly unknown[], given: Options): Promise<Options> {
  const options = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  // A floor, a list of decks or a position describes a whole game.
  if ('floor' in options || 'decks' in options || 'position' in options) return options;

  const sources = new Map<string, unknown>();
  for (const agent of agents) {
    // A run that trained from positions is still rated on whole games.
    const { plugins, position: _, ...chosen } = await chosenOptions(agent, game);
    if (given.cards !== undefined && !isSameJson(given.cards, chosen.cards)) continue;
    if (Array.isArray(plugins) && given.plugins === undefined) {
      throw new UsageError(
        `${quote(agent)} trained with the plug-ins ${plugins.map(quote).join(', ')}. ` +
          'Give them again, or give decks to play without them.',
      );
    }
    for (const [key, value] of Object.entries(chosen)) {
      if (given[key] !== undefined) continue;
      if (sources.has(key) && !isSameJson(options[key], value)) {
        throw new UsageError(
          `${quote(sources.get(key))} and ${quote(agent)} were made for games that differ in ${key}. ` +
            `Give the ${'floor' in chosen ? 'floor and sizes' : 'decks and cards'} to play with.`,
        );
      }
      options[key] = value;
      sources.set(key, agent);
    }
  }
  return options;
}

/** The options stored with a run or solution of this game, without the KARDS ones that nobody chose. */
async function chosenOptions(agent: unknown, game: string): Promise<Options> {
  const stored = typeof agent === 'string' ? await readStoredGame(agent) : undefined;
  if (stored === undefined || stored.env !== createGame(game).ruleset.id) return {};
  // A shipped agent keeps only a digest of the cards that it trained on, and no user chose those.
  if ('cardsDigest' in stored.options) return {};
  const isDefault = (key: string, value: unknown): boolean =>
    value === true || isSameJson(value, []) || (key === 'decks' && areTrainingDecks(value));
  return Object.fromEntries(Object.entries(stored.options).filter(([key, value]) => !isDefault(key, value)));
}

async function readStoredGame(agent: string): Promise<{ env: string; options: object } | undefined> {
  const name = withoutPrefix(agent);
  const path = namesSearch(name) ? searchSettings(name).network : agent;
  if (path === undefined || !existsSync(path)) return undefined;
  if (isRunFolder(path)) return (await import('./checkpoints/checkpoint.js')).readHeader(path);
  if (!SOLUTION_EXTENSION.test(path) || isFolder(path)) return undefined;
  return (await import('./solvers/solution-file.js')).readSolution(path);
}
