import type { Floor } from '../../env/boss/options.js';
import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import { PLAYERS } from '../../env/core/header.js';
import { applyOpponentAction } from '../../env/core/opponent.js';
import type { Recorder } from '../../env/core/recording/recorder.js';
import type { CapturedEvents, Replay } from '../../env/core/recording/replay.js';
import { Seat } from '../../env/core/seat.js';
import type { Localized } from '../../env/core/text/language.js';
import { oneLine } from '../../env/core/text/paint.js';
import { localLanguage } from '../../scripts/cli/language.js';
import { type Beginning, takeUp } from '../session/beginning.js';
import { towerFloor } from '../session/climb.js';
import { type LoadedOpponent, loadOpponent } from '../session/opponent.js';
import { replayDetails } from '../session/saved-game.js';
import { attempt } from '../session/saving/save-errors.js';
import { floorAbove } from '../session/tower.js';
import { MATCH_WORDS, type MatchWords } from '../session/words.js';
import type { Presenter } from './presenters/presenter.js';
import { gamePresenters } from './presenters/select.js';
import { Reviewer } from './reviewer.js';

/** One game, dealt or resumed, with its history and its file. */
export class Match {
  readonly game: Game;
  readonly sides: readonly Seat[];
  readonly presenters: Localized<Presenter>;
  readonly counter: { hintsUsed: number };
  readonly past: CapturedEvents[];
  /** Whether a file holds this game, unfinished. */
  isSaved: boolean = false;
  private readonly recorder: Recorder;
  private finished: Reviewer | undefined;
  /** A deal that the player has not touched is not worth a file. */
  private isBegun: boolean;
  private hasWarned: boolean = false;

  /** Without an opponent, people take both seats. */
  constructor(
    readonly beginning: Beginning,
    readonly opponent: LoadedOpponent | null,
  ) {
    const { game, from, setting } = beginning;
    this.game = game;
    this.sides = PLAYERS.map((player) => new Seat(game, player));
    this.presenters = gamePresenters(game);
    this.counter = { hintsUsed: setting.hintsUsed };
    this.isBegun = typeof from !== 'number';
    ({ recorder: this.recorder, past: this.past } = takeUp(game, beginning));
  }

  static async open(beginning: Beginning, isVersus: boolean): Promise<Match> {
    const { game, setting } = beginning;
    return new Match(beginning, isVersus ? null : await loadOpponent(setting.opponent, game));
  }

  get awaitsAgent(): boolean {
    return this.opponent !== null && !this.game.over && this.game.player !== this.beginning.setting.seat;
  }

  /** Null outside the tower. */
  get towerFloor(): Floor | null {
    return towerFloor(this.beginning);
  }

  /** The floor that this fight has opened, if any. */
  get nextFloor(): Floor | null {
    const floor = this.towerFloor;
    return floor !== null && this.game.winner === this.beginning.setting.seat ? floorAbove(floor) : null;
  }

  /** Null until the game is over. */
  get reviewer(): Reviewer | null {
    return this.game.over ? (this.finished ??= new Reviewer(this.replay(this.opponent?.thinker))) : null;
  }

  play(action: number): CapturedEvents {
    this.isBegun = true;
    return this.captureEvents(() => this.game.apply(action));
  }

  playAgent(): CapturedEvents {
    const action = this.opponent!.agent.act(this.game.seat());
    return this.captureEvents(() => applyOpponentAction(this.game, action));
  }

  /** Brings the file up to date, if the player has touched the game. */
  keep(): void {
    if (this.isBegun || this.counter.hintsUsed > 0) this.tryTo(() => this.write());
  }

  /** Starts the file over with this fight. In a file of the user's, the one below moves aside first. */
  takeOverFrom(below: Match): void {
    const { file } = this.beginning;
    if (file.isNamed) this.tryTo(() => file.writeFloor(below.reviewer!.replay, below.towerFloor!));
    this.isBegun = true;
    this.keep();
  }

  private write(): void {
    const { file } = this.beginning;
    const isResumable = !this.game.over && this.opponent !== null;
    const { path } = file;
    this.isSaved = false;
    if (file.isNamed || isResumable) file.write(this.reviewer?.replay ?? this.replay());
    // Between two floors the file is all that is left of the climb.
    else if (this.nextFloor === null) file.remove();
    this.isSaved = isResumable;
    if (file.path !== path) this.warn((words) => words.moved(file.path));
  }

  private tryTo(write: () => void): void {
    const trouble = attempt(this.beginning.file.path, write);
    if (trouble !== undefined && !this.hasWarned) this.warn((words) => words.unsaved(trouble));
    this.hasWarned = trouble !== undefined;
  }

  /** To whoever runs the server. */
  private warn(phrase: (words: MatchWords) => string): void {
    console.error(oneLine(phrase(MATCH_WORDS[this.beginning.setting.language ?? localLanguage()])));
  }

  private captureEvents(change: () => void): CapturedEvents {
    const happening = this.game.captureEvents(change);
    this.past.push(happening);
    return happening;
  }

  private replay(thinker?: Agent): Replay {
    const setting = { ...this.beginning.setting, ...this.counter };
    return this.recorder.replay(this.opponent === null ? {} : replayDetails(this.game, setting, thinker));
  }
}
