import { setImmediate } from 'node:timers/promises';
import { FLOORS } from '../../env/boss/options.js';
import { UsageError } from '../../env/core/checks.js';
import { enemyOf, type Player, PLAYERS } from '../../env/core/header.js';
import { type CapturedEvents, eventsSeenBy, type Replay } from '../../env/core/recording/replay.js';
import { Seat } from '../../env/core/seat.js';
import type { Localized } from '../../env/core/text/language.js';
import { oneLine } from '../../env/core/text/paint.js';
import { hintsLeft } from '../hints/hint-count.js';
import type { Hint } from '../hints/hint.js';
import type { GameSession } from '../session/game-session.js';
import { type Client, type Controller, refuse } from './controller.js';
import { type GameFactory, menuIn } from './new-game.js';
import type { Presenter } from './presenters/presenter.js';
import { gamePresenters } from './presenters/select.js';
import type { Frame, Status } from './protocol/messages.js';
import type { NewGameSetup, Request } from './protocol/requests.js';
import { Reviewer } from './reviewer.js';
import { SERVER_WORDS } from './words.js';

/** Connects pages to a game session. It checks every move, and shows each seat only its own side. */
export class GameController implements Controller {
  readonly seats: readonly Player[];
  private fail!: (error: unknown) => void;
  /** Rejects when the game cannot go on, as when an agent makes an illegal move. */
  readonly failure: Promise<never> = new Promise((_, reject) => (this.fail = reject));
  private readonly clients: Set<Client> = new Set();
  private readonly steps: [number, number] = [0, 0];
  private readonly wantsNextGame: Set<Player> = new Set();
  private presenters: Localized<Presenter>;
  private cachedReviewer: Reviewer | undefined;
  /** It is kept until the player moves, so that a reload or a second press costs no other hint. */
  private hint: { readonly step: number; readonly answer: Promise<Hint> } | undefined;
  private isDealing: boolean = false;
  private isClosed: boolean = false;

  constructor(
    public session: GameSession,
    private readonly games: GameFactory,
  ) {
    this.seats = this.isVersus ? PLAYERS : [session.settings.seat];
    this.presenters = gamePresenters(session.game);
    this.playOpponent().catch(this.fail);
  }

  get replay(): Replay | null {
    return this.reviewer?.replay ?? null;
  }

  connect(client: Client): void {
    this.clients.add(client);
    this.sendGame(client);
    this.sendStatus(enemyOf(client.seat));
    if (this.hint?.step === this.steps[client.seat]) this.sendHint(client);
  }

  leave(client: Client): void {
    this.clients.delete(client);
    this.sendStatus(enemyOf(client.seat));
  }

  handle(client: Client, request: Exclude<Request, { type: 'language' }>): void {
    this.execute(client, request).catch(this.fail);
  }

  /** Stops the agent and saves the game. */
  close(): void {
    this.isClosed = true;
    this.saveForLater();
  }

  /** Nothing is awaited before a request has been checked and has taken effect. */
  private async execute(client: Client, request: Exclude<Request, { type: 'language' }>): Promise<void> {
    if (request.type === 'review') {
      return this.reviewer === null ? refuse(client, 'unavailable') : this.reviewer.answer(client, request);
    }
    if (this.isDealing || request.step !== this.steps[client.seat]) return refuse(client, 'stale');
    if (request.type === 'move') return this.move(client, request.action);
    return request.type === 'hint' ? this.requestHint(client) : this.requestNextGame(client, request.setup);
  }

  private get isVersus(): boolean {
    return this.session.opponent === null;
  }

  /** Null until the game is over. */
  private get reviewer(): Reviewer | null {
    return this.session.game.over ? (this.cachedReviewer ??= new Reviewer(this.session.replay(true))) : null;
  }

  private async move(client: Client, action: number): Promise<void> {
    const { game } = this.session;
    const { seat, language } = client;
    const words = SERVER_WORDS[language];
    const illegal = (text: string): void => client.send({ type: 'refused', reason: 'illegal', text });
    if (game.over || game.player !== seat) return illegal(words.notYourTurn);
    if (!game.isAction(action)) return illegal(words.noSuchMove);
    if (!game.legal.has(action)) return illegal(this.presenters[language].refusal(game.seat(), action));
    this.steps[seat]++;
    this.sendMove(seat, this.session.play(action));
    await this.playOpponent();
  }

  /** Lets the agent finish its turn, and then saves the game. */
  private async playOpponent(): Promise<void> {
    const { session } = this;
    while (session.isOpponentsTurn) {
      // This lets the pages' messages through between its moves.
      await setImmediate();
      if (session !== this.session || this.isClosed) return;
      this.sendMove(session.game.player, session.playOpponent());
    }
    this.autosave();
  }

  private autosave(): void {
    this.session.autosave();
    for (const { text } of this.session.notices.splice(0)) console.error(oneLine(text));
  }

  /** After a win in the tower, the game to come back to is the next floor's. */
  private saveForLater(): void {
    if (this.session.canClimb) this.switchTo(this.session.climb());
    this.autosave();
  }

  private switchTo(session: GameSession): void {
    this.session = session;
    this.presenters = gamePresenters(session.game);
    this.cachedReviewer = undefined;
  }

  private requestHint(client: Client): void {
    const { seat, language } = client;
    const { game } = this.session;
    const step = this.steps[seat];
    if (this.isVersus || game.over || game.player !== seat) return refuse(client, 'unavailable');
    if (this.hint?.step !== step) {
      this.hint = { step, answer: this.session.hint(language) };
      this.autosave();
      this.sendStatus(seat);
    }
    this.sendHint(client);
  }

  /** Against an agent a new game may start at any time. Two people must both ask, once theirs is over. */
  private async requestNextGame(client: Client, setup: NewGameSetup | undefined): Promise<void> {
    const { game, canClimb } = this.session;
    if (setup === undefined ? !game.over : this.isVersus) return refuse(client, 'unavailable');
    this.wantsNextGame.add(client.seat);
    if (this.wantsNextGame.size < this.seats.length) return PLAYERS.forEach((seat) => this.sendStatus(seat));
    this.wantsNextGame.clear();
    this.saveForLater();
    this.isDealing = true;
    try {
      if (setup !== undefined || !canClimb) this.switchTo(await this.games.after(this.session, setup));
    } catch (error) {
      if (error instanceof UsageError) return refuse(client, 'unavailable', error.message);
      throw error;
    } finally {
      this.isDealing = false;
    }
    for (const seat of PLAYERS) this.steps[seat]++;
    for (const each of this.clients) this.sendGame(each);
    await this.playOpponent();
  }

  private sendGame(client: Client): void {
    const events = this.session.history.flatMap((step) => eventsSeenBy(step, client.seat));
    const menu = this.isVersus ? null : menuIn(client.language);
    client.send({
      type: 'opened',
      status: this.status(client),
      menu,
      ...this.frame(client, events),
      animations: [],
    });
  }

  /** A hidden action has no events for the other seat, which is then sent nothing at all. */
  private sendMove(mover: Player, step: CapturedEvents): void {
    for (const client of this.clients) {
      const isOwn = client.seat === mover;
      const events = eventsSeenBy(step, client.seat);
      if (!isOwn && events.length === 0) continue;
      client.send({ type: 'moved', isOwn, status: this.status(client), ...this.frame(client, events) });
    }
  }

  private sendHint(client: Client): void {
    const { step, answer } = this.hint!;
    answer.then((hint) => client.send({ type: 'hint', step, ...hint }), this.fail);
  }

  private sendStatus(seat: Player): void {
    for (const client of this.clients) {
      if (client.seat === seat) client.send({ type: 'status', status: this.status(client) });
    }
  }

  private frame(client: Client, events: readonly unknown[]): Frame {
    const seat = new Seat(this.session.game, client.seat);
    const presenter = this.presenters[client.language];
    const view = seat.view();
    return {
      scene: presenter.scene({ view, seat }),
      animations: presenter.animations(events, view),
      log: presenter.log(events, view),
    };
  }

  private status({ seat, language }: Client): Status {
    const { session, isVersus, wantsNextGame } = this;
    const { game, hints, floor } = session;
    const other = enemyOf(seat);
    const isOtherHere = [...this.clients].some((client) => client.seat === other);
    return {
      seat,
      step: this.steps[seat],
      hints: isVersus ? null : { left: hintsLeft(game, hints) },
      tower: floor && { floors: FLOORS, floor, news: session.towerNews(language) },
      partner: !isVersus ? null : !isOtherHere ? 'away' : wantsNextGame.has(other) ? 'ready' : 'here',
      nextGame: wantsNextGame.has(seat) ? 'waiting' : session.canClimb ? 'climb' : 'again',
    };
  }
}
