import { type Language, LANGUAGES } from '../../../env/core/text/language.js';
import type { CardFace } from '../protocol/scenes.js';
import type {
  Frame,
  LogLine,
  Menu,
  Message,
  Review,
  Scene,
  Status,
  ReviewPosition,
} from '../protocol/messages.js';
import type { NewGameSetup } from '../protocol/requests.js';
import { Connection, type ConnectionState } from './connection.js';
import { pause, perform } from './animation.js';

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
  readonly hint: { readonly text?: string; readonly action?: number | null } | null;
  readonly review: Review | null;
  /** Where the review is going. It runs ahead of the server's answers. */
  readonly position: ReviewPosition | null;
  /** A card that is held up as it is played. */
  readonly spotlight: CardFace | null;
}

const SEEK_INTERVAL_MS = 40;

/** Settings are kept in the URL, so that a reload keeps them. */
function writeSetting(name: string, value: string | null): void {
  const url = new URL(location.href);
  if (value === null) url.searchParams.delete(name);
  else url.searchParams.set(name, value);
  history.replaceState(null, '', url);
}

const readSetting = (name: string): string | null => new URL(location.href).searchParams.get(name);

const chosenLanguage = (): Language | null => LANGUAGES.find((name) => name === readSetting('lang')) ?? null;

/** How long a scene stays before the opponent's next move replaces it. */
const displayMs = (scene: Scene): number => (scene.game === 'kards' ? 450 : scene.reveal ? 2400 : 1000);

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
    review: null,
    position: null,
    spotlight: null,
  };

  private readonly connection: Connection = new Connection({
    language: chosenLanguage,
    changed: (connection) => this.set({ connection }),
    received: (message) => void this.enqueue(message),
  });

  private readonly queue: Message[] = [];
  private shownAt: number = 0;
  private isSeekDue: boolean = false;

  /** `draw` must have changed the document by the time that it returns, since animations measure it. */
  constructor(private readonly draw: () => void) {}

  get canAct(): boolean {
    const { connection, live, isBusy, review } = this.state;
    return (
      connection === 'open' && !isBusy && review === null && live !== null && live.scene.legal.length > 0
    );
  }

  move(...actions: number[]): void {
    if (!this.canAct) return;
    actions.forEach((action, index) =>
      this.connection.send({ type: 'move', step: this.step + index, action }),
    );
    this.set({ isBusy: true, refusal: null });
  }

  askHint(): void {
    this.connection.send({ type: 'hint', step: this.step });
    this.set({ hint: {}, refusal: null });
  }

  dismiss(what: 'hint' | 'refusal'): void {
    this.set({ [what]: null });
  }

  /** Without a setup, the game that follows this one. */
  startGame(setup?: NewGameSetup): void {
    this.connection.send({ type: 'new', step: this.step, setup });
  }

  seek(position: ReviewPosition): void {
    this.set({ position });
    if (this.isSeekDue) return;
    this.isSeekDue = true;
    setTimeout(() => {
      this.isSeekDue = false;
      if (this.state.position !== null) this.connection.send({ type: 'review', ...this.state.position });
    }, SEEK_INTERVAL_MS);
  }

  leaveReview(): void {
    this.set({ review: null, position: null });
  }

  setLanguage(language: Language): void {
    writeSetting('lang', language);
    this.connection.send({ type: 'language', language });
    this.set({ language, refusal: null });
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
    const { live, deal, hint, position } = this.state;
    switch (message.type) {
      case 'welcome':
        return this.set({ language: message.language });
      case 'opened':
        if (message.status.step !== live?.status.step)
          this.set({ deal: deal + 1, hint: null, review: null, position: null });
        else if (position !== null) this.seek(position);
        return this.set({ live: message, menu: message.menu, refusal: null });
      case 'moved':
        return this.showMove(message);
      case 'status':
        return this.set({ live: live && { ...live, status: message.status } });
      case 'hint':
        return this.set({ hint: message.step === this.step ? message : null });
      case 'refused':
        return this.set({ refusal: message.text, hint: hint?.text === undefined ? null : hint });
      case 'review':
        return this.showReview(message.review, message.isOpening);
    }
  }

  private async showMove(move: Extract<Message, { type: 'moved' }>): Promise<void> {
    const { scene, log } = this.state.live!;
    this.set({ isBusy: true, hint: null, refusal: null });
    if (!move.isOwn && !this.skipsMotion) await pause(this.shownAt + displayMs(scene) - performance.now());
    await this.show(move, { live: { ...move, log: [...log, ...move.log] } });
    // Leave time to see the last move before the result covers it.
    if (move.scene.ending !== null && !this.skipsMotion) await pause(displayMs(move.scene));
  }

  private async showReview(review: Review, isOpening: boolean): Promise<void> {
    const { review: before, position } = this.state;
    if (isOpening && position !== null) return this.seek(position);
    const { index, seat, showsAll } = review;
    if (isOpening) return this.set({ review, position: { index, seat, showsAll } });
    if (position === null) return;
    const isNextStep = before?.index === index - 1 && before.seat === seat && position.index === index;
    return isNextStep ? this.show(review, { review }) : this.set({ review });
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
