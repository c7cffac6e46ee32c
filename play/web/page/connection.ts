import type { Language } from '../../../env/core/text/language.js';
import { DISPLACED, type Message } from '../protocol/messages.js';
import type { Request } from '../protocol/requests.js';

export type ConnectionState = 'connecting' | 'open' | 'lost' | 'displaced';

interface Listener {
  /** Null until the server has said which. */
  language(): Language | null;
  changed(state: ConnectionState): void;
  received(message: Message): void;
}

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

/** The socket to the server. It connects again whenever it drops, and the server then sends the game afresh. */
export class Connection {
  private socket!: WebSocket;
  private retryMs: number = FIRST_RETRY_MS;

  constructor(private readonly listener: Listener) {
    this.connect();
  }

  send(request: Request): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }

  private connect(): void {
    const { listener } = this;
    const url = new URL(`socket?lang=${listener.language() ?? ''}`, location.href.replace(/^http/, 'ws'));
    this.socket = new WebSocket(url);
    this.socket.onopen = () => {
      this.retryMs = FIRST_RETRY_MS;
      listener.changed('open');
    };
    this.socket.onmessage = ({ data }) => listener.received(JSON.parse(data));
    this.socket.onclose = ({ code }) => {
      listener.changed(code === DISPLACED ? 'displaced' : 'lost');
      if (code === DISPLACED) return;
      setTimeout(() => this.connect(), this.retryMs);
      this.retryMs = Math.min(2 * this.retryMs, LAST_RETRY_MS);
    };
  }
}
