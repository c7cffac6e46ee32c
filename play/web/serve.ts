// The two commands that open a browser's page: `play --web` and `replay --web`.
import type { Replay, Viewer } from '../../env/core/recording/replay.js';
import type { Language } from '../../env/core/text/language.js';
import { leaveSignal } from '../../runtime/signals.js';
import { GameController } from './game-controller.js';
import { ReplayController } from './replay-controller.js';
import type { Controller } from './controller.js';
import { type Address, WebServer } from './server.js';
import { SERVER_WORDS } from './words.js';
import type { GameSession } from '../session/game-session.js';
import { GameFactory } from './new-game.js';

/** Only the links go to stdout, so that a program can read them. */
async function serve(
  controller: Controller,
  { host, port }: Address,
  language: Language,
  until: Promise<unknown>,
): Promise<void> {
  // It may fail before the server is up, and is awaited only after that.
  until.catch(() => {});
  const server = await WebServer.start(controller, { host, port, language });
  const words = SERVER_WORDS[language];
  console.error(controller.seats.length === 1 ? words.openLink : words.openLinks);
  if (server.isPublic) console.error(words.unencrypted);
  console.log(server.links.join('\n'));
  try {
    await until;
  } finally {
    await server.close();
  }
}

/** Later games are numbered after the `record` file. */
export async function playOnWeb(session: GameSession, address: Address, record?: string): Promise<void> {
  const controller = new GameController(session, new GameFactory(record));
  try {
    await serve(controller, address, session.language, Promise.race([leaveSignal(), controller.failure]));
  } finally {
    controller.close();
  }
  const last = controller.session;
  if (last.isSaved) console.error(`${last.words.toResume}\n  ${last.commandFor(last.file.path, '--web')}`);
  // A hint may still be on its way.
  process.exit();
}

export const replayOnWeb = (
  replay: Replay,
  viewer: Viewer,
  address: Address,
  language: Language,
): Promise<void> => serve(new ReplayController(replay, viewer), address, language, leaveSignal());
