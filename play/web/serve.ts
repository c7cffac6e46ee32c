// The two commands that open a browser's page: `play --web` and `replay --web`.
import type { Replay, Viewer } from '../../env/core/recording/replay.js';
import type { Language } from '../../env/core/text/language.js';
import type { GameName } from '../../env/game-names.js';
import type { Plugin } from '../../env/kards/language/vocabulary/plugin.js';
import { leaveSignal } from '../../runtime/signals.js';
import { GameController } from './game-controller.js';
import { ReplayController } from './replay-controller.js';
import type { Controller } from './controller.js';
import { type Address, WebServer } from './server.js';
import { SERVER_WORDS } from './words.js';
import type { GameSession } from '../session/game-session.js';
import { GameFactory } from './new-game.js';

/** Only the links go to stdout, so that a program can read them. `labels` say whose each is. */
async function serve(
  controller: Controller,
  { host, port }: Address,
  language: Language,
  labels?: readonly string[],
): Promise<void> {
  const until = Promise.race([leaveSignal(), controller.failure]);
  // It may fail before the server is up, and is awaited only after that.
  until.catch(() => {});
  const server = await WebServer.start(controller, { host, port, language });
  const words = SERVER_WORDS[language];
  console.error(labels ? words.openLinks : words.openLink);
  if (server.isPublic) console.error(words.unencrypted);
  server.links.forEach((link, index) => {
    if (labels) console.error(labels[index]);
    console.log(link);
  });
  try {
    await until;
  } finally {
    await server.close();
  }
}

function exit(last: GameSession | undefined): never {
  if (last?.isSaved) console.error(`${last.words.toResume}\n  ${last.commandFor(last.file.path, '--web')}`);
  // A hint or an analysis may still be on its way.
  process.exit();
}

/** Later games are numbered after the `record` file. */
export async function playOnWeb(session: GameSession, address: Address, record?: string): Promise<void> {
  const { game, language, options } = session;
  const controller = new GameController(session, GameFactory.following(session, record));
  const labels = options.versus
    ? SERVER_WORDS[language].linkLabels[game.ruleset.name as GameName]
    : undefined;
  try {
    await serve(controller, address, language, labels);
  } finally {
    controller.close();
  }
  exit(controller.session);
}

export async function replayOnWeb(
  replay: Replay,
  viewer: Viewer,
  address: Address,
  language: Language,
  plugins: readonly Plugin[],
): Promise<void> {
  const controller = new ReplayController(replay, viewer, plugins);
  try {
    await serve(controller, address, language);
  } finally {
    controller.close();
  }
  exit(controller.game?.session);
}
