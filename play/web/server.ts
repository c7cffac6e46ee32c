import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  type Server,
  type ServerResponse,
  STATUS_CODES,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import type { Duplex } from 'node:stream';
import sirv from 'sirv';
import { WebSocketServer } from 'ws';
import { builtFile } from '../../runtime/built-file.js';
import { REPLAY_EXTENSION } from '../../runtime/files/replay-file.js';
import { quote, UsageError } from '../../env/core/checks.js';
import { formatReplay } from '../../env/core/recording/format.js';
import { type Language, LANGUAGES } from '../../env/core/text/language.js';
import { isFromOwnPage, linkHost, LOOPBACK } from './address.js';
import { SeatConnections } from './seat-connections.js';
import type { Controller } from './controller.js';
import { SERVER_WORDS } from './words.js';

export interface Address {
  readonly host?: string;
  /** Any free one unless given. */
  readonly port?: number;
}

interface ServerOptions extends Address {
  /** For a page that has not chosen one. */
  readonly language: Language;
}

/** Up to here a long message is refused in words. Beyond it, the socket is closed before it is read. */
export const MAX_PAYLOAD = 64 * 1024;
const MAX_CONNECTIONS = 256;
const TOKEN_BYTES = 16;

const HEADERS: Readonly<Record<string, string>> = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

interface Route {
  readonly connections: SeatConnections;
  readonly token: string;
  /** What follows the token. */
  readonly path: string;
  readonly query: URLSearchParams;
}

/** Serves one game or replay. Everything lies under a seat's token, so without a link there is nothing to fetch. */
export class WebServer {
  private readonly http: Server = createServer((request, response) => this.respond(request, response));
  private readonly sockets: WebSocketServer = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_PAYLOAD,
  });
  private readonly files = sirv(dirname(builtFile('web/index.html')));
  private readonly seats: Map<string, SeatConnections>;

  private constructor(
    private readonly controller: Controller,
    private readonly host: string,
    private readonly language: Language,
  ) {
    this.seats = new Map(
      Array.from({ length: controller.linkCount }, (_, link) => [
        randomBytes(TOKEN_BYTES).toString('hex'),
        new SeatConnections(controller, link),
      ]),
    );
    this.http.maxConnections = MAX_CONNECTIONS;
    this.http.on('upgrade', (request, socket, head) => this.upgrade(request, socket, head));
  }

  static async start(
    controller: Controller,
    { host = LOOPBACK, port = 0, language }: ServerOptions,
  ): Promise<WebServer> {
    const server = new WebServer(controller, host, language);
    try {
      await once(server.http.listen(port, host), 'listening');
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      throw new UsageError(
        code === 'EADDRINUSE' || code === 'EACCES'
          ? `Port ${port} is taken or not allowed. Give another, or drop --port for any free one.`
          : `Cannot listen on ${quote(host)} (${code}). Give one of this machine's addresses, or 0.0.0.0 for all.`,
        { cause },
      );
    }
    return server;
  }

  get links(): string[] {
    const { port } = this.http.address() as AddressInfo;
    return Array.from(this.seats.keys(), (token) => `http://${linkHost(this.host)}:${port}/${token}/`);
  }

  /** Whether other machines can reach it. */
  get isPublic(): boolean {
    return !/^(127\.|::1$)/.test((this.http.address() as AddressInfo).address);
  }

  async close(): Promise<void> {
    for (const socket of this.sockets.clients) socket.terminate();
    this.http.close().closeAllConnections();
    await once(this.http, 'close');
  }

  /** Or the status with which to refuse it. */
  private route(request: IncomingMessage): Route | number {
    if (!isFromOwnPage(request, this.host)) return 403;
    const [, token = '', path = '', query] = /^\/([^/?]*)([^?]*)(.*)/.exec(request.url!) ?? [];
    const connections = this.seats.get(token);
    if (connections === undefined) return 404;
    return request.method === 'GET' || request.method === 'HEAD'
      ? { connections, token, path, query: new URLSearchParams(query) }
      : 405;
  }

  private respond(request: IncomingMessage, response: ServerResponse): void {
    for (const name in HEADERS) response.setHeader(name, HEADERS[name]);
    const fail = (status: number, text: string | undefined = STATUS_CODES[status]): void =>
      void response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(text);
    const route = this.route(request);
    if (route === 404) return fail(route, SERVER_WORDS[this.language].wrongLink);
    if (typeof route === 'number') return fail(route);
    if (route.path === '') return void response.writeHead(308, { Location: `/${route.token}/` }).end();
    if (route.path === '/replay')
      return route.connections.allowMessage() ? this.sendReplay(route.query, response, fail) : fail(429);
    request.url = route.path;
    // The files are small, and sirv throws on a range that runs backwards.
    delete request.headers.range;
    this.files(request, response, () => fail(404));
  }

  private sendReplay(query: URLSearchParams, response: ServerResponse, fail: (status: number) => void): void {
    const replay = this.controller.replay(Number(query.get('game')));
    if (replay === undefined) return fail(404);
    const name = encodeURIComponent(replay.game) + REPLAY_EXTENSION;
    const headers = {
      'Content-Type': 'application/json',
      'Content-Disposition': `attachment; filename="${name}"`,
    };
    response.writeHead(200, headers).end(formatReplay(replay));
  }

  private upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const fail = (status: number): void => {
      socket.on('error', () => {});
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () =>
        socket.destroy(),
      );
    };
    const route = this.route(request);
    if (typeof route === 'number') return fail(route);
    if (route.path !== '/socket') return fail(404);
    if (!route.connections.allowMessage()) return fail(429);
    const language =
      LANGUAGES.find((name) => name === route.query.get('lang')) ?? this.controller.language ?? this.language;
    this.sockets.handleUpgrade(request, socket, head, (opened) => route.connections.add(opened, language));
  }
}
