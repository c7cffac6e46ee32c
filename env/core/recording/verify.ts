import { quote, UsageError } from '../checks.js';
import type { Game } from '../game.js';
import { type Replay, type ReplayStep, requireReplay } from './replay.js';
import { isSameJson } from '../json-data.js';
import { pluginNames, Transcript } from './transcribe.js';

const essence = ({ player, events, seen, changes }: ReplayStep): unknown => [player, events, seen, changes];

/** Refuses to go on unless these are the plug-ins that the replay was played with, in any order. */
export function requirePlugins({ plugins }: Replay, given: readonly string[]): void {
  const missing = plugins.find((name) => !given.includes(name));
  if (missing !== undefined) {
    throw new UsageError(
      `This game was played with the plug-in ${quote(missing)}, and a replay holds no code. ` +
        'If you trust that plug-in, name its file with --plugin (the plugins option).',
    );
  }
  const stray = given.find((name) => !plugins.includes(name));
  if (stray !== undefined) {
    throw new UsageError(`This game was played without the plug-in ${quote(stray)}. Leave it out.`);
  }
}

export function requireEnv({ env }: Replay, id: string): void {
  if (env === id) return;
  throw new UsageError(
    `This is a game of ${quote(env)}, not of ${id}. It can be viewed, but not played again.`,
  );
}

/**
 * Plays the replay again on a copy of `game`, and compares every event and both seats' views at every step.
 * Gives the first difference in words, or null if there is none.
 */
export function verifyReplay(replay: Replay, game: Game): string | null {
  requireReplay(replay);
  requireEnv(replay, game.ruleset.id);
  requirePlugins(replay, pluginNames(game));
  if (replay.resetOptions !== undefined) game.checkResetOptions(replay.resetOptions);
  const difference = playAgain(replay, game.clone());
  if (replay.fingerprint === game.ruleset.fingerprint) return difference;
  return `The cards or options are not those that were recorded. ${difference ?? ''}`.trim();
}

function playAgain(replay: Replay, game: Game): string | null {
  const transcript = new Transcript(game, replay);
  if (!isSameJson(transcript.opening, replay.opening)) return 'The deal differs.';
  for (const [index, step] of replay.steps.entries()) {
    const name = `Step ${index + 1}, ${quote(step.text)},`;
    if (step.action === null ? game.over : !game.legal.has(step.action)) return `${name} is illegal.`;
    if (!isSameJson(essence(transcript.add(step.action)), essence(step)))
      return `${name} turns out differently.`;
  }
  return isSameJson([game.over, game.winner], [replay.over, replay.winner]) ? null : 'The result differs.';
}
