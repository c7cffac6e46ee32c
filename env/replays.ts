import { requireInteger, UsageError } from './core/checks.js';
import type { Game } from './core/game.js';
import { type Position, positionOf } from './core/position.js';
import { type Replay, requireReplay } from './core/recording/replay.js';
import { startDeal, takeStep } from './core/recording/transcribe.js';
import { requireEnv, requirePlugins, verifyReplay } from './core/recording/verify.js';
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

/** The game after this many steps of a replay. One that today's rules would play differently is refused. */
export function gameAt(replay: Replay, step: number, plugins?: readonly Plugin[]): Game {
  const game = gameOfReplay(replay, plugins);
  const steps = replay.steps.slice(
    0,
    requireInteger('The step', step, 0, replay.steps.length - +replay.over),
  );
  const difference = verifyReplay({ ...replay, steps, over: false, winner: null }, game);
  if (difference !== null) throw new UsageError(`This game cannot be played again. ${difference}`);
  startDeal(game, replay);
  for (const { action } of steps) takeStep(game, action);
  return game;
}

/** The position after this many steps of a replay. */
export const positionAt = (replay: Replay, step: number, plugins?: readonly Plugin[]): Position =>
  positionOf(gameAt(replay, step, plugins));
