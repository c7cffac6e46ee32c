import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { FLOORS } from '../../env/boss/options.js';
import { UsageError } from '../../env/core/checks.js';
import { enemyOf, type Player } from '../../env/core/header.js';
import type { Replay } from '../../env/core/recording/replay.js';
import { Seat } from '../../env/core/seat.js';
import type { Language, Localized } from '../../env/core/text/language.js';
import { oneLine } from '../../env/core/text/paint.js';
import { hintsLeft } from '../hints/hint-count.js';
import type { GameSession } from '../session/game-session.js';
import type { PlayedStep } from '../session/history.js';
import { OpponentThread } from '../session/opponent-thread.js';
import { type Opponent, opponentName } from '../session/opponent.js';
import { LEVEL_NAMES } from '../session/words.js';
import { DeckBuilder } from './builder/deck-builder.js';
import { type Client, type Controller, type PageRequest, refuse } from './controller.js';
import { GuidedSession } from './guide/guided-session.js';
import { Library, seatOfLink } from './library.js';
import { type GameFactory, menuIn } from './new-game.js';
import { frameOf, type Presenter, seenSteps } from './presenters/presenter.js';
import { gamePresenters } from './presenters/select.js';
import type { Frame, Status } from './protocol/messages.js';
import type { Move, NextGameRequest } from './protocol/requests.js';
import { SERVER_WORDS } from './words.js';

const opponentLabel = (opponent: Opponent, language: Language): string =>
  'level' in opponent ? LEVEL_NAMES[opponent.level][language] : oneLine(basename(opponentName(opponent)));

/** Connects pages to a game session. It checks every move, and shows each seat only its own side. */
export class GameController implements Controller {
  readonly linkCount: number;
  private fail!: (error: unknown) => void;
  readonly failure: Promise<never> = new Promise((_, reject) => (this.fail = reject));
  session!: GameSession;
  private readonly clients: Set<Client> = new Set();
  /** By link. */
  private readonly steps: [number, number] = [0, 0];
  private presenters!: Localized<Presenter>;
  private thread: OpponentThread | undefined;
  /** The session's number in the library, once it is over. */
  private finished: number | undefined;
  /** The next game that one of two people has asked for. */
  private proposal: { readonly link: number; readonly request: NextGameRequest } | undefined;
  private readonly builder: DeckBuilder;
  private isDealing: boolean = false;
  private isClosed: boolean = false;

  constructor(
    session: GameSession,
    private readonly games: GameFactory,
    private readonly library: Library = new Library((replay) => games.gameOf(replay)),
  ) {
    this.builder = new DeckBuilder(session.game.ruleset.options);
    this.switchTo(session);
    this.linkCount = this.isVersus ? 2 : 1;
    this.playOpponent().catch(this.fail);
  }

  /** Two people each have a language of their own. */
  get language(): Language | undefined {
    return this.isVersus ? undefined : this.session.language;
  }

  replay(game: number): Replay | undefined {
    return this.library.reviewer(game)?.replay;
  }

  connect(client: Client): void {
    this.clients.add(client);
    this.sendGame(client);
    this.sendStatus(client);
  }

  leave(client: Client): void {
    this.clients.delete(client);
    this.builder.leave(client);
    this.sendStatus();
  }

  handle(client: Client, request: PageRequest): void {
    this.execute(client, request).catch(this.fail);
  }

  /** Stops the agent and saves the game. */
  close(): void {
    this.isClosed = true;
    this.builder.stopSearch();
    this.saveForLater();
    void this.thread?.stop();
    this.library.close();
  }

  /** Nothing is awaited before a request has been checked and has taken effect. */
  private async execute(client: Client, request: PageRequest): Promise<void> {
    if (request.type === 'review') return this.library.review(client, request);
    if (request.type === 'analyze') return this.library.analyze(client, request.game);
    if (request.type === 'library') return this.sendLibrary(client);
    if (request.type === 'build')
      return this.isVersus ? refuse(client, 'unavailable') : this.builder.handle(client, request.action);
    if (this.isDealing || request.step !== this.steps[client.link]) return refuse(client, 'stale');
    if (request.type === 'move') return this.move(client, request);
    return request.type === 'hint' ? this.requestHint(client) : this.requestNextGame(client, request);
  }

  private get isVersus(): boolean {
    return this.session.opponent === null;
  }

  private get guide(): GuidedSession | null {
    return this.session instanceof GuidedSession ? this.session : null;
  }

  private seatOf({ link }: Client): Player {
    return seatOfLink(link, this.session.settings.seat);
  }

  private isToMove(client: Client): boolean {
    return !this.session.game.over && this.session.game.player === this.seatOf(client);
  }

  private async move(client: Client, move: Move): Promise<void> {
    const { session } = this;
    const { game } = session;
    const words = SERVER_WORDS[client.language];
    const presenter = this.presenters[client.language];
    const illegal = (text: string): void => client.send({ type: 'refused', reason: 'illegal', text });
    if (!this.isToMove(client)) return illegal(words.notYourTurn);
    if (!game.isAction(move.action)) return illegal(words.noSuchMove);
    const refusal = presenter.refusal(game.seat(), move);
    if (refusal !== null) return illegal(refusal);
    if (this.guide?.allows(this.frame(client, [], 0).scene, move) === false)
      return illegal(words.notInLesson);

    const chooseTarget = presenter.targetChooser?.(game.seat(), move);
    const steps = [session.play(move.action)];
    const choice = chooseTarget?.();
    if (choice !== undefined) steps.push(session.play(choice));
    this.steps[client.link]++;
    this.sendMove(this.seatOf(client), steps);
    await this.playOpponent();
  }

  /** Lets the agent finish its turn, and then saves the game. */
  private async playOpponent(): Promise<void> {
    const { session, thread } = this;
    const isLeft = (): boolean => session !== this.session || this.isClosed;
    while (session.isOpponentsTurn) {
      // Either wait lets the pages' messages through. Leaving a game stops its thread, which is no failure.
      const action = await (thread?.act().catch((error) => (isLeft() ? undefined : Promise.reject(error))) ??
        setImmediate(undefined));
      if (isLeft()) return;
      const step = action === undefined ? session.playOpponent() : session.playForOpponent(action);
      this.sendMove(enemyOf(session.settings.seat), [step]);
    }
    this.autosave();
  }

  private autosave(): void {
    const { session } = this;
    session.autosave();
    if (session.isSaved) this.library.addFile(session.file.path);
    for (const { text } of session.notices.splice(0)) console.error(oneLine(text));
  }

  /** After a win in the tower, the game to come back to is the next floor's. */
  private saveForLater(): void {
    if (this.session.canClimb) this.switchTo(this.session.climb());
    this.autosave();
  }

  private switchTo(session: GameSession): void {
    const { game, opponent, settings } = session;
    void this.thread?.stop();
    this.thread = opponent?.searches ? new OpponentThread(game, settings.opponent) : undefined;
    this.session = session;
    this.presenters = gamePresenters(game);
    this.finished = undefined;
  }

  private requestHint(client: Client): void {
    if (this.isVersus || this.guide || !this.isToMove(client)) return refuse(client, 'unavailable');
    this.sendHint(client);
    this.autosave();
    this.sendStatus();
  }

  /** Against an agent another game may start at any time. Two people must both ask, once theirs is over. */
  private async requestNextGame(client: Client, request: NextGameRequest): Promise<void> {
    const { session, proposal, isVersus } = this;
    const isSequel = request.type === 'new' && request.setup === undefined;
    const isOpen = isVersus
      ? session.game.over && (isSequel || request.type === 'playOn')
      : session.game.over || !isSequel;
    if (!isOpen) return refuse(client, 'unavailable');
    const isAccepted = isSequel && proposal !== undefined && proposal.link !== client.link;
    this.proposal = isVersus && !isAccepted ? { link: client.link, request } : undefined;
    if (this.proposal !== undefined) return this.sendStatus();

    this.saveForLater();
    this.isDealing = true;
    try {
      const { link, request: wanted } = isAccepted ? proposal : { link: client.link, request };
      if (!isSequel || !session.canClimb) this.switchTo(await this.openNext(link, wanted));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      refuse(client, 'unavailable', error.message);
      if (this.session === session) return this.sendStatus();
    } finally {
      this.isDealing = false;
    }
    this.steps[0]++;
    this.steps[1]++;
    for (const each of this.clients) this.sendGame(each);
    await this.playOpponent();
  }

  private openNext(link: number, request: NextGameRequest): Promise<GameSession> {
    const { games, library, session } = this;
    if (request.type === 'new') {
      const isBuilt = request.setup?.ownDeck === 'built';
      return games.after(session, request.setup, isBuilt ? this.builder.deck(session.language) : undefined);
    }
    if (request.type === 'resume') return games.resume(library.path(request.game));
    const { replay } = library.require(request.game);
    return games.playOn(session, replay, request.index, seatOfLink(link, request.seat));
  }

  private sendGame(client: Client): void {
    const { session, isVersus } = this;
    if (!isVersus) session.setLanguage(client.language);
    const menu = isVersus ? null : menuIn(client.language);
    client.send({
      type: 'opened',
      status: this.status(client),
      menu,
      ...this.frame(client, session.history, 0),
    });
    if (session.hasHint) this.sendHint(client);
  }

  /** A hidden action has no events for the other seat, which is then sent nothing at all. */
  private sendMove(mover: Player, steps: readonly PlayedStep[]): void {
    const { session } = this;
    if (session.game.over)
      this.finished = this.library.addReplay(session.replay(true), session.settings.seat);
    for (const client of this.clients) {
      const seat = this.seatOf(client);
      const isOwn = seat === mover;
      if (!isOwn && seenSteps(steps, seat).every(({ events }) => events.length === 0)) continue;
      client.send({
        type: 'moved',
        isOwn,
        status: this.status(client),
        ...this.frame(client, steps, steps.length),
      });
    }
  }

  private sendHint(client: Client): void {
    const { language } = client;
    const step = this.steps[client.link];
    this.session.keptHint(language).then(({ text, action, followUps = [] }) => {
      const actions = action === null ? [] : [action, ...followUps];
      if (client.language === language) client.send({ type: 'hint', step, text, actions });
    }, this.fail);
  }

  /** A guest is not shown the saved games of whoever runs the server. */
  private async sendLibrary(client: Client): Promise<void> {
    const saves = this.isVersus ? [] : await this.library.listSaves(client, this.session.file.path);
    client.send({ type: 'library', saves, replays: this.library.listReplays(client) });
  }

  private sendStatus(except?: Client): void {
    for (const client of this.clients) {
      if (client !== except) client.send({ type: 'status', status: this.status(client) });
    }
  }

  private frame(client: Client, steps: readonly PlayedStep[], animated: number): Frame {
    const seat = new Seat(this.session.game, this.seatOf(client));
    const input = { view: seat.view(), seat };
    const frame = frameOf(this.presenters[client.language], input, seenSteps(steps, seat.player), animated);
    return { ...frame, scene: this.guide?.restrict(frame.scene, client.language) ?? frame.scene };
  }

  private status(client: Client): Status {
    const { link, language } = client;
    const { session, isVersus, proposal, guide, finished } = this;
    const { game, hints, floor, settings, history } = session;
    const seat = this.seatOf(client);
    const pages = [...this.clients].filter((other) => other.link === link).length;
    const offer =
      proposal && proposal.link !== link && (proposal.request.type === 'playOn' ? 'playOn' : 'again');
    return {
      seat,
      step: this.steps[link],
      opponent: isVersus
        ? null
        : guide
          ? SERVER_WORDS[language].guide
          : opponentLabel(settings.opponent, language),
      hints: isVersus || guide ? null : { left: hintsLeft(game, hints) },
      tower: floor && { floors: FLOORS, floor, news: session.towerNews(language) },
      partner: !isVersus ? null : pages === this.clients.size ? 'away' : offer ? 'ready' : 'here',
      isShared: isVersus && pages > 1,
      nextGame: offer || (proposal ? 'waiting' : session.canClimb ? 'climb' : guide ? 'realGame' : 'again'),
      guide: guide?.guidance(language) ?? null,
      finished:
        finished === undefined ? null : { game: finished, index: history.length - 1, seat, showsAll: true },
    };
  }
}
