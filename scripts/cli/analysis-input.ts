import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { looksLikeReplay, MAX_REPLAY_MEGABYTES, parseReplay } from '../../env/core/recording/format.js';
import type { Replay } from '../../env/core/recording/replay.js';
import { labelled, type Position } from '../../env/core/position.js';
import { GAME_NAMES } from '../../env/game-names.js';
import type { Plugin } from '../../env/kards/language/vocabulary/plugin.js';
import { gameAt, gameOfReplay } from '../../env/replays.js';
import { readDataFile } from '../../runtime/files/data-file.js';
import { loadPlugin } from '../../runtime/files/kards-files.js';
import { readTextFile, showPath } from '../../runtime/files/text-file.js';
import { type GameFlags, gameFlagWords, gameFromFlags } from './game-flags.js';

/** What `analyze` was given. */
export interface AnalysisInput {
  readonly name: string;
  /** At the position to analyze, unless there is a whole replay to review. */
  readonly game: Game;
  readonly review?: { readonly replay: Replay; readonly plugins: readonly Plugin[] };
  /** The action that the replay goes on with. */
  readonly played?: number;
}

const KIND = 'position or replay';

export async function readAnalysisInput(
  given: string,
  flags: GameFlags & { step?: number },
): Promise<AnalysisInput> {
  // `--position` takes a replay's step in this form.
  const [, path = given, suffix] = (!existsSync(given) && /^(.+):(\d+)$/.exec(given)) || [];
  if (suffix !== undefined && flags.step !== undefined)
    throw new UsageError('The step is given twice. Keep one.');
  const step = suffix === undefined ? flags.step : Number(suffix);
  const name = basename(path);
  const text = await readTextFile(KIND, path, MAX_REPLAY_MEGABYTES);
  if (!looksLikeReplay(text)) {
    if (step !== undefined)
      throw new UsageError(`${showPath(path)} is not a replay, so it has no steps. Leave out the step.`);
    return { name, game: await readPosition(path, flags) };
  }

  const [stray] = gameFlagWords({ ...flags, plugin: undefined });
  if (stray !== undefined) throw new UsageError(`A replay holds its own game options. Drop ${stray}.`);
  const replay = parseReplay(text, showPath(path));
  const plugins = await Promise.all((flags.plugin ?? []).map(loadPlugin));
  if (step === undefined) return { name, game: gameOfReplay(replay, plugins), review: { replay, plugins } };
  const game = labelled(showPath(path), () => gameAt(replay, step, plugins));
  return { name: `${name}, step ${step}`, game, played: replay.steps[step]?.action ?? undefined };
}

async function readPosition(path: string, flags: GameFlags): Promise<Game> {
  const { value } = await readDataFile(KIND, path, MAX_REPLAY_MEGABYTES);
  const positions = [value].flat() as (Position | undefined)[];
  if (positions.length > 1)
    throw new UsageError(`${showPath(path)} holds ${positions.length} positions. Give a file with one.`);
  // Reading the position refuses any other name, with its line.
  const name = GAME_NAMES.find((known) => known === positions[0]?.game) ?? GAME_NAMES[0];
  const game = await gameFromFlags(name, { ...flags, position: [path] });
  // What the file leaves to chance is dealt the same way each time.
  game.reset(0);
  return game;
}
