import { UsageError } from '../../../env/core/checks.js';
import type { Language } from '../../../env/core/text/language.js';
import { createGame } from '../../../env/games.js';
import type { CardDefinition } from '../../../env/kards/cards/definition.js';
import { type DeckDefinition, defineDeck, builtInCopies } from '../../../env/kards/decks/deck-options.js';
import {
  type Copies,
  countOf,
  DECK_SIZE,
  mainNationOf,
  withCopies,
} from '../../../env/kards/decks/deck-rules.js';
import { EXPANSION_DECKS } from '../../../env/kards/cards/expansion/expansion.js';
import { type CardSet, hasExpansion } from '../../../env/kards/language/checks/card-set.js';
import { NATION_NAMES } from '../../../env/kards/language/text/terms.js';
import type { KardsOptions } from '../../../env/kards/options.js';
import { DeckTextError, parseDeckText } from '../../../runtime/files/deck-text.js';
import { decodeText } from '../../../runtime/files/text-file.js';
import { workerCount } from '../../../runtime/workers/pool.js';
import type { Client } from '../controller.js';
import type { BuilderState } from '../protocol/builder.js';
import type { BuilderAction } from '../protocol/requests.js';
import { SERVER_WORDS } from '../words.js';
import { widestCardSet, withCardsOf } from './card-options.js';
import { BuilderPresenter, type FoundSwaps } from './presenter.js';
import { BUILDER_WORDS } from './words.js';

const MAX_UNDOS = 200;
/** Reading a line can take a millisecond, on the thread that serves the game. */
const MAX_IMPORT_LINES = 300;
const SEARCH_GAMES = 24_000;
const PROGRESS_STEPS = 50;

/** A search for swaps, and then what it found. */
type Search = { readonly stopping: AbortController; fraction: number } | FoundSwaps;

/** The deck that a person is building. It outlasts a reload, and every page that has opened it sees each change. */
export class DeckBuilder {
  private readonly options: KardsOptions;
  private loaded: CardSet | undefined;
  private readonly clients: Set<Client> = new Set();
  private copies: Copies = new Map();
  private readonly earlier: Copies[] = [];
  private search: Search | undefined;
  /** The last search's threads are gone once this settles. */
  private searched: Promise<unknown> = Promise.resolve();

  constructor({ cards, plugins, mulligan }: KardsOptions) {
    this.options = { cards, plugins, mulligan };
  }

  /** The deck, to play with. */
  deck(language: Language): DeckDefinition {
    const problem = this.presenter(language).problem(this.copies);
    if (problem !== null) throw new UsageError(problem);
    return defineDeck(NATION_NAMES[mainNationOf(this.copies)][language], this.copies);
  }

  async handle(client: Client, action: BuilderAction): Promise<void> {
    this.clients.add(client);
    try {
      await this.perform(client, action);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      this.send(client, { refusal: error.message });
    }
  }

  leave(client: Client): void {
    this.clients.delete(client);
  }

  stopSearch(): void {
    if (this.search && 'stopping' in this.search) this.search.stopping.abort();
  }

  /** Made on first use, since most servers never open the builder. */
  private get set(): CardSet {
    return (this.loaded ??= widestCardSet(this.options));
  }

  private presenter(language: Language): BuilderPresenter {
    return new BuilderPresenter(this.set, language);
  }

  private async perform(client: Client, action: BuilderAction): Promise<void> {
    const { language } = client;
    const unavailable = (): never => {
      throw new UsageError(SERVER_WORDS[language].refusals.unavailable);
    };
    const find = (id: string): CardDefinition => {
      const card = this.set.table.find(id)?.definition;
      return card === undefined || card.token ? unavailable() : card;
    };
    switch (action.name) {
      case 'open':
        return this.send(client, {
          catalog: this.presenter(language).catalog(hasExpansion(this.options)),
          refusal: null,
        });
      case 'add':
        return this.add(find(action.card), language);
      case 'remove':
        if (!this.copies.has(find(action.card))) return;
        return this.change(withCopies(this.copies, find(action.card), -1));
      case 'clear':
        return this.change(new Map());
      case 'load':
        if (action.deck in EXPANSION_DECKS && !this.set.hasExpansion) unavailable();
        return this.change(builtInCopies(action.deck, this.set));
      case 'import':
        return this.change(await this.read(Buffer.from(action.bytes, 'base64'), language));
      case 'undo':
        return this.show(this.earlier.pop() ?? this.copies);
      case 'search':
        return this.findSwaps(action.usesExpansion, language);
      case 'stop':
        return this.stopSearch();
      case 'swap':
        return this.makeSwaps(action.count, language);
    }
  }

  private add(card: CardDefinition, language: Language): void {
    const copies = withCopies(this.copies, card, 1);
    const isOverfull = countOf(copies) > DECK_SIZE;
    const refusal = isOverfull ? BUILDER_WORDS[language].full : this.presenter(language).breach(copies);
    if (refusal !== null) throw new UsageError(refusal);
    this.change(copies);
  }

  /** A list that breaks the deck rules is taken too, so that it can be mended here. */
  private async read(bytes: Buffer, language: Language): Promise<Copies> {
    const words = BUILDER_WORDS[language];
    const text = await decodeText(bytes);
    if (text === undefined) throw new UsageError(words.notText);
    if (text.split(/\r\n|[\n\r\u2028\u2029]/).length > MAX_IMPORT_LINES)
      throw new UsageError(words.tooLong(MAX_IMPORT_LINES));
    try {
      return parseDeckText(text, 'Not imported', this.set, 'any deck');
    } catch (error) {
      if (!(error instanceof DeckTextError)) throw error;
      throw new UsageError(words.notImported(error, this.set.names));
    }
  }

  private makeSwaps(count: number, language: Language): void {
    const { search, set } = this;
    if (search === undefined || !('swaps' in search) || count > search.swaps.length)
      throw new UsageError(BUILDER_WORDS[language].changed);
    const [made, swaps] = [search.swaps.slice(0, count), search.swaps.slice(count)];
    let { copies } = this;
    for (const { remove, add, copies: moved } of made) {
      copies = withCopies(copies, set.table.card(remove.id).definition, -moved);
      copies = withCopies(copies, set.table.card(add.id).definition, moved);
    }
    this.change(copies, { winRate: made.at(-1)!.gain.after, swaps, hadSwaps: true });
  }

  private async findSwaps(usesExpansion: boolean, language: Language): Promise<void> {
    const deck = this.deck(language);
    if (this.search && 'stopping' in this.search) return;
    const options = usesExpansion
      ? { ...this.options, cards: this.set.option }
      : withCardsOf(this.options, [deck]);
    const game = createGame('kards', { ...options, decks: 'starters' });
    const search = { stopping: new AbortController(), fraction: 0 };
    this.show(this.copies, search);
    const onProgress = ({ fraction }: { fraction: number }): void => {
      if (this.search !== search || fraction < search.fraction + 1 / PROGRESS_STEPS) return;
      search.fraction = fraction;
      this.sendAll();
    };
    const found = this.searched.then(async () => {
      if (this.search !== search) return;
      const { improveDeck } = await import('../../../evaluation/decks/improve.js');
      // One core is left for the server and the browser.
      const threads = { workers: Math.max(1, workerCount() - 1), background: true };
      const { signal } = search.stopping;
      const { gain, swaps } = await improveDeck({
        game,
        deck,
        games: SEARCH_GAMES,
        ...threads,
        signal,
        onProgress,
      });
      if (this.search === search)
        this.show(this.copies, { winRate: gain.before, swaps, hadSwaps: swaps.length > 0 });
    });
    this.searched = found.catch(() => this.search === search && this.show(this.copies));
    await found;
  }

  private change(copies: Copies, search?: Search): void {
    if (this.earlier.push(this.copies) > MAX_UNDOS) this.earlier.shift();
    this.show(copies, search);
  }

  /** Advice is for one deck, so a change ends any search. */
  private show(copies: Copies, search?: Search): void {
    this.stopSearch();
    [this.copies, this.search] = [copies, search];
    this.sendAll({ refusal: null });
  }

  private sendAll(extra?: Partial<BuilderState>): void {
    for (const client of this.clients) this.send(client, extra);
  }

  private send(client: Client, extra: Partial<BuilderState> = {}): void {
    const { search } = this;
    const presenter = this.presenter(client.language);
    client.send({
      type: 'builder',
      draft: presenter.draft(this.copies, this.earlier.length > 0),
      advice:
        search === undefined
          ? null
          : 'stopping' in search
            ? { state: 'searching', fraction: search.fraction }
            : presenter.advice(search),
      ...extra,
    });
  }
}
