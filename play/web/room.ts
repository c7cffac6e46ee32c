import type { Player } from '../../env/core/header.js';
import type { Replay } from '../../env/core/recording/replay.js';
import type { Language } from '../../env/core/text/language.js';
import type { Message, RefusalReason } from './protocol.js';
import type { Request } from './requests.js';
import { SERVER_WORDS } from './words.js';

/** One open page. */
export interface Visitor {
  readonly seat: Player;
  language: Language;
  send(message: Message): void;
}

/** What a server holds: a game, or a replay. It knows nothing of sockets. */
export interface Room {
  /** Each gets a link. */
  readonly seats: readonly Player[];
  /** Null until the game is over, since a replay holds the seed and every card. */
  readonly replay: Replay | null;
  /** Sends a visitor all that its page shows. It is called again after a change of language. */
  greet(visitor: Visitor): void;
  leave(visitor: Visitor): void;
  handle(visitor: Visitor, request: Exclude<Request, { type: 'language' }>): void;
}

export function refuse(visitor: Visitor, reason: Exclude<RefusalReason, 'illegal'>, text?: string): void {
  visitor.send({ type: 'refused', reason, text: text ?? SERVER_WORDS[visitor.language].refusals[reason] });
}
