import { homedir } from 'node:os';
import { oneLine } from '../../env/core/text/paint.js';
import type { GameName } from '../../env/game-names.js';
import { leaveSignal } from '../../runtime/signals.js';
import type { GameSession } from '../session/game-session.js';
import { opponentName } from '../session/opponent.js';
import { catchSaveError } from '../session/save-file.js';
import type { SaveGame, Screen } from './screen/io.js';
import { type Terminal, withTerminal } from './screen/terminal.js';

/** Reads one game's commands until the game is over, the player quits or the input ends. */
type GameLoop = (session: GameSession, screen: Screen, saveGame: SaveGame) => Promise<void>;

const LOOPS: Record<GameName, () => Promise<GameLoop>> = {
  kards: async () => (await import('./kards/loop.js')).playKards,
  boss: async () => (await import('./boss/loop.js')).playBoss,
};

export function playInTerminal(session: GameSession): Promise<void> {
  return withTerminal((terminal) => {
    const stopped = Promise.race([leaveSignal(), terminal.interrupted]);
    // The opponent may be in the middle of its turn, or a hint on its way.
    void stopped.then(() => setImmediate(() => process.stdout.write('', () => process.exit())));
    return playUntil(stopped, session, terminal);
  });
}

/** Plays a game, or the tower's fights. However that ends, the game is saved. */
export async function playUntil(
  stopped: Promise<void>,
  session: GameSession,
  terminal: Terminal,
): Promise<void> {
  const { words, settings } = session;
  if (session.file.isNamed) session.save();

  async function playFloors(): Promise<void> {
    const loop = await LOOPS[session.game.ruleset.name as GameName]();
    const { opponent } = settings;
    if (session.isResumed) terminal.say(words.resumed, 'muted');
    terminal.say(
      'level' in opponent ? words.level(opponent.level) : words.agent(oneLine(opponentName(opponent))),
      'muted',
    );
    for (;;) {
      await loop(session, withAutosave(session, terminal), (path) => saveCommand(session, path));
      const news = session.towerNews(session.language);
      if (news !== undefined) terminal.say(`\n${news}`, 'notice');
      if (!session.canClimb) return;
      session = session.climb();
    }
  }

  const close = (): string | undefined => (session = session.canClimb ? session.climb() : session).close();
  // A closed pipe or terminal, or a failing opponent, ends the process from elsewhere.
  const closeOnExit = (): void => void catchSaveError(session.file.path, close);
  process.once('exit', closeOnExit);
  await Promise.race([stopped, playFloors()]);
  process.off('exit', closeOnExit);

  const path = close();
  terminal.close();
  if (path === undefined) return;
  terminal.say(session.game.over ? words.toWatch : words.toResume);
  terminal.write(`  ${session.commandFor(path)}`);
}

/** Saves only while waiting for a line, so that neither a player nor a pipe waits for the disk. */
function withAutosave(session: GameSession, screen: Screen): Screen {
  async function read(): Promise<string | null> {
    const idle = setTimeout(() => session.autosave());
    const line = await screen.read();
    clearTimeout(idle);
    for (const { text, isFailure } of session.notices.splice(0)) {
      screen.say(isFailure ? text + session.words.saveElsewhere : text, isFailure ? 'harm' : 'notice');
    }
    return line;
  }
  return { ...screen, read };
}

function saveCommand(session: GameSession, typed?: string): string {
  const { words, file } = session;
  const path = typed?.replace(/^~(?=[/\\])/, homedir);
  const cause = catchSaveError(path ?? file.path, () =>
    path === undefined ? session.save() : session.saveCopy(path),
  );
  return cause ? words.unsaved(cause) + words.saveElsewhere : words.saved(path ?? file.path);
}
