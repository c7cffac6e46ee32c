import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { DEFAULT_LEVEL, type Level } from '../../agents/levels.js';
import type { BossGame } from '../../env/boss/game.js';
import { type Floor, FLOORS } from '../../env/boss/options.js';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import { isSameJson } from '../../env/core/json-data.js';
import { baseOf } from '../../env/core/position.js';
import { type Seed, seedToInteger } from '../../env/core/random.js';
import type { Replay } from '../../env/core/recording/replay.js';
import type { Language } from '../../env/core/text/language.js';
import { createGame } from '../../env/games.js';
import type { KardsOptions } from '../../env/kards/options.js';
import { gameOfReplay } from '../../env/replays.js';
import { prepareReplayPath } from '../../runtime/files/replay-file.js';
import { isModule, restoreOpponent } from './opponent.js';
import { isAutomatic, latestSavePath, newSavePath, SaveFile } from './save-file.js';
import { readSavedGame, type SavedGame, type SessionSettings } from './saved-game.js';

/** Which game to start or resume. The names are those of the `play` command's flags. */
export interface StartOptions {
  readonly game: Game;
  /** Whether the user chose the game's options, which must then match a saved game's. */
  readonly hasGameOptions?: boolean;
  readonly agent?: string;
  readonly level?: Level;
  readonly language?: Language;
  readonly seed?: Seed;
  readonly seat?: Player;
  /** Whether to climb the tower: the boss fight's floors in order, until the first loss. */
  readonly campaign?: boolean;
  readonly record?: string;
  /** A file, or true for the latest unfinished game. */
  readonly resume?: string | true;
}

/** A game that is about to be played. */
export interface GameStart {
  readonly game: Game;
  readonly settings: SessionSettings;
  /** The seed of a new deal, or the game so far. */
  readonly from: number | Replay;
  readonly file: SaveFile;
}

/** A finished game shows its seed, so the next must not follow from it, as one from `Math.random` would. */
const secretSeed = (): number => Number(randomBytes(8).readBigUInt64LE() >> 12n);

const floorSeed = (towerSeed: number, floor: Floor): number => seedToInteger(`${towerSeed} floor ${floor}`);

/** Null outside the tower. */
export const towerFloor = ({ game, settings }: GameStart): Floor | null =>
  settings.towerSeed === undefined ? null : (game as BossGame).ruleset.options.floor;

/** The fight that a win leads to. It is null at the top of the tower, and outside it. */
export function nextFloorStart(start: GameStart): GameStart | null {
  const { settings, file } = start;
  const below = towerFloor(start);
  const floor = below && FLOORS.at(FLOORS.indexOf(below) + 1);
  if (!floor) return null;
  const from = floorSeed(settings.towerSeed!, floor);
  return {
    game: createGame('boss', { floor }),
    settings: { ...settings, hintsUsed: 0, hintedStep: undefined },
    from,
    file,
  };
}

/** Refuses a mistake in the options or the files, and writes nothing. */
export async function resolveStart(options: StartOptions): Promise<GameStart> {
  const start = options.resume === undefined ? newGame(options) : await resumedGame(options);
  const floor = towerFloor(start);
  if (floor !== null)
    FLOORS.slice(FLOORS.indexOf(floor), -1).forEach((each) => start.file.requireFreeFloor(each));
  return start;
}

function recordFile(path: string): SaveFile {
  prepareReplayPath(path);
  return new SaveFile(path, true);
}

/** Seat 0, except in a position of a game that a person may play from either seat. */
function usualSeat(game: Game, seed: number): Player {
  const { positions, defaultSeat } = game.ruleset;
  if (positions === undefined || defaultSeat !== 'random') return 0;
  const started = game.clone();
  started.reset(seed);
  return started.player;
}

export function newGame(options: StartOptions): GameStart {
  const { game, agent, level = DEFAULT_LEVEL, language, campaign, record } = options;
  const seed = seedToInteger(options.seed ?? secretSeed());
  const seat = options.seat ?? usualSeat(game, seed);
  const opponent = agent === undefined ? { level } : { agent };
  return {
    game,
    settings: { seat, opponent, hintsUsed: 0, language, towerSeed: campaign ? seed : undefined },
    from: campaign ? floorSeed(seed, FLOORS[0]) : seed,
    file: record === undefined ? new SaveFile(newSavePath(saveKind(options)), false) : recordFile(record),
  };
}

/** How the name of an automatic save starts. */
const saveKind = ({ game, campaign }: StartOptions): string => game.ruleset.name + (campaign ? '-tower' : '');

async function resumedGame(options: StartOptions): Promise<GameStart> {
  const { resume, record, agent, language } = options;
  const { name, options: asked } = baseOf(options.game.ruleset);
  const path = typeof resume === 'string' ? resume : latestSavePath(saveKind(options));
  if (path === undefined) {
    const what = options.campaign ? 'climb' : `${name} game`;
    throw new UsageError(`There is no unfinished ${what} to resume. Name its file, or drop --resume.`);
  }
  // This comes before the read, so that any later change to the file is noticed.
  const source = new SaveFile(path, !isAutomatic(path));
  const { replay, settings } = await readSavedGame(path);
  if (replay.game !== name) {
    throw new UsageError(`That is a game of ${quote(replay.game)}, not of ${name}. Name that game instead.`);
  }
  requireSameSettings({ replay, settings }, options);
  const game = gameOfReplay(replay, (asked as KardsOptions).plugins);
  if (options.hasGameOptions && !isSameJson(asked, game.ruleset.options)) {
    throw new UsageError('The game flags differ from the saved game. Drop them to resume.');
  }
  const opponent = agent === undefined ? restoreOpponent(settings.opponent, game) : { agent };
  return {
    game,
    settings: { ...settings, opponent, language: language ?? settings.language },
    from: replay,
    file: record === undefined || resolve(record) === resolve(path) ? source : recordFile(record),
  };
}

/** The command that began a game may be repeated with `--resume`, but it cannot change that game. */
function requireSameSettings({ replay, settings }: SavedGame, options: StartOptions): void {
  const { opponent, towerSeed } = settings;
  const { campaign, seed, seat, level, agent } = options;
  const conflicts = {
    '--campaign': campaign && towerSeed === undefined,
    '--seed': seed !== undefined && seedToInteger(seed) !== (towerSeed ?? replay.seed),
    '--seat': seat !== undefined && seat !== settings.seat,
    '--level': level !== undefined && !('level' in opponent && opponent.level === level),
    '--agent': agent !== undefined && 'level' in opponent,
  };
  const [flag] = Object.entries(conflicts).find(([, differs]) => differs) ?? [];
  if (flag !== undefined) throw new UsageError(`${flag} differs from the saved game. Drop it to resume.`);
  if (isModule(opponent) && agent === undefined) {
    throw new UsageError(
      `This game's opponent is the module ${quote(opponent.agent)}, and a saved game runs no code. ` +
        'If you trust that module, name it again with --agent.',
    );
  }
}
