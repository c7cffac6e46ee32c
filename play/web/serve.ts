// The two commands that open a browser's page: `play --web` and `replay --web`.
import type { Replay, Viewer } from '../../env/core/recording/replay.js';
import type { Language } from '../../env/core/text/language.js';
import type { GameName } from '../../env/game-names.js';
import { commandLine } from '../../runtime/command-line.js';
import { leaveSignal } from '../../runtime/signals.js';
import type { HintModel } from '../hints/hint-model.js';
import type { PlayFlags } from '../session/flags.js';
import { returnWords } from '../session/return-command.js';
import { MATCH_WORDS } from '../session/words.js';
import type { WebFlags } from '../../scripts/play/web-flags.js';
import { GameController } from './game-controller.js';
import { ReplayController } from './replay-controller.js';
import type { Controller } from './controller.js';
import { Series } from './series.js';
import { WebServer } from './server.js';
import { SERVER_WORDS } from './words.js';

/** Only the links go to stdout, so that a program can read them. */
async function serve(
  controller: Controller,
  { host, port }: WebFlags,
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

export async function playOnWeb(
  name: GameName,
  flags: PlayFlags & WebFlags,
  locale: Language,
  hintModel?: HintModel,
): Promise<void> {
  const series = await Series.open(name, flags);
  const language = series.match.beginning.setting.language ?? locale;
  const controller = new GameController(series, hintModel);
  try {
    await serve(controller, flags, language, Promise.race([leaveSignal(), controller.failure]));
  } finally {
    await controller.close();
  }
  const { isSaved, beginning } = series.match;
  if (isSaved) {
    const command = commandLine(...returnWords(beginning, beginning.file.path, flags), '--web');
    console.error(`${MATCH_WORDS[language].toResume}\n  ${command}`);
  }
  // A hint may still be on its way.
  process.exit();
}

export const replayOnWeb = (
  replay: Replay,
  viewer: Viewer,
  flags: WebFlags,
  language: Language,
): Promise<void> => serve(new ReplayController(replay, viewer), flags, language, leaveSignal());
