import type { Game } from '../../env/core/game.js';
import { GAME_NAMES } from '../../env/game-names.js';
import { createGame } from '../../env/games.js';
import type { Plugin } from '../../env/kards/language/vocabulary/plugin.js';

/** What another thread needs to make a game of the same rules. */
export interface SerializedGame {
  readonly name: string;
  readonly options: object;
  /** A game that `createGame` does not know, as it is. It works only with one worker. */
  readonly own?: Game;
}

const isBuiltIn = ({ ruleset }: Game): boolean => GAME_NAMES.some((name) => name === ruleset.name);

export const pluginsOf = <Form>(options: object): readonly Form[] =>
  (options as { plugins?: Form[] }).plugins ?? [];

/** Functions cannot travel between threads, so plug-ins must come from files, and agents go by name or path. */
export function canLeaveThread(game: Game, agents: readonly unknown[] = []): boolean {
  return (
    isBuiltIn(game) &&
    pluginsOf<Plugin>(game.ruleset.options).every(({ url }) => url !== undefined) &&
    agents.every((agent) => typeof agent === 'string')
  );
}

/** A plug-in with no file stays as it is, which works only with one worker. */
export function serializeGame(game: Game): SerializedGame {
  const { name, options } = game.ruleset;
  if (!isBuiltIn(game)) return { name, options, own: game };
  const plugins = pluginsOf<Plugin>(options).map((plugin) => plugin.url ?? plugin);
  return { name, options: plugins.length === 0 ? options : { ...options, plugins } };
}

export async function deserializeGame({ name, options, own }: SerializedGame): Promise<Game> {
  if (own !== undefined) return own.clone();
  const plugins = await Promise.all(pluginsOf<Plugin | string>(options).map(importPlugin));
  return createGame(name, plugins.length === 0 ? options : { ...options, plugins });
}

async function importPlugin(plugin: Plugin | string): Promise<Plugin> {
  return typeof plugin === 'string' ? { ...(await import(plugin)).default, url: plugin } : plugin;
}
