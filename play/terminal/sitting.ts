import { homedir } from 'node:os';
import type { Floor } from '../../env/boss/options.js';
import type { Agent } from '../../env/core/agent.js';
import type { Recorder } from '../../env/core/recording/recorder.js';
import { eventsSeenBy, type CapturedEvents, type Replay } from '../../env/core/recording/replay.js';
import type { Localized } from '../../env/core/text/language.js';
import { type Beginning, takeUp } from '../session/beginning.js';
import { replayDetails } from '../session/saved-game.js';
import { attempt } from '../session/saving/save-errors.js';
import type { MatchWords } from '../session/words.js';
import type { Screen } from './screen/io.js';
import type { Table } from './table.js';

/** One game at a table, dealt or resumed, whose file keeps up with it. */
export class Sitting {
  private readonly recorder: Recorder;
  private readonly past: readonly CapturedEvents[];
  /** The state that the file holds, or that of a new deal, which needs none. */
  private kept: string | undefined;
  private isOnFile = false;
  private copy: { path: string; state: string } | undefined;
  private trouble: Localized | undefined;
  private hasWarned = false;

  constructor(
    readonly table: Table,
    readonly beginning: Beginning,
    private readonly thinker: Agent,
    private readonly words: MatchWords,
  ) {
    ({ recorder: this.recorder, past: this.past } = takeUp(table.game, beginning));
    table.counter.hintsUsed = beginning.setting.hintsUsed;
  }

  /** The file is written whenever the game has to wait for a line, so neither a player nor a pipe waits for it. */
  play(screen: Screen): Promise<void> {
    const { setting, file } = this.beginning;
    let { path: knownPath } = file;
    const read = async (): Promise<string | null> => {
      this.kept ??= this.state;
      const idle = setTimeout(() => this.tryToKeep());
      const line = await screen.read();
      clearTimeout(idle);
      if (this.trouble !== undefined && !this.hasWarned) screen.say(this.tellTrouble(this.trouble), 'harm');
      this.hasWarned = this.trouble !== undefined;
      if (file.path !== knownPath) screen.say(this.words.moved((knownPath = file.path)), 'notice');
      return line;
    };
    const [, ...steps] = this.past;
    const seen = steps.flatMap((step) => eventsSeenBy(step, setting.seat));
    return this.table.play({ ...screen, read }, (path) => this.save(path), seen);
  }

  /** An unfinished game's replay can be resumed. Only a last one has the opponent's thoughts, which take time. */
  private replay(isLast: boolean): Replay {
    const { game, counter } = this.table;
    const setting = { ...this.beginning.setting, hintsUsed: counter.hintsUsed };
    return this.recorder.replay(replayDetails(game, setting, isLast ? this.thinker : undefined));
  }

  keep(isLast: boolean = false): void {
    this.beginning.file.write(this.replay(isLast));
    this.kept = this.state;
    this.isOnFile = true;
  }

  /** A full disk must not end the game, which may yet be saved elsewhere. */
  private tryToKeep(): void {
    if (this.isChanged) this.trouble = attempt(this.beginning.file.path, () => this.keep());
  }

  /** Starts the file over with this game. In a file of the user's, the earlier game moves aside first. */
  takeOverFrom(earlier: Sitting, floor: Floor): void {
    const { file } = this.beginning;
    this.trouble = attempt(file.path, () => {
      if (file.isNamed) file.writeFloor(earlier.replay(true), floor);
      this.keep();
    });
  }

  /** Brings the file up to date for the last time. Gives a path that holds the game, if any does. */
  leave(): string | undefined {
    const { file, from } = this.beginning;
    if (this.table.game.over && !file.isNamed) return void file.remove();
    if (this.copy?.state === this.state) {
      attempt(file.path, () => this.keep(true));
      return this.copy.path;
    }
    if (!this.isChanged && !this.isOnFile && !file.isNamed)
      return typeof from === 'number' ? undefined : file.path;
    this.keep(true);
    return file.path;
  }

  /** `leave` for a process that is ending, with nobody left to tell. */
  rescue(): void {
    attempt(this.beginning.file.path, () => this.leave());
  }

  private get state(): string {
    return `${this.table.game.cells.join()} ${this.table.counter.hintsUsed}`;
  }

  private get isChanged(): boolean {
    return this.trouble !== undefined || (this.kept ?? this.state) !== this.state;
  }

  private tellTrouble(cause: Localized): string {
    return this.words.unsaved(cause) + this.words.saveElsewhere;
  }

  private save(typed?: string): string {
    const { file } = this.beginning;
    const path = typed?.replace(/^~(?=[/\\])/, homedir);
    const trouble = attempt(path ?? file.path, () =>
      path === undefined ? this.keep() : file.writeCopy(this.replay(true), path),
    );
    if (trouble !== undefined) return this.tellTrouble(trouble);
    if (path !== undefined) this.copy = { path, state: this.state };
    return this.words.saved(path ?? file.path);
  }
}
