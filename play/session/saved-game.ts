import * as z from 'zod/mini';
import { readReplay } from '../../runtime/files/replay-file.js';
import { showPath } from '../../runtime/files/text-file.js';
import { LEVELS } from '../../agents/levels.js';
import type { Agent } from '../../env/core/agent.js';
import { UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import type { Replay } from '../../env/core/recording/replay.js';
import { type Language, LANGUAGES } from '../../env/core/text/language.js';
import type { ReplayDetails } from '../../env/core/recording/transcribe.js';
import { storeOpponent, type Opponent, opponentName } from './opponent.js';

/** A saved game is the replay of an unfinished one, with this as its `extra.play`. */
export interface SessionSettings {
  readonly seat: Player;
  readonly opponent: Opponent;
  readonly hintsUsed: number;
  /** After how many steps the last kept hint was given. */
  readonly hintedStep?: number;
  /** Only if it was asked for. */
  readonly language?: Language;
  /** Only in a climb of the tower. */
  readonly towerSeed?: number;
}

export interface SavedGame {
  readonly replay: Replay;
  readonly settings: SessionSettings;
}

export const PLAYER_NAME = 'player';

/** The players' names and, until the game is over, its settings. With `agent`, its thoughts are recorded too. */
export function replayDetails(game: Game, settings: SessionSettings, agent?: Agent): ReplayDetails {
  const person = { name: PLAYER_NAME };
  const opponent = { name: opponentName(settings.opponent), agent };
  return {
    players: settings.seat === 0 ? [person, opponent] : [opponent, person],
    extra: game.over
      ? undefined
      : { play: { ...settings, opponent: storeOpponent(settings.opponent, game) } },
  };
}

function settingsSchema(): z.ZodMiniType<SessionSettings> {
  const whole = z.int().check(z.gte(0));
  return z.object({
    seat: z.literal([0, 1]),
    opponent: z.union([z.object({ level: z.enum(LEVELS) }), z.object({ agent: z.string() })]),
    hintsUsed: whole,
    hintedStep: z.optional(whole),
    language: z.optional(z.enum(LANGUAGES)),
    towerSeed: z.optional(whole),
  });
}

/** `source` names the replay in a refusal. */
export function asSavedGame(replay: Replay, source: string): SavedGame {
  const refuse = (reason: string): never => {
    throw new UsageError(`${source} ${reason}`);
  };
  const watch = 'The replay command shows it.';
  if (replay.over) refuse(`is a finished game, so it cannot be resumed. ${watch}`);
  if (replay.extra?.play === undefined) refuse(`was not saved by play, so it has no opponent. ${watch}`);
  const { data: settings } = settingsSchema().safeParse(replay.extra?.play);
  const suitsGame = replay.game === 'boss' ? settings?.seat === 0 : settings?.towerSeed === undefined;
  if (settings !== undefined && suitsGame) return { replay, settings };
  return refuse('is damaged: its seat, opponent or hint count is wrong. Get another copy.');
}

export const readSavedGame = async (path: string): Promise<SavedGame> =>
  asSavedGame(await readReplay(path), showPath(path));
