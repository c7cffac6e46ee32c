import { on, once } from 'node:events';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';

/** Connects as a page would, and reads up to the game or the replay that it is greeted with. */
export async function connect(link: string, options = {}) {
  const socket = new WebSocket(`${link}socket`, options);
  const inbox = on(socket, 'message');
  const closed = new Promise((resolve) => socket.on('close', resolve));
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');

  /** The next message, apart from news of who is connected. */
  async function next() {
    const message = JSON.parse((await inbox.next()).value[0]);
    return message.type === 'status' || message.type === 'welcome' ? next() : message;
  }
  function ask(request) {
    socket.send(typeof request === 'string' || Buffer.isBuffer(request) ? request : JSON.stringify(request));
    return next();
  }
  return { socket, closed, next, ask, opened: await next() };
}
