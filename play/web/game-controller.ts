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
import { menuIn } from './new-game.js';
import type { Frame, Status } from './protocol/messages.js';
import type { Request, NewGameSetup } from './protocol/requests.js';
import { refuse, type Controller, type Client } from './controller.js';
import type { Series } from './series.js';
import { SERVER_WORDS } from './words.js';

/** The server rests this long before each of an agent's moves, so that a search never shuts the pages out. */
const BREATH_MS = 15;

/** A game against an agent or between two people. It checks every move, and shows each seat only its own side. */
export class GameController implements Controller {
  readonly seats: readonly Player[];
  private fail!: (error: unknown) => void;
  /** Rejects when the game cannot go on, as when an agent makes an illegal move. */
  readonly failure: Promise<never> = new Promise((_, reject) => (this.fail = reject));
  private readonly clients: Set<Client> = new Set();
  private readonly steps: [number, number] = [0, 0];
  private readonly wantsNextGame: Set<Player> = new Set();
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

  connect(client: Client): void {
    this.clients.add(client);
    this.open(client);
    this.tellStatus(enemyOf(client.seat));
    if (this.hint?.step === this.steps[client.seat]) this.sendHint(client);
  }

  leave(client: Client): void {
    this.clients.delete(client);
    this.tellStatus(enemyOf(client.seat));
  }

  handle(client: Client, request: Exclude<Request, { type: 'language' }>): void {
    this.obey(client, request).catch(this.fail);
  }

  /** Nothing is awaited before a request has been checked and has taken effect. */
  private async obey(client: Client, request: Exclude<Request, { type: 'language' }>): Promise<void> {
    if (request.type === 'review') {
      const { reviewer } = this.match;
      return reviewer === null ? refuse(client, 'unavailable') : reviewer.answer(client, request);
    }
    if (this.isDealing || request.step !== this.steps[client.seat]) return refuse(client, 'stale');
    if (request.type === 'move') this.move(client, request.action);
    else if (request.type === 'hint') this.askHint(client);
    else await this.requestNextGame(client, request.setup);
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

  private move(client: Client, action: number): void {
    const { match } = this;
    const { game } = match;
    const { seat, language } = client;
    const words = SERVER_WORDS[language];
    const illegal = (text: string): void => client.send({ type: 'refused', reason: 'illegal', text });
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
    for (const client of this.clients) {
      const isOwn = client.seat === mover;
      const events = eventsSeenBy(happening, client.seat);
      if (!isOwn && events.length === 0) continue;
      client.send({ type: 'moved', isOwn, status: this.status(client), ...this.frame(client, events) });
    }
  }

  private askHint(client: Client): void {
    const { seat, language } = client;
    const { match } = this;
    const step = this.steps[seat];
    if (this.isVersus || match.game.over || match.game.player !== seat) return refuse(client, 'unavailable');
    if (this.hint?.step !== step) {
      const model = this.hintModel;
      this.hint = {
        step,
        answer: giveHint({ seat: match.game.seat(), language, counter: match.counter, model }),
      };
      match.keep();
      this.tellStatus(seat);
    }
    this.sendHint(client);
  }

  private sendHint(client: Client): void {
    const { step, answer } = this.hint!;
    answer.then((hint) => client.send({ type: 'hint', step, ...hint }), this.fail);
  }

  /** Against an agent a new game may start at any time. Two people must both ask, once theirs is over. */
  private async requestNextGame(client: Client, setup: NewGameSetup | undefined): Promise<void> {
    const isAllowed = setup === undefined ? this.match.game.over : !this.isVersus;
    if (!isAllowed) return refuse(client, 'unavailable');
    this.wantsNextGame.add(client.seat);
    if (this.wantsNextGame.size < this.seats.length) return PLAYERS.forEach((seat) => this.tellStatus(seat));
    this.wantsNextGame.clear();
    this.isDealing = true;
    try {
      await this.series.next(setup);
    } catch (error) {
      if (error instanceof UsageError) return refuse(client, 'unavailable', error.message);
      throw error;
    } finally {
      this.isDealing = false;
    }
    for (const seat of PLAYERS) this.steps[seat]++;
    for (const each of this.clients) this.open(each);
    this.carryOn();
  }

  private open(client: Client): void {
    const events = this.match.past.flatMap((happening) => eventsSeenBy(happening, client.seat));
    const menu = this.isVersus ? null : menuIn(client.language);
    client.send({
      type: 'opened',
      status: this.status(client),
      menu,
      ...this.frame(client, events),
      animations: [],
    });
  }

  private frame({ seat, language }: Client, events: readonly unknown[]): Frame {
    const side = this.match.sides[seat];
    const presenter = this.match.presenters[language];
    const view = side.view();
    return {
      scene: presenter.scene({ view, seat: side }),
      animations: presenter.animations(events, view),
      log: presenter.log(events, view),
    };
  }

  private tellStatus(seat: Player): void {
    for (const client of this.clients) {
      if (client.seat === seat) client.send({ type: 'status', status: this.status(client) });
    }
  }

  private status({ seat, language }: Client): Status {
    const { match, isVersus, wantsNextGame } = this;
    const { game, counter, towerFloor: floor } = match;
    const other = enemyOf(seat);
    const isAccompanied = [...this.clients].some((client) => client.seat === other);
    const news = floor !== null && game.over ? towerNews(floor, game.winner === seat)[language] : undefined;
    return {
      seat,
      step: this.steps[seat],
      hints: isVersus ? null : { left: hintsLeft(game.ruleset.name, counter) },
      tower: floor && { floors: FLOORS, floor, news },
      partner: !isVersus ? null : !isAccompanied ? 'away' : wantsNextGame.has(other) ? 'ready' : 'here',
      nextGame: wantsNextGame.has(seat) ? 'waiting' : match.nextFloor === null ? 'again' : 'climb',
    };
  }
}
