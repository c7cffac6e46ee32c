import type { Player } from '../../env/core/header.js';
import type { Replay } from '../../env/core/recording/replay.js';
import type { Language } from '../../env/core/text/language.js';
import type { Message, RefusalReason } from './protocol/messages.js';
import type { Request } from './protocol/requests.js';
import { SERVER_WORDS } from './words.js';

/** One open page. */
export interface Client {
  readonly seat: Player;
  language: Language;
  send(message: Message): void;
}

/** What a server holds: a game, or a replay. It knows nothing of sockets. */
export interface Controller {
  /** Each gets a link. */
  readonly seats: readonly Player[];
  /** Null until the game is over, since a replay holds the seed and every card. */
  readonly replay: Replay | null;
  /** Sends a client all that its page shows. It is called again after a change of language. */
  connect(client: Client): void;
  leave(client: Client): void;
  handle(client: Client, request: Exclude<Request, { type: 'language' }>): void;
}

export function refuse(client: Client, reason: Exclude<RefusalReason, 'illegal'>, text?: string): void {
  client.send({ type: 'refused', reason, text: text ?? SERVER_WORDS[client.language].refusals[reason] });
}
