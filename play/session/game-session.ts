import { agentPath } from '../../agents/agent-name.js';
import type { Floor } from '../../env/boss/options.js';
import type { Game } from '../../env/core/game.js';
import type { Player } from '../../env/core/header.js';
import { applyOpponentAction } from '../../env/core/match.js';
import { Recorder } from '../../env/core/recording/recorder.js';
import { eventsSeenBy, type Replay } from '../../env/core/recording/replay.js';
import { startDeal } from '../../env/core/recording/transcribe.js';
import type { Language } from '../../env/core/text/language.js';
import { commandLine } from '../../runtime/command-line.js';
import { type HintCounter, hintsLeft } from '../hints/hint-count.js';
import type { HintModel } from '../hints/hint-settings.js';
import { giveHint, type Hint } from '../hints/hint.js';
import { type PlayedStep, playedSteps } from './history.js';
import { isModule, type LoadedOpponent, loadOpponent } from './opponent.js';
import { catchSaveError, type SaveFile } from './save-file.js';
import { replayDetails, type SessionSettings } from './saved-game.js';
import { type GameStart, nextFloorStart, towerFloor } from './start.js';
import { SESSION_WORDS, type SessionWords, towerNews } from './words.js';

export interface SessionOptions {
  /** The language to use unless the game has one of its own. */
  readonly locale: Language;
  /** Whether people play both seats. */
  readonly versus?: boolean;
  readonly hintModel?: HintModel;
  /** Flags that a resume must repeat, because a saved game runs no code and calls no server. */
  readonly resumeFlags?: readonly string[];
}

/** Something that happened while saving, for the terminal or the server to show. */
interface Notice {
  readonly text: string;
  readonly isFailure: boolean;
}

/** One game that a person plays, in the terminal or the browser: its opponent, history, hints and save file. */
export class GameSession {
  readonly game: Game;
  settings: SessionSettings;
  readonly file: SaveFile;
  readonly isResumed: boolean;
  /** Null outside the tower. */
  readonly floor: Floor | null;
  /** The events of the deal, and then those of each step. */
  readonly history: PlayedStep[];
  /** Whoever shows these removes them. */
  readonly notices: Notice[] = [];
  hints: HintCounter;
  private readonly recorder: Recorder;
  /** The state at the player's first turn of a new game. A game that is left there is not saved. */
  private untouchedState: string | undefined;
  private saved: { state: string; hasThoughts: boolean } | undefined;
  private copy: { state: string; path: string } | undefined;
  /** What `keptHint` has said of this position. */
  private readonly keptHints: Map<Language, Promise<Hint>> = new Map();
  private hasFailed: boolean = false;

  constructor(
    start: GameStart,
    readonly options: SessionOptions,
    /** Null when people play both seats. */
    readonly opponent: LoadedOpponent | null,
    /** The next floor of the tower. */
    private readonly above: GameSession | null = null,
  ) {
    const { game, settings, from, file } = start;
    this.game = game;
    this.settings = settings;
    this.file = file;
    this.floor = towerFloor(start);
    this.hints = { hintsUsed: settings.hintsUsed };
    this.recorder = new Recorder(game);
    this.isResumed = typeof from !== 'number';
    if (typeof from === 'number') {
      // As in an environment, the first deck is the player's in either seat.
      const deal = { seed: from, swapSides: settings.seat === 1 };
      this.history = [game.captureEvents(() => startDeal(game, deal))];
      if (!this.isOpponentsTurn) this.untouchedState = this.state;
    } else {
      this.recorder.resume(from);
      this.history = [from.opening, ...playedSteps(from)];
      if (file.exists) this.saved = { state: this.state, hasThoughts: true };
    }
  }

  /** Loads the opponent of every floor now, so that a mistake is found before anything is shown. */
  static async open(start: GameStart, options: SessionOptions): Promise<GameSession> {
    const opponent = options.versus ? null : await loadOpponent(start.settings.opponent, start.game);
    const next = nextFloorStart(start);
    return new GameSession(start, options, opponent, next && (await GameSession.open(next, options)));
  }

  get language(): Language {
    return this.settings.language ?? this.options.locale;
  }

  get words(): SessionWords {
    return SESSION_WORDS[this.language];
  }

  /** A saved game is saved again, so that it resumes in this language. */
  setLanguage(language: Language): void {
    if (language === this.language) return;
    this.settings = { ...this.settings, language };
    this.above?.setLanguage(language);
    if (this.isSaved) this.tryToSave(() => this.save());
  }

  get isOpponentsTurn(): boolean {
    return this.opponent !== null && !this.game.over && this.game.player !== this.settings.seat;
  }

  /** Whether this fight is won, and the tower has another floor. */
  get canClimb(): boolean {
    return this.above !== null && this.game.winner === this.settings.seat;
  }

  /** What the result means for the climb. It is undefined until then, and outside the tower. */
  towerNews(language: Language): string | undefined {
    const { floor, game, settings } = this;
    return floor !== null && game.over
      ? towerNews(floor, game.winner === settings.seat)[language]
      : undefined;
  }

  play(action: number): PlayedStep {
    return this.record(action, () => this.game.apply(action));
  }

  /** Plays the opponent's next visible move, and any hidden ones before it. Nothing else runs between them. */
  playOpponent(): PlayedStep {
    let step: PlayedStep;
    do step = this.playForOpponent(this.opponent!.agent.act(this.game.seat()));
    while (this.isOpponentsTurn && eventsSeenBy(step, this.settings.seat).length === 0);
    return step;
  }

  /** Plays an action that the opponent has chosen. */
  playForOpponent(action: number): PlayedStep {
    const step = this.record(action, () => applyOpponentAction(this.game, action));
    if (!this.isResumed && !this.isOpponentsTurn) this.untouchedState ??= this.state;
    return step;
  }

  /** Counts a hint for the player to move. With `typed`, it includes the command to type. */
  hint(language: Language, typed: boolean = false): Promise<Hint> {
    return giveHint({
      seat: this.game.seat(),
      language,
      counter: this.hints,
      model: this.options.hintModel,
      typed,
    });
  }

  /** Whether `keptHint` has counted a hint for this position. */
  get hasHint(): boolean {
    return this.settings.hintedStep === this.history.length - 1;
  }

  /** A hint that is counted once for a position, even across a resume. Only that once may it ask a language model. */
  keptHint(language: Language): Promise<Hint> {
    const { game, keptHints } = this;
    if (this.hasHint) {
      if (!keptHints.has(language))
        keptHints.set(language, giveHint({ seat: game.seat(), language, counter: {} }));
      return keptHints.get(language)!;
    }
    if (hintsLeft(game, this.hints) !== 0)
      this.settings = { ...this.settings, hintedStep: this.history.length - 1 };
    keptHints.set(language, this.hint(language));
    return keptHints.get(language)!;
  }

  /** An unfinished game's replay can be resumed. The opponent's thoughts take time, so they are optional. */
  replay(withThoughts: boolean): Replay {
    if (this.opponent === null) return this.recorder.replay();
    const settings = { ...this.settings, hintsUsed: this.hints.hintsUsed ?? 0 };
    const assessor = withThoughts ? this.opponent.assessor : undefined;
    return this.recorder.replay(replayDetails(this.game, settings, assessor));
  }

  /** Writes the file now, or removes an automatic save that is no longer needed. It throws on failure. */
  save(withThoughts: boolean = this.game.over): void {
    const { file } = this;
    const { path } = file;
    if (file.isNamed || this.isResumable) file.write(this.replay(withThoughts));
    // Between two floors, the file is all that is left of the climb.
    else if (!this.canClimb) file.remove();
    this.saved = { state: this.state, hasThoughts: withThoughts };
    if (file.path !== path) this.notices.push({ text: this.words.moved(file.path), isFailure: false });
  }

  saveCopy(path: string): void {
    this.file.writeCopy(this.replay(true), path);
    this.copy = { state: this.state, path };
  }

  /** Saves any change. A failure, such as a full disk, does not end the game. */
  autosave(): void {
    if (this.needsFile && this.saved?.state !== this.state) this.tryToSave(() => this.save());
  }

  /** Saves the game for the last time, and returns a path that holds it. It throws if the game would be lost. */
  close(): string | undefined {
    const { file, copy, saved, state } = this;
    if (!this.needsFile) return copy?.path;
    if (copy?.state === state) {
      catchSaveError(file.path, () => this.save(true));
      return copy.path;
    }
    if (saved?.state !== state || !saved.hasThoughts) this.save(true);
    return file.isNamed || this.isResumable ? file.path : undefined;
  }

  /** Whether the file holds this game as it stands, and it can be resumed. */
  get isSaved(): boolean {
    return this.isResumable && this.saved?.state === this.state;
  }

  /** Returns the next floor's session, which takes over the file. A named file keeps this fight beside it. */
  climb(): GameSession {
    const { file } = this;
    const above = this.above!;
    // The climb is worth a file before the first move on the new floor.
    above.untouchedState = '';
    above.tryToSave(() => {
      if (file.isNamed) file.writeFloor(this.replay(true), this.floor!);
      above.save();
    });
    return above;
  }

  /** The command that resumes the game at `path`, or that replays it once it is over. */
  commandFor(path: string, ...flags: string[]): string {
    const { game, file, settings, options } = this;
    const named = file.isNamed || file.hasMoved || path !== file.path ? [path.replace(/^-/, './-')] : [];
    if (game.over) return commandLine('replay', ...named);
    const agent = isModule(settings.opponent) ? ['--agent', agentPath(settings.opponent.agent)] : [];
    const repeated = [...agent, ...(options.resumeFlags ?? []), ...flags];
    return commandLine('play', game.ruleset.name, '--resume', ...named, ...repeated);
  }

  private get state(): string {
    return `${this.game.cells.join()} ${this.hints.hintsUsed}`;
  }

  private get isResumable(): boolean {
    return this.opponent !== null && !this.game.over;
  }

  private get needsFile(): boolean {
    const { state, untouchedState = state } = this;
    return this.isResumed || this.saved !== undefined || state !== untouchedState;
  }

  private record(action: number, apply: () => void): PlayedStep {
    const { game } = this;
    const views = [game.view(0), game.view(1)];
    const move = { player: game.player, action, viewBefore: (seat: Player): unknown => views[seat] };
    const step = { ...game.captureEvents(apply), move };
    this.history.push(step);
    this.keptHints.clear();
    return step;
  }

  /** Only the first of several failures in a row is reported. */
  private tryToSave(write: () => void): void {
    const cause = catchSaveError(this.file.path, write);
    if (cause && !this.hasFailed) this.notices.push({ text: this.words.unsaved(cause), isFailure: true });
    this.hasFailed = cause !== undefined;
  }
}
