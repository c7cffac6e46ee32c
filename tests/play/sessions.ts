import { Command } from 'commander';
import { GameSession } from '../../play/session/game-session.js';
import { newGame } from '../../play/session/start.js';
import { addPlayCommand, sessionFromFlags } from '../../scripts/commands/play.js';

/** The session that `play` would open for these arguments. */
export function sessionFor(args: string) {
  const program = new Command().exitOverride();
  addPlayCommand(program);
  let session;
  program.commands[0].action((name, flags) => void (session = sessionFromFlags(name, flags)));
  program.parse(['play', ...args.split(' ')], { from: 'user' });
  return session;
}

/** A session that goes on from the position in `game`, with the player in seat 0. */
export function sessionAt(game, agent, language = 'en') {
  const position = game.clone();
  const session = new GameSession(newGame({ game }), { locale: language }, { agent, assessor: agent });
  game.copyFrom(position);
  return session;
}

/** A new deal of `game`, in which the test plays both seats. */
export function versus(game, seed) {
  return { game, session: new GameSession(newGame({ game, seed }), { locale: 'en' }, null) };
}
