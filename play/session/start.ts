import { resolve } from 'node:path';
import { prepareReplayPath } from '../../runtime/files/replay-file.js';
import { DEFAULT_LEVEL } from '../../agents/levels.js';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { isSameJson } from '../../env/core/json-data.js';
import { freshSeed, seedToInteger } from '../../env/core/random.js';
import type { Replay } from '../../env/core/recording/replay.js';
import type { GameName } from '../../env/game-names.js';
import type { KardsOptions } from '../../env/kards/options.js';
import { gameOfReplay } from '../../env/replays.js';
import { gameFlagWords, gameFromFlags } from '../../scripts/cli/game-flags.js';
import { type Beginning, newBeginning } from './beginning.js';
import { fightsFrom, towerFloor } from './climb.js';
import type { PlayFlags } from './flags.js';
import { isCode } from './opponent.js';
import { SaveFile } from './save-file.js';
import { isAutomatic, latestSavePath, saveKind } from './saving/save-folder.js';
import { readSavedGame, type SavedGame } from './saved-game.js';

function recordFile(path: string): SaveFile {
  prepareReplayPath(path);
  return new SaveFile(path, true);
}

/** The game that the flags of `play` ask for. */
export async function begin(name: GameName, flags: PlayFlags): Promise<Beginning> {
  const first = await (flags.resume === undefined ? beginAnew(name, flags) : beginAgain(name, flags));
  for (const fight of fightsFrom(first).slice(0, -1)) first.file.requireFreeFloor(towerFloor(fight)!);
  return first;
}

async function beginAnew(name: GameName, flags: PlayFlags): Promise<Beginning> {
  const { agent, level = DEFAULT_LEVEL, campaign, record } = flags;
  const seed = seedToInteger(flags.seed ?? freshSeed());
  const opponent = agent === undefined ? { level } : { agent };
  return newBeginning(
    await gameFromFlags(name, flags),
    seed,
    { seat: flags.seat === '1' ? 1 : 0, opponent, language: flags.lang },
    { isTower: campaign, file: record === undefined ? undefined : recordFile(record) },
  );
}

async function beginAgain(name: GameName, flags: PlayFlags): Promise<Beginning> {
  const { resume, record, agent, lang } = flags;
  const path = typeof resume === 'string' ? resume : latestSavePath(saveKind(name, flags.campaign));
  if (path === undefined) {
    const what = flags.campaign ? 'climb' : `${name} game`;
    throw new UsageError(`There is no unfinished ${what} to resume. Name its file, or drop --resume.`);
  }
  // It notes how the file stands before it is read, so that no later change goes unseen.
  const source = new SaveFile(path, !isAutomatic(path));
  const { replay, setting } = await readSavedGame(path);
  if (replay.game !== name) {
    throw new UsageError(`That is a game of ${quote(replay.game)}, not of ${name}. Name that game instead.`);
  }
  requireAgreement({ replay, setting }, flags);
  const staysPut = record === undefined || resolve(record) === resolve(path);
  return {
    game: await savedRules(name, replay, flags),
    setting: {
      ...setting,
      opponent: agent === undefined ? setting.opponent : { agent },
      language: lang ?? setting.language,
    },
    from: replay,
    file: staysPut ? source : recordFile(record),
  };
}

/** The command that began a game may be given again with `--resume`, but it cannot change that game. */
function requireAgreement({ replay, setting }: SavedGame, flags: PlayFlags): void {
  const { opponent, towerSeed } = setting;
  const clashes = {
    '--campaign': flags.campaign && towerSeed === undefined,
    '--seed': flags.seed !== undefined && seedToInteger(flags.seed) !== (towerSeed ?? replay.seed),
    '--seat': flags.seat !== undefined && Number(flags.seat) !== setting.seat,
    '--level': flags.level !== undefined && !('level' in opponent && opponent.level === flags.level),
    '--agent': flags.agent !== undefined && 'level' in opponent,
  };
  const [flag] = Object.entries(clashes).find(([, isClash]) => isClash) ?? [];
  if (flag !== undefined) throw new UsageError(`${flag} differs from the saved game. Drop it to resume.`);
  if (isCode(opponent) && flags.agent === undefined) {
    throw new UsageError(
      `This game's opponent is the module ${quote(opponent.agent)}, and a saved game runs no code. ` +
        'If you trust that module, name it again with --agent.',
    );
  }
}

async function savedRules(name: GameName, replay: Replay, flags: PlayFlags): Promise<Game> {
  const asked = await gameFromFlags(name, flags);
  const game = gameOfReplay(replay, (asked.ruleset.options as KardsOptions).plugins);
  const asksNothing = gameFlagWords({ ...flags, plugin: undefined }).length === 0;
  if (asksNothing || isSameJson(asked.ruleset.options, game.ruleset.options)) return game;
  throw new UsageError('The game flags differ from the saved game. Drop them to resume.');
}
