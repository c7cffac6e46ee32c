import type { Player } from '../../../env/core/header.js';
import type { Language } from '../../../env/core/text/language.js';
import type { BuilderState } from '../protocol/builder.js';
import type { CardFace } from '../protocol/scenes.js';
import type { Frame, Listing, LogLine, Menu, Message, Review, Scene, Status } from '../protocol/messages.js';
import type { ReviewPosition } from '../protocol/review.js';
import type { BuilderAction, Move, NewGameSetup } from '../protocol/requests.js';
import { Connection, type ConnectionState } from './connection.js';
import { GLIDE, pause, perform } from './animation.js';
import { chosenLanguage, readPosition, readSetting, writePosition, writeSetting } from './settings.js';

export interface State {
  readonly connection: ConnectionState;
  readonly language: Language;
  readonly isFast: boolean;
  /** Null while connecting, and in a replay of a file. */
  readonly live: { readonly scene: Scene; readonly log: readonly LogLine[]; readonly status: Status } | null;
  /** Counts the games that have been opened, so that a board starts each one afresh. */
  readonly deal: number;
  readonly menu: Menu | null;
  /** While a move is on its way to the server, or moves are being shown. */
  readonly isBusy: boolean;
  readonly refusal: string | null;
  /** No text while it is being worked out. */
  readonly hint: { readonly text?: string; readonly actions: readonly number[] } | null;
  readonly listing: Listing | null;
  readonly builder: BuilderState | null;
  readonly review: Review | null;
  /** Where the review is going. It runs ahead of the server's answers. */
  readonly position: ReviewPosition | null;
  /** The action that the player has picked from the review's list, to see it on the board. */
  readonly pickedMove: number | null;
  /** How much of the review's analysis is done, from 0 to 1. */
  readonly progress: number;
  /** A card that is held up as it is played. */
  readonly spotlight: CardFace | null;
}

const SEEK_INTERVAL_MS = 40;

/** How long a scene stays before the opponent's next move replaces it. */
const displayMs = (scene: Scene): number =>
  scene.game === 'kards' ? 450 : scene.reveal && scene.pile.length === 0 ? 2400 : 1000;

/** The page's state. It takes the server's messages in order, each once the one before has been shown. */
export class Store {
  state: State = {
    connection: 'connecting',
    language: chosenLanguage() ?? 'en',
    isFast: readSetting('fast') !== null,
    live: null,
    deal: 0,
    menu: null,
    isBusy: false,
    refusal: null,
    hint: null,
    listing: null,
    builder: null,
    review: null,
    position: readPosition(),
    pickedMove: null,
    progress: 0,
    spotlight: null,
  };

  private readonly connection: Connection = new Connection({
    language: chosenLanguage,
    changed: (connection) => this.set({ connection }),
    received: (message) => void this.enqueue(message),
  });

  private readonly queue: Message[] = [];
  private shownAt: number = 0;
  private lastMove: Move | undefined;
  private isSeekDue: boolean = false;

  /** `draw` must have changed the document by the time that it returns, since animations measure it. */
  constructor(private readonly draw: () => void) {}

  get canAct(): boolean {
    const { connection, live, isBusy, review } = this.state;
    return (
      connection === 'open' && !isBusy && review === null && live !== null && live.scene.legal.length > 0
    );
  }

  move(...moves: Move[]): void {
    if (!this.canAct) return;
    moves.forEach((move, index) => this.connection.send({ type: 'move', step: this.step + index, ...move }));
    this.lastMove = moves[0];
    this.set({ isBusy: true, refusal: null });
  }

  askHint(): void {
    this.connection.send({ type: 'hint', step: this.step });
    this.set({ hint: { actions: [] }, refusal: null });
  }

  closeHint(): void {
    this.set({ hint: null });
  }

  refuse(refusal: string | null): void {
    this.set({ refusal });
  }

  askLibrary(): void {
    this.connection.send({ type: 'library' });
    this.set({ listing: null });
  }

  build(action: BuilderAction): void {
    this.connection.send({ type: 'build', action });
  }

  refuseBuilding(refusal: string | null): void {
    const { builder } = this.state;
    if (builder !== null && builder.refusal !== refusal) this.set({ builder: { ...builder, refusal } });
  }

  resume(game: number): void {
    this.connection.send({ type: 'resume', step: this.step, game });
  }

  playOn({ game, index, seat }: ReviewPosition): void {
    this.connection.send({ type: 'playOn', step: this.step, game, index, seat });
  }

  /** Without a setup, the game that follows this one. */
  startGame(setup?: NewGameSetup): void {
    this.connection.send({ type: 'new', step: this.step, setup });
  }

  seek(position: ReviewPosition, pickedMove: number | null = null): void {
    this.set({ position, pickedMove });
    if (this.isSeekDue) return;
    this.isSeekDue = true;
    setTimeout(() => {
      this.isSeekDue = false;
      const { position } = this.state;
      if (position === null) return;
      this.connection.send({ type: 'review', ...position });
    }, SEEK_INTERVAL_MS);
  }

  /** A move is drawn on the board of the side that could make it. */
  pickMove(action: number, seat: Player): void {
    this.seek({ ...this.state.position!, seat }, action);
  }

  askAnalysis(game: number): void {
    this.connection.send({ type: 'analyze', game });
  }

  leaveReview(): void {
    writePosition(null);
    this.set({ review: null, position: null, progress: 0, refusal: null });
  }

  setLanguage(language: Language): void {
    writeSetting('lang', language);
    this.connection.send({ type: 'language', language });
    this.set({ language, refusal: null, hint: null });
  }

  setFast(isFast: boolean): void {
    writeSetting('fast', isFast ? '' : null);
    this.set({ isFast });
  }

  private get step(): number {
    return this.state.live?.status.step ?? 0;
  }

  private set(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    this.draw();
  }

  private async enqueue(message: Message): Promise<void> {
    if (this.queue.push(message) > 1) return;
    for (; this.queue.length > 0; this.queue.shift()) await this.receive(this.queue[0]);
    this.set({ isBusy: false });
  }

  private async receive(message: Message): Promise<void> {
    const { live, hint, review, position, pickedMove } = this.state;
    switch (message.type) {
      case 'welcome':
        return this.set({ language: message.language });
      case 'opened':
        return this.open(message);
      case 'moved':
        return this.showMove(message);
      case 'status':
        return this.set({ live: live && { ...live, status: message.status } });
      case 'hint':
        if (message.step === this.step) this.set({ hint: message });
        return;
      case 'library':
        return this.set({ listing: message });
      case 'builder':
        return this.set({ builder: { ...this.state.builder, ...message } });
      case 'refused':
        // The URL may have named a review that the server does not have.
        if (review === null && position !== null) this.leaveReview();
        return this.set({ refusal: message.text, hint: hint?.text === undefined ? null : hint });
      case 'analysis':
        if (message.game !== position?.game) return;
        return message.progress === 1
          ? this.seek(position, pickedMove)
          : this.set({ progress: message.progress });
      case 'review':
        return this.showReview(message.review, message.isOpening);
    }
  }

  /** A review goes on through a reload, a reconnection or a change of language, and ends with another game. */
  private open(game: Extract<Message, { type: 'opened' }>): void {
    const { live, deal, review, position } = this.state;
    const isAnother = (live ?? review) !== null && game.status.step !== live?.status.step;
    if (isAnother) {
      this.leaveReview();
      this.set({ deal: deal + 1, hint: null });
    } else if (position !== null) this.seek(position);
    this.set({ live: game, menu: game.menu, refusal: null });
  }

  private async showMove(move: Extract<Message, { type: 'moved' }>): Promise<void> {
    const { scene, log } = this.state.live!;
    this.set({ isBusy: true, hint: this.hintAfter(move), refusal: null });
    if (!move.isOwn && !this.skipsMotion) await pause(this.shownAt + displayMs(scene) - performance.now());
    await this.show(move, { live: { ...move, log: [...log, ...move.log] } });
    // Leave time to see the last move before the result covers it.
    if (move.scene.ending !== null && !this.skipsMotion) await pause(displayMs(move.scene));
  }

  /** A hint lasts while the move that it advised still asks for a choice. */
  private hintAfter({ isOwn, scene }: Extract<Message, { type: 'moved' }>): State['hint'] {
    const {
      state: { hint },
      lastMove,
    } = this;
    const isAsking = isOwn && scene.game === 'kards' && scene.choice !== null && scene.legal.length > 0;
    if (!isAsking || hint?.text === undefined || hint.actions[0] !== lastMove?.action) return null;
    return { text: hint.text, actions: hint.actions.slice(lastMove.target === undefined ? 1 : 2) };
  }

  private async showReview(review: Review, isOpening: boolean): Promise<void> {
    const { review: before, position } = this.state;
    const { game, index, seat, showsAll } = review;
    if (isOpening) {
      const isKept = position?.game === game && position.index <= review.length;
      return isKept ? this.seek(position) : this.set({ review, position: { game, index, seat, showsAll } });
    }
    if (position === null) return;
    const isNextStep = before?.index === index - 1 && before.seat === seat && position.index === index;
    writePosition(position);
    this.set({ refusal: null });
    if (!isNextStep) return this.set({ review });
    this.set({ isBusy: true });
    await this.show(review, { review });
    if (!this.skipsMotion) await pause(GLIDE.duration);
  }

  private async show({ animations }: Frame, change: Partial<State>): Promise<void> {
    if (this.skipsMotion) this.set(change);
    else
      await perform(animations, {
        change: () => this.set(change),
        spotlight: (spotlight) => this.set({ spotlight }),
      });
    this.shownAt = performance.now();
  }

  /** A hidden tab's timers are slowed, and its player would come back to a backlog. */
  private get skipsMotion(): boolean {
    return this.state.isFast || document.hidden;
  }
}
