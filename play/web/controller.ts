import type { Replay } from '../../env/core/recording/replay.js';
import type { Language } from '../../env/core/text/language.js';
import type { Message, RefusalReason } from './protocol/messages.js';
import type { Request } from './protocol/requests.js';
import { SERVER_WORDS } from './words.js';

/** One open page. */
export interface Client {
  /** Which of the server's links it opened. A link belongs to a person, whose seat may change between games. */
  readonly link: number;
  language: Language;
  send(message: Message): void;
}

/** A change of language is answered by connecting the page again. */
export type PageRequest = Exclude<Request, { type: 'language' }>;

/** What a server holds: a game, or a replay. It knows nothing of sockets. */
export interface Controller {
  readonly linkCount: number;
  /** For a page that has not chosen a language, if the game has one. */
  readonly language?: Language;
  /** Rejects when the game cannot go on, as when an agent makes an illegal move. */
  readonly failure: Promise<never>;
  /** A finished game, by its number. An unfinished one is never given, since a replay holds every card. */
  replay(game: number): Replay | undefined;
  /** Sends a client all that its page shows. It is called again after a change of language. */
  connect(client: Client): void;
  leave(client: Client): void;
  handle(client: Client, request: PageRequest): void;
}

export function refuse(client: Client, reason: Exclude<RefusalReason, 'illegal'>, text?: string): void {
  client.send({ type: 'refused', reason, text: text ?? SERVER_WORDS[client.language].refusals[reason] });
}
