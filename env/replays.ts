import type { Game } from './core/game.js';
import { type Replay, requireReplay } from './core/recording/replay.js';
import { requireEnv, requirePlugins } from './core/recording/verify.js';
import { createGame } from './games.js';
import type { Plugin } from './kards/language/vocabulary/plugin.js';

/** A new game with a replay's options. Its plug-ins must be handed over, since a replay only names them. */
export function gameOfReplay(replay: Replay, plugins: readonly Plugin[] = []): Game {
  requireReplay(replay);
  requireEnv(replay, createGame(replay.game).ruleset.id);
  requirePlugins(
    replay,
    plugins.map(({ name }) => name),
  );
  const { plugins: _, ...options } = replay.options as { plugins?: unknown };
  const inOrder = replay.plugins.map((wanted) => plugins.find(({ name }) => name === wanted));
  return createGame(replay.game, inOrder.length === 0 ? options : { ...options, plugins: inOrder });
}
