import type { Game } from '../../env/core/game.js';
import { Recorder } from '../../env/core/recording/recorder.js';
import type { CapturedEvents, Replay } from '../../env/core/recording/replay.js';
import { startDeal } from '../../env/core/recording/transcribe.js';
import { SaveFile } from './save-file.js';
import { newSavePath, saveKind } from './saving/save-folder.js';
import type { Setting } from './saved-game.js';
import { FIRST_FLOOR, floorSeed } from './tower.js';

/** A game about to be played, new or resumed. */
export interface Beginning {
  readonly game: Game;
  readonly setting: Setting;
  /** The seed of a new deal, or the game so far. */
  readonly from: number | Replay;
  readonly file: SaveFile;
}

/** A new deal, or with `isTower` a new climb. Unless `file` is given, it gets one in the save folder. */
export function newBeginning(
  game: Game,
  seed: number,
  { seat, opponent, language }: Pick<Setting, 'seat' | 'opponent' | 'language'>,
  { isTower = false, file }: { isTower?: boolean; file?: SaveFile },
): Beginning {
  return {
    game,
    setting: { seat, opponent, hintsUsed: 0, language, towerSeed: isTower ? seed : undefined },
    from: isTower ? floorSeed(seed, FIRST_FLOOR) : seed,
    file: file ?? new SaveFile(newSavePath(saveKind(game.ruleset.name, isTower)), false),
  };
}

/** Deals `game` or resumes it, and records it from there. `past` is the deal, and then each step so far. */
export function takeUp(
  game: Game,
  { from, setting }: Beginning,
): { recorder: Recorder; past: CapturedEvents[] } {
  const recorder = new Recorder(game);
  if (typeof from !== 'number') {
    recorder.resume(from);
    return { recorder, past: [from.opening, ...from.steps] };
  }
  // As in an environment, the first of the decks is the player's in either seat.
  const deal = game.captureEvents(() => startDeal(game, { seed: from, swapSides: setting.seat === 1 }));
  return { recorder, past: [deal] };
}
