import type { Game } from '../../env/core/game.js';
import { createGame } from '../../env/games.js';
import type { Plugin } from '../../env/kards/vocabulary/plugin.js';

/** What another thread needs to make a game of the same rules. */
export interface PackedGame {
  readonly name: string;
  readonly options: object;
}

export const pluginsOf = <Form>(options: object): readonly Form[] =>
  (options as { plugins?: Form[] }).plugins ?? [];

/** Functions cannot travel between threads, so plug-ins must come from files, and agents go by name or path. */
export function canLeaveThread(game: Game, agents: readonly unknown[] = []): boolean {
  return (
    pluginsOf<Plugin>(game.ruleset.options).every(({ url }) => url !== undefined) &&
    agents.every((agent) => typeof agent === 'string')
  );
}

/** A plug-in with no file stays as it is, which serves a pool of one. */
export function packGame({ ruleset: { name, options } }: Game): PackedGame {
  const plugins = pluginsOf<Plugin>(options).map((plugin) => plugin.url ?? plugin);
  return { name, options: plugins.length === 0 ? options : { ...options, plugins } };
}

export async function unpackGame({ name, options }: PackedGame): Promise<Game> {
  const plugins = await Promise.all(pluginsOf<Plugin | string>(options).map(unpackPlugin));
  return createGame(name, plugins.length === 0 ? options : { ...options, plugins });
}

async function unpackPlugin(plugin: Plugin | string): Promise<Plugin> {
  return typeof plugin === 'string' ? { ...(await import(plugin)).default, url: plugin } : plugin;
}
