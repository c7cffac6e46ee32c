import type { WebSocket } from 'ws';
import type { Language } from '../../env/core/text/language.js';
import { DISPLACED } from './protocol/messages.js';
import { parseRequest } from './protocol/requests.js';
import { refuse, type Controller, type Client } from './controller.js';

export const MAX_PAGES_PER_SEAT = 4;
/** A seat may send this many messages at once, and then so many each second. Connecting counts as one. */
export const RATE = { burst: 120, perSecond: 40 } as const;
/** A page that leaves this many bytes unread is dropped. */
const MAX_UNSENT = 16 * 2 ** 20;
const HEARTBEAT_MS = 15_000;

/** The sockets of one seat. The limits belong to the seat, so reconnecting does not renew them. */
export class SeatConnections {
  private readonly sockets: Set<WebSocket> = new Set();
  private allowance: number = RATE.burst;
  private countedAt: number = performance.now();

  constructor(
    private readonly controller: Controller,
    private readonly link: number,
  ) {}

  /** Counts one message, unless the seat has sent too many. */
  allowMessage(): boolean {
    const now = performance.now();
    this.allowance = Math.min(RATE.burst, this.allowance + ((now - this.countedAt) / 1000) * RATE.perSecond);
    this.countedAt = now;
    if (this.allowance < 1) return false;
    this.allowance--;
    return true;
  }

  add(socket: WebSocket, language: Language): void {
    const { controller, sockets } = this;
    if (sockets.size === MAX_PAGES_PER_SEAT) {
      const [oldest] = sockets;
      sockets.delete(oldest);
      oldest.close(DISPLACED);
    }
    const client: Client = {
      link: this.link,
      language,
      send: (message) =>
        socket.bufferedAmount > MAX_UNSENT ? socket.terminate() : socket.send(JSON.stringify(message)),
    };
    sockets.add(socket);
    startHeartbeat(socket);
    socket.on('message', (bytes: Buffer) => this.receive(client, bytes));
    // The library has already closed the socket with the reason.
    socket.on('error', () => {});
    socket.on('close', () => {
      sockets.delete(socket);
      controller.leave(client);
    });
    client.send({ type: 'welcome', language });
    controller.connect(client);
  }

  private receive(client: Client, bytes: Buffer): void {
    const request = this.allowMessage() ? parseRequest(bytes) : 'tooFast';
    if (typeof request === 'string') return refuse(client, request);
    if (request.type !== 'language') return this.controller.handle(client, request);
    client.language = request.language;
    this.controller.connect(client);
  }
}

/** A phone that loses its network does not close its socket, so the server closes one that stops answering pings. */
function startHeartbeat(socket: WebSocket): void {
  let hasAnswered = true;
  const timer = setInterval(() => {
    if (!hasAnswered) return socket.terminate();
    hasAnswered = false;
    socket.ping();
  }, HEARTBEAT_MS);
  socket.on('pong', () => (hasAnswered = true)).on('close', () => clearInterval(timer));
}
