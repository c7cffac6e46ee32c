import { setTimeout as sleep } from 'node:timers/promises';
import { FLOORS } from '../../env/boss/options.js';
import { UsageError } from '../../env/core/checks.js';
import { enemyOf, type Player, PLAYERS } from '../../env/core/header.js';
import { eventsSeenBy, type CapturedEvents, type Replay } from '../../env/core/recording/replay.js';
import { hintsLeft } from '../hints/count.js';
import type { HintModel } from '../hints/hint-model.js';
import { giveHint, type Hint } from '../hints/hint.js';
import { towerNews } from '../session/tower.js';
import type { Match } from './match.js';
import { menuIn } from './menu.js';
import type { Frame, Status } from './protocol.js';
import type { Request, Setup } from './requests.js';
import { refuse, type Room, type Visitor } from './room.js';
import type { Series } from './series.js';
import { SERVER_WORDS } from './words.js';

/** The server rests this long before each of an agent's moves, so that a search never shuts the pages out. */
const BREATH_MS = 15;

/** A game against an agent or between two people. It checks every move, and shows each seat only its own side. */
export class GameRoom implements Room {
  readonly seats: readonly Player[];
  private fail!: (error: unknown) => void;
  /** Rejects when the game cannot go on, as when an agent makes an illegal move. */
  readonly failure: Promise<never> = new Promise((_, reject) => (this.fail = reject));
  private readonly visitors: Set<Visitor> = new Set();
  private readonly steps: [number, number] = [0, 0];
  private readonly wantsSequel: Set<Player> = new Set();
  /** It is kept for as long as its position stands, so that a reload or a second press spends no other. */
  private hint: { readonly step: number; readonly answer: Promise<Hint> } | undefined;
  private isDealing: boolean = false;
  private isClosed: boolean = false;

  constructor(
    private readonly series: Series,
    private readonly hintModel?: HintModel,
  ) {
    this.seats = this.isVersus ? PLAYERS : [this.match.beginning.setting.seat];
    this.carryOn();
  }

  get replay(): Replay | null {
    return this.match.reviewer?.replay ?? null;
  }

  greet(visitor: Visitor): void {
    this.visitors.add(visitor);
    this.open(visitor);
    this.tellStatus(enemyOf(visitor.seat));
    if (this.hint?.step === this.steps[visitor.seat]) this.sendHint(visitor);
  }

  leave(visitor: Visitor): void {
    this.visitors.delete(visitor);
    this.tellStatus(enemyOf(visitor.seat));
  }

  handle(visitor: Visitor, request: Exclude<Request, { type: 'language' }>): void {
    this.obey(visitor, request).catch(this.fail);
  }

  /** Nothing is awaited before a request has been checked and has taken effect. */
  private async obey(visitor: Visitor, request: Exclude<Request, { type: 'language' }>): Promise<void> {
    if (request.type === 'review') {
      const { reviewer } = this.match;
      return reviewer === null ? refuse(visitor, 'unavailable') : reviewer.answer(visitor, request);
    }
    if (this.isDealing || request.step !== this.steps[visitor.seat]) return refuse(visitor, 'stale');
    if (request.type === 'move') this.move(visitor, request.action);
    else if (request.type === 'hint') this.askHint(visitor);
    else await this.askSequel(visitor, request.setup);
  }

  /** Stops the agent and saves the game. */
  close(): Promise<void> {
    this.isClosed = true;
    return this.series.settle();
  }

  private get match(): Match {
    return this.series.match;
  }

  private get isVersus(): boolean {
    return this.match.opponent === null;
  }

  private move(visitor: Visitor, action: number): void {
    const { match } = this;
    const { game } = match;
    const { seat, language } = visitor;
    const words = SERVER_WORDS[language];
    const illegal = (text: string): void => visitor.send({ type: 'refused', reason: 'illegal', text });
    if (game.over || game.player !== seat) return illegal(words.notYourTurn);
    if (!game.isAction(action)) return illegal(words.noSuchMove);
    if (!game.legal.has(action)) return illegal(match.presenters[language].refusal(game.seat(), action));
    this.steps[seat]++;
    this.announce(seat, match.play(action));
    this.carryOn();
  }

  /** Lets the agent move for as long as it is to, and then saves the game. */
  private carryOn(): void {
    const { match } = this;
    const play = async (): Promise<void> => {
      while (match.awaitsAgent) {
        await sleep(BREATH_MS);
        if (match !== this.match || this.isClosed) return;
        this.announce(match.game.player, match.playAgent());
      }
      match.keep();
    };
    play().catch(this.fail);
  }

  /** A hidden action has no events for the other seat, which is then sent nothing at all. */
  private announce(mover: Player, happening: CapturedEvents): void {
    for (const visitor of this.visitors) {
      const isOwn = visitor.seat === mover;
      const events = eventsSeenBy(happening, visitor.seat);
      if (!isOwn && events.length === 0) continue;
      visitor.send({ type: 'moved', isOwn, status: this.status(visitor), ...this.frame(visitor, events) });
    }
  }

  private askHint(visitor: Visitor): void {
    const { seat, language } = visitor;
    const { match } = this;
    const step = this.steps[seat];
    if (this.isVersus || match.game.over || match.game.player !== seat) return refuse(visitor, 'unavailable');
    if (this.hint?.step !== step) {
      const model = this.hintModel;
      this.hint = {
        step,
        answer: giveHint({ seat: match.game.seat(), language, counter: match.counter, model }),
      };
      match.keep();
      this.tellStatus(seat);
    }
    this.sendHint(visitor);
  }

  private sendHint(visitor: Visitor): void {
    const { step, answer } = this.hint!;
    answer.then((hint) => visitor.send({ type: 'hint', step, ...hint }), this.fail);
  }

  /** Against an agent a new game may start at any time. Two people must both ask, once theirs is over. */
  private async askSequel(visitor: Visitor, setup: Setup | undefined): Promise<void> {
    const isAllowed = setup === undefined ? this.match.game.over : !this.isVersus;
    if (!isAllowed) return refuse(visitor, 'unavailable');
    this.wantsSequel.add(visitor.seat);
    if (this.wantsSequel.size < this.seats.length) return PLAYERS.forEach((seat) => this.tellStatus(seat));
    this.wantsSequel.clear();
    this.isDealing = true;
    try {
      await this.series.next(setup);
    } catch (error) {
      if (error instanceof UsageError) return refuse(visitor, 'unavailable', error.message);
      throw error;
    } finally {
      this.isDealing = false;
    }
    for (const seat of PLAYERS) this.steps[seat]++;
    for (const each of this.visitors) this.open(each);
    this.carryOn();
  }

  private open(visitor: Visitor): void {
    const events = this.match.past.flatMap((happening) => eventsSeenBy(happening, visitor.seat));
    const menu = this.isVersus ? null : menuIn(visitor.language);
    visitor.send({
      type: 'opened',
      status: this.status(visitor),
      menu,
      ...this.frame(visitor, events),
      cues: [],
    });
  }

  private frame({ seat, language }: Visitor, events: readonly unknown[]): Frame {
    const side = this.match.sides[seat];
    const presenter = this.match.presenters[language];
    const view = side.view();
    return {
      scene: presenter.scene({ view, seat: side }),
      cues: presenter.cues(events, view),
      log: presenter.log(events, view),
    };
  }

  private tellStatus(seat: Player): void {
    for (const visitor of this.visitors) {
      if (visitor.seat === seat) visitor.send({ type: 'status', status: this.status(visitor) });
    }
  }

  private status({ seat, language }: Visitor): Status {
    const { match, isVersus, wantsSequel } = this;
    const { game, counter, towerFloor: floor } = match;
    const other = enemyOf(seat);
    const isAccompanied = [...this.visitors].some((visitor) => visitor.seat === other);
    const news = floor !== null && game.over ? towerNews(floor, game.winner === seat)[language] : undefined;
    return {
      seat,
      step: this.steps[seat],
      hints: isVersus ? null : { left: hintsLeft(game.ruleset.name, counter) },
      tower: floor && { floors: FLOORS, floor, news },
      partner: !isVersus ? null : !isAccompanied ? 'away' : wantsSequel.has(other) ? 'ready' : 'here',
      sequel: wantsSequel.has(seat) ? 'waiting' : match.nextFloor === null ? 'again' : 'climb',
    };
  }
}
