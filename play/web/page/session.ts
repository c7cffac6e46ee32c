import { type Language, LANGUAGES } from '../../../env/core/text/language.js';
import type { CardFace } from '../kards/scene.js';
import type { Frame, LogLine, Menu, Message, Review, Scene, Status, Vantage } from '../protocol.js';
import type { Setup } from '../requests.js';
import { Link, type LinkState } from './link.js';
import { pause, perform } from './motion.js';

export interface State {
  readonly link: LinkState;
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
  readonly vantage: Vantage | null;
  /** A card that is held up as it is played. */
  readonly spotlight: CardFace | null;
}

const SEEK_INTERVAL_MS = 40;

/** Choices live in the address, so that a reload keeps them. */
function remember(name: string, value: string | null): void {
  const url = new URL(location.href);
  if (value === null) url.searchParams.delete(name);
  else url.searchParams.set(name, value);
  history.replaceState(null, '', url);
}

const recall = (name: string): string | null => new URL(location.href).searchParams.get(name);

const chosenLanguage = (): Language | null => LANGUAGES.find((name) => name === recall('lang')) ?? null;

/** How long a scene stays before the opponent's next move replaces it. */
const dwellOf = (scene: Scene): number => (scene.game === 'kards' ? 450 : scene.reveal ? 2400 : 1000);

/** The page's state. It takes the server's messages in order, each once the one before has been shown. */
export class Session {
  state: State = {
    link: 'connecting',
    language: chosenLanguage() ?? 'en',
    isFast: recall('fast') !== null,
    live: null,
    deal: 0,
    menu: null,
    isBusy: false,
    refusal: null,
    hint: null,
    review: null,
    vantage: null,
    spotlight: null,
  };

  private readonly link: Link = new Link({
    language: chosenLanguage,
    changed: (link) => this.set({ link }),
    received: (message) => void this.enqueue(message),
  });

  private readonly queue: Message[] = [];
  private shownAt: number = 0;
  private isSeekDue: boolean = false;

  /** `draw` must have changed the document by the time that it returns, since animations measure it. */
  constructor(private readonly draw: () => void) {}

  get canAct(): boolean {
    const { link, live, isBusy, review } = this.state;
    return link === 'open' && !isBusy && review === null && live !== null && live.scene.legal.length > 0;
  }

  move(...actions: number[]): void {
    if (!this.canAct) return;
    actions.forEach((action, index) => this.link.send({ type: 'move', step: this.step + index, action }));
    this.set({ isBusy: true, refusal: null });
  }

  askHint(): void {
    this.link.send({ type: 'hint', step: this.step });
    this.set({ hint: {}, refusal: null });
  }

  dismiss(what: 'hint' | 'refusal'): void {
    this.set({ [what]: null });
  }

  /** Without a setup, the game that follows this one. */
  startGame(setup?: Setup): void {
    this.link.send({ type: 'new', step: this.step, setup });
  }

  seek(vantage: Vantage): void {
    this.set({ vantage });
    if (this.isSeekDue) return;
    this.isSeekDue = true;
    setTimeout(() => {
      this.isSeekDue = false;
      if (this.state.vantage !== null) this.link.send({ type: 'review', ...this.state.vantage });
    }, SEEK_INTERVAL_MS);
  }

  leaveReview(): void {
    this.set({ review: null, vantage: null });
  }

  setLanguage(language: Language): void {
    remember('lang', language);
    this.link.send({ type: 'language', language });
    this.set({ language, refusal: null });
  }

  setFast(isFast: boolean): void {
    remember('fast', isFast ? '' : null);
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
    const { live, deal, hint, vantage } = this.state;
    switch (message.type) {
      case 'welcome':
        return this.set({ language: message.language });
      case 'opened':
        if (message.status.step !== live?.status.step)
          this.set({ deal: deal + 1, hint: null, review: null, vantage: null });
        else if (vantage !== null) this.seek(vantage);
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
    if (!move.isOwn && !this.skipsMotion) await pause(this.shownAt + dwellOf(scene) - performance.now());
    await this.show(move, { live: { ...move, log: [...log, ...move.log] } });
    // The last move sinks in before the result covers it.
    if (move.scene.ending !== null && !this.skipsMotion) await pause(dwellOf(move.scene));
  }

  private async showReview(review: Review, isOpening: boolean): Promise<void> {
    const { review: before, vantage } = this.state;
    if (isOpening && vantage !== null) return this.seek(vantage);
    const { index, seat, showsAll } = review;
    if (isOpening) return this.set({ review, vantage: { index, seat, showsAll } });
    if (vantage === null) return;
    const isNextStep = before?.index === index - 1 && before.seat === seat && vantage.index === index;
    return isNextStep ? this.show(review, { review }) : this.set({ review });
  }

  private async show({ cues }: Frame, change: Partial<State>): Promise<void> {
    if (this.skipsMotion) this.set(change);
    else
      await perform(cues, {
        change: () => this.set(change),
        holdUp: (spotlight) => this.set({ spotlight }),
      });
    this.shownAt = performance.now();
  }

  /** A hidden tab's timers are slowed, and its player would come back to a backlog. */
  private get skipsMotion(): boolean {
    return this.state.isFast || document.hidden;
  }
}
