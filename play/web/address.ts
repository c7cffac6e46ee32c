import type { IncomingMessage } from 'node:http';
import { isIP, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

export const LOOPBACK = '127.0.0.1';

const EVERY_INTERFACE = ['0.0.0.0', '::'];

const parseUrl = (text: string): URL | null => (URL.canParse(text) ? new URL(text) : null);

/** The host that goes in a link, for a server that listens on `host`. */
export function linkHost(host: string): string {
  if (!EVERY_INTERFACE.includes(host)) return isIPv6(host) ? `[${host}]` : host;
  const addresses = Object.values(networkInterfaces()).flat();
  return addresses.find((address) => address?.family === 'IPv4' && !address.internal)?.address ?? LOOPBACK;
}

/**
 * Whether a request comes from our own page. Another site can point a name of its own at this machine, so the
 * only names taken are `localhost` and `host`. A program that is no browser may send no origin.
 */
export function isFromOwnPage({ headers }: IncomingMessage, host: string): boolean {
  const url = parseUrl(`http://${headers.host ?? ''}`);
  if (url === null) return false;
  const name = url.hostname.replace(/^\[|\]$/g, '');
  const isOurs = isIP(name) !== 0 || name === 'localhost' || name === host.toLowerCase();
  return isOurs && (headers.origin === undefined || parseUrl(headers.origin)?.host === url.host);
}
