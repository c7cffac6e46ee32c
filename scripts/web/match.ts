import { loadAgent, PRETRAINED } from '../../agents/load-agent.js';
import type { BossGame } from '../../env/boss/game.js';
import type { Floor } from '../../env/boss/options.js';
import type { Agent } from '../../env/core/agent.js';
import type { Game } from '../../env/core/game.js';
import { PLAYERS } from '../../env/core/header.js';
import type { Localized } from '../../env/core/language.js';
import { applyOpponentAction } from '../../env/core/opponent.js';
import { oneLine } from '../../env/core/paint.js';
import { Recorder } from '../../env/core/recorder.js';
import type { Happening, Replay } from '../../env/core/replay.js';
import { Seat } from '../../env/core/seat.js';
import { startDeal } from '../../env/core/transcribe.js';
import { isMistake } from '../cli/run.js';
import type { Beginning } from '../play/beginning.js';
import { floorAbove } from '../play/boss/tower.js';
import { loadOpponent } from '../play/opponent.js';
import { replayDetails } from '../play/saving/saved-game.js';
import { gamePresenters, type Presenter } from './presenter.js';
import { Reviewer } from './reviewer.js';

interface Opponent {
  readonly agent: Agent;
  /** Whose odds a review shows. A search has none of its own, so the network that guides it stands in. */
  readonly thinker: Agent;
}

/** One game, dealt or resumed, with its history and its file. */
export class Match {
  readonly game: Game;
  readonly sides: readonly Seat[];
  readonly presenters: Localized<Presenter>;
  readonly counter: { hintsUsed: number };
  readonly past: Happening[];
  /** Whether a file holds this game, unfinished. */
  isSaved: boolean = false;
  private readonly recorder: Recorder;
  private finished: Reviewer | undefined;
  private hasWarned: boolean = false;

  /** Without an opponent, people take both seats. */
  constructor(
    readonly beginning: Beginning,
    readonly opponent: Opponent | null,
  ) {
    const { game, from, setting } = beginning;
    this.game = game;
    this.sides = PLAYERS.map((player) => new Seat(game, player));
    this.presenters = gamePresenters(game);
    this.counter = { hintsUsed: setting.hintsUsed };
    this.recorder = new Recorder(game);
    if (typeof from === 'number') {
      const deal = game.witness(() => startDeal(game, { seed: from, swapSides: setting.seat === 1 }));
      this.past = [deal];
    } else {
      this.recorder.resume(from);
      this.past = [from.opening, ...from.steps];
    }
  }

  static async open(beginning: Beginning, isVersus: boolean): Promise<Match> {
    if (isVersus) return new Match(beginning, null);
    const { game, setting } = beginning;
    const agent = await loadOpponent(setting.opponent, game);
    const isSearch = 'level' in setting.opponent && agent.policy === undefined;
    return new Match(beginning, { agent, thinker: isSearch ? await loadAgent(PRETRAINED, game) : agent });
  }

  get awaitsAgent(): boolean {
    return this.opponent !== null && !this.game.over && this.game.player !== this.beginning.setting.seat;
  }

  /** Null outside the tower. */
  get towerFloor(): Floor | null {
    return this.beginning.setting.towerSeed === undefined
      ? null
      : (this.game as BossGame).ruleset.options.floor;
  }

  /** The floor that this fight has opened, if any. */
  get nextFloor(): Floor | null {
    const { towerFloor } = this;
    return towerFloor !== null && this.game.winner === this.beginning.setting.seat
      ? floorAbove(towerFloor)
      : null;
  }

  /** Null until the game is over. */
  get reviewer(): Reviewer | null {
    return this.game.over ? (this.finished ??= new Reviewer(this.replay(this.opponent?.thinker))) : null;
  }

  play(action: number): Happening {
    return this.witness(() => this.game.apply(action));
  }

  playAgent(): Happening {
    const action = this.opponent!.agent.act(this.game.seat());
    return this.witness(() => applyOpponentAction(this.game, action));
  }

  /** Brings the file up to date. A full disk must not end the game, so that is only reported. */
  keep(): void {
    const { file } = this.beginning;
    if (!file.isNamed && (this.game.over || this.opponent === null)) return this.abandon();
    try {
      file.write(this.reviewer?.replay ?? this.replay());
      this.isSaved = !this.game.over && this.opponent !== null;
    } catch (error) {
      if (!isMistake(error)) throw error;
      if (!this.hasWarned) console.error(`warning: the game is not saved. ${oneLine(error.message)}`);
      this.hasWarned = true;
      this.isSaved = false;
    }
  }

  /** Removes its save, unless the file is the user's own. */
  abandon(): void {
    const { file } = this.beginning;
    if (this.isSaved && !file.isNamed) file.remove();
    this.isSaved = false;
  }

  private witness(change: () => void): Happening {
    const happening = this.game.witness(change);
    this.past.push(happening);
    return happening;
  }

  private replay(thinker?: Agent): Replay {
    const setting = { ...this.beginning.setting, ...this.counter };
    return this.recorder.replay(this.opponent === null ? {} : replayDetails(this.game, setting, thinker));
  }
}
