import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { isContainer } from '../../env/core/json-data.js';
import { foldText, quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { labelled, MAX_POSITIONS, type Position, preparePosition } from '../../env/core/position.js';
import { GAME_NAMES } from '../../env/game-names.js';
import { createGame, optionsForPositions } from '../../env/games.js';
import { FieldError } from '../../env/kards/language/checks/field-error.js';
import type { KardsOptions } from '../../env/kards/options.js';
import { positionAt } from '../../env/replays.js';
import { readDataFile } from './data-file.js';
import { readReplay } from './replay-file.js';
import { showPath } from './text-file.js';

const MAX_MEGABYTES = 32;
/** That of a unit, on a line of a seat. */
const DEEPEST_FIELD = 4;

/**
 * The checked positions of YAML or JSON files, each with one or a list. `game.replay.json:12` is a replay after
 * 12 steps. They may use the cards and plug-ins of `options`, so a game's `ruleset.options` serves.
 * A position with no name gets its file's.
 */
export async function readPositions(
  paths: string | readonly string[],
  options: object = {},
): Promise<Position[]> {
  if (!isContainer(options)) throw new UsageError(`Give a game's options, not ${quote(options)}.`);
  const positions: Position[] = [];
  for (const path of [paths].flat()) {
    const [, replayPath, step] = /^(.+):(\d+)$/.exec(path) ?? [];
    if (step === undefined || existsSync(path)) positions.push(...(await readFile(path, options)));
    else positions.push(await readStep(replayPath, Number(step), options));
  }
  return positions;
}

async function readStep(path: string, step: number, { plugins }: KardsOptions): Promise<Position> {
  const replay = await readReplay(path);
  const position = labelled(showPath(path), () => positionAt(replay, step, plugins));
  return { ...position, name: nameOf(path, `:${step}`) };
}

const nameOf = (path: string, suffix: string): string => showPath(basename(path).slice(0, 100) + suffix);

/** A field with nothing after its colon counts as left out. */
function withoutBlanks(value: unknown, depth: number = 0): unknown {
  if (!isContainer(value) || depth > DEEPEST_FIELD) return value;
  if (Array.isArray(value)) return value.map((item) => withoutBlanks(item, depth + 1));
  const filled = Object.entries(value).filter(([, part]) => part !== null);
  return Object.fromEntries(filled.map(([key, part]) => [key, withoutBlanks(part, depth + 1)]));
}

/** The game's name may be in capitals, as in `game: KARDS`. */
function asTyped(value: unknown): Position {
  const position = withoutBlanks(value) as Position;
  return typeof position?.game === 'string' ? { ...position, game: foldText(position.game) } : position;
}

async function readFile(path: string, options: object): Promise<Position[]> {
  const file = await readDataFile('position file', path, MAX_MEGABYTES);
  const { value } = file;
  if (isContainer(value) && 'steps' in value)
    throw new UsageError(`${file.name} is a replay. Add the number of steps to play, as in ${file.name}:12.`);
  const positions = [value].flat().map(asTyped);
  if (positions.length < 1 || positions.length > MAX_POSITIONS)
    throw new UsageError(`${file.name}: Give 1 to ${MAX_POSITIONS} positions, not ${positions.length}.`);

  let game: Game | undefined;
  for (const [index, position] of positions.entries()) {
    const at = Array.isArray(value) ? [index] : [];
    if (!GAME_NAMES.some((name) => name === position?.game))
      return file.refuse(
        at,
        `A position starts with ${GAME_NAMES.map((name) => `"game: ${name}"`).join(' or ')}.`,
      );
    try {
      const given = { ...options, position: undefined };
      game ??= createGame(position.game, optionsForPositions(position.game, positions, given));
      preparePosition(game, position);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return file.refuse(error instanceof FieldError && game ? [...at, ...error.path] : at, error.message);
    }
  }
  return positions.map((position, index) => ({
    name: nameOf(path, positions.length > 1 ? ` #${index + 1}` : ''),
    ...position,
  }));
}
