import { onTestFinished, vi } from 'vitest';
import { GameController } from '../../../play/web/game-controller.js';
import { GameFactory } from '../../../play/web/new-game.js';
import { sessionFromFlags } from '../../../scripts/commands/play.js';
import { scratch } from '../../scratch.js';

/** A boss that folds whenever it may, and so loses to anyone. */
export const PUSHOVER = 'export default { act: (seat) => seat.legalActions().at(-1) };';

/** A controller as the flags of `play` would open it, whose saves go to a folder of the test's. */
export async function openGame(name, flags) {
  const saves = scratch()();
  vi.stubEnv('KARDS_GYM_SAVES', saves);
  const session = await sessionFromFlags(name, flags);
  const controller = new GameController(session, GameFactory.following(session, flags.record));
  onTestFinished(() => {
    controller.close();
    vi.unstubAllEnvs();
  });
  return { controller, saves, game: session.game };
}

/** A page with no socket. `sent` is what would go down one. */
export function openPage(controller, link, language = 'en') {
  const sent: string[] = [];
  const client = { link, language, send: (message) => sent.push(JSON.stringify(message)) };
  const latest = (key) => JSON.parse(sent.findLast((text) => text.includes(`"${key}":{`)) ?? '{}')[key];
  const ask = (request) => controller.handle(client, { step: latest('status')?.step, ...request });
  controller.connect(client);
  return {
    sent,
    latest,
    ask,
    last: () => JSON.parse(sent.at(-1)!),
    move: (action, target) => ask({ type: 'move', action, target }),
    switchTo: (next) => ((client.language = next), controller.connect(client)),
    leave: () => controller.leave(client),
  };
}

/** Plays a page's first legal action each time, until its game is over. */
export async function playOut(page) {
  while (page.latest('scene').ending === null) {
    const [action] = page.latest('scene').legal;
    if (action === undefined) await new Promise((resolve) => setTimeout(resolve, 5));
    else page.move(action);
  }
}
